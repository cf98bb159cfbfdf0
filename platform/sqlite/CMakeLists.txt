# A library of its own, so that a program that links only the solver needs no SQLite.
find_package(SQLite3 REQUIRED)

miner_library(sqlite PUBLIC miner::platform absl::flat_hash_map PRIVATE SQLite::SQLite3)
