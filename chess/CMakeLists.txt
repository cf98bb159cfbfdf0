pkg_check_modules(yaml_cpp REQUIRED IMPORTED_TARGET yaml-cpp)

miner_library(chess PUBLIC miner::platform absl::hash PRIVATE absl::flat_hash_map absl::flat_hash_set PkgConfig::yaml_cpp)
miner_embed(miner_chess BuiltInZugzwangBytes zugzwangs/built_in.bin)
set_source_files_properties(version.cc PROPERTIES COMPILE_DEFINITIONS MINER_VERSION="${PROJECT_VERSION}")
