find_package(nlohmann_json REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

miner_library(
  workbench
  PUBLIC miner::miner miner::corpus miner::engine
  PRIVATE PkgConfig::xxhash nlohmann_json::nlohmann_json absl::str_format)
