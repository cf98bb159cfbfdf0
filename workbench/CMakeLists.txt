find_package(nlohmann_json REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# Without libcurl all works but --online.
pkg_check_modules(curl IMPORTED_TARGET libcurl)
if(curl_FOUND)
  set(unused_door online/without_curl.cc)
else()
  message(STATUS "No libcurl: this build will not ask an online tablebase")
  set(unused_door online/with_curl.cc)
endif()

miner_library(
  workbench
  PUBLIC miner::miner miner::corpus miner::engine
  PRIVATE PkgConfig::xxhash nlohmann_json::nlohmann_json absl::str_format
  WITHOUT ${unused_door})
if(curl_FOUND)
  target_link_libraries(miner_workbench PRIVATE PkgConfig::curl)
endif()
