find_package(nlohmann_json REQUIRED)

miner_library(runs PUBLIC miner::miner miner::corpus PRIVATE nlohmann_json::nlohmann_json absl::str_format)
