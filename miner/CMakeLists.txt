miner_library(miner PUBLIC miner::heuristics PRIVATE TBB::tbb)
