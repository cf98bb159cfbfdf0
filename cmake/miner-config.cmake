# Gives find_package(miner) the targets miner::chess, miner::solver, miner::heuristics and
# miner::miner, and with COMPONENTS workbench also miner::workbench. They are static libraries, so what
# they link must be found too.
include(CMakeFindDependencyMacro)
find_dependency(absl)
find_dependency(Boost)
find_dependency(hwy)
find_dependency(PkgConfig)
find_dependency(TBB)
pkg_check_modules(zstd REQUIRED QUIET IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED QUIET IMPORTED_TARGET libxxhash)
pkg_check_modules(nettle REQUIRED QUIET IMPORTED_TARGET nettle)
pkg_check_modules(yaml_cpp REQUIRED QUIET IMPORTED_TARGET yaml-cpp)

if("workbench" IN_LIST miner_FIND_COMPONENTS)
  find_dependency(Eigen3 NO_MODULE)
  find_dependency(nlohmann_json)
  find_dependency(SQLite3)
  pkg_check_modules(curl QUIET IMPORTED_TARGET libcurl)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/miner-targets.cmake)
