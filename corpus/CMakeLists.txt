find_package(Eigen3 REQUIRED NO_MODULE)
find_package(SQLite3 REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

miner_library(
  corpus
  PUBLIC miner::chess absl::flat_hash_map absl::flat_hash_set
  PRIVATE Eigen3::Eigen SQLite::SQLite3 PkgConfig::xxhash)
miner_embed(miner_corpus StarterPgn starter.pgn)
