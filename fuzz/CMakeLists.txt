# Makes NAME_fuzzer.cc the libFuzzer program NAME_fuzzer. Outside the fuzz preset it is only known
# to the linter.
function(miner_fuzzer name)
  if(MINER_FUZZ)
    add_executable(${name}_fuzzer ${name}_fuzzer.cc)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT EXCLUDE_FROM_ALL ${name}_fuzzer.cc)
  endif()
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
  miner_warnings(${name}_fuzzer)
endfunction()

miner_fuzzer(bounds miner::solver)
miner_fuzzer(fen miner::chess)
miner_fuzzer(pgn miner::chess)
miner_fuzzer(table miner::solver)
