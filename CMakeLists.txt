cmake_minimum_required(VERSION 3.25)
project(miner VERSION 0.1.0 DESCRIPTION "A workbench for chess endgame studies" LANGUAGES C CXX)

option(MINER_TESTS "Build the tests" OFF)
option(MINER_BENCHMARKS "Build the benchmarks" OFF)
option(MINER_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(cmake/Targets.cmake)

find_package(absl REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)

add_subdirectory(chess)
add_subdirectory(solver)
add_subdirectory(heuristics)
add_subdirectory(miner)
add_subdirectory(reports)
add_subdirectory(cli)

if(MINER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
