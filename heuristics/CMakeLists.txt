find_package(Boost REQUIRED)

miner_library(heuristics PUBLIC miner::solver absl::flat_hash_map PRIVATE Boost::headers)
miner_embed(miner_heuristics LineWeights taste/line_weights.tsv)
miner_embed(miner_heuristics RunWeights taste/run_weights.tsv)
miner_embed(miner_heuristics StudyWeights taste/study_weights.tsv)
miner_embed(miner_heuristics WhiteTakeBackWeights taste/white_take_back_weights.tsv)
miner_embed(miner_heuristics BlackTakeBackWeights taste/black_take_back_weights.tsv)
