miner_library(chess PUBLIC absl::statusor absl::strings absl::hash)
