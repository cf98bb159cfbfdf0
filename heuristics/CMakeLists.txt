find_package(Boost REQUIRED)

miner_library(heuristics PUBLIC miner::solver absl::flat_hash_map PRIVATE Boost::headers)
miner_embed(miner_heuristics ScoreWeightsTable scoring/score_weights.tsv)
