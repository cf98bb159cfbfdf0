pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

miner_library(
  workbench
  PUBLIC miner::miner miner::corpus miner::engine miner::runs miner::cluster
  PRIVATE PkgConfig::xxhash)
