add_executable(ranking_quality main.cc percentile.cc)
target_link_libraries(ranking_quality PRIVATE miner::miner absl::str_format)
miner_warnings(ranking_quality)
