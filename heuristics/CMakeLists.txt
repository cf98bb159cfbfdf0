find_package(Boost REQUIRED)

miner_library(heuristics PUBLIC miner::solver absl::flat_hash_map PRIVATE Boost::headers)
