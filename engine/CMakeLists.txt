pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

miner_library(engine PUBLIC miner::chess miner::sqlite PRIVATE PkgConfig::xxhash)
