find_package(nlohmann_json REQUIRED)

miner_library(reports PUBLIC miner::miner miner::corpus nlohmann_json::nlohmann_json PRIVATE absl::str_format)
