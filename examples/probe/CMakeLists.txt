cmake_minimum_required(VERSION 3.25)
project(probe LANGUAGES CXX)

find_package(miner 0.1 REQUIRED)

add_executable(probe probe.cc)
target_link_libraries(probe PRIVATE miner::solver)
