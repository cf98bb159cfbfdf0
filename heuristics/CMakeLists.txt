miner_library(heuristics PUBLIC miner::solver absl::flat_hash_map absl::flat_hash_set)
