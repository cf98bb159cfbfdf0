find_package(Eigen3 REQUIRED NO_MODULE)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

miner_library(
  corpus
  PUBLIC miner::chess miner::sqlite absl::flat_hash_map absl::flat_hash_set
  PRIVATE Eigen3::Eigen PkgConfig::xxhash)
miner_embed(miner_corpus StarterPgn starter.pgn)
