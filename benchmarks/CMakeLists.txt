find_package(benchmark REQUIRED)

# Makes NAME_benchmark.cc the program NAME_benchmark, linked with the given libraries.
function(miner_benchmark name)
  add_executable(${name}_benchmark ${name}_benchmark.cc)
  target_link_libraries(${name}_benchmark PRIVATE ${ARGN} benchmark::benchmark_main)
  miner_warnings(${name}_benchmark)
endfunction()

miner_benchmark(solver miner::solver)
add_subdirectory(corpus)
miner_benchmark(ranking miner::miner TBB::tbb)
add_subdirectory(taste)
add_subdirectory(opinions)
add_subdirectory(board)
