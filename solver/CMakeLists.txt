miner_library(solver PUBLIC miner::chess)
