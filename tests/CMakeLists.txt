find_package(GTest REQUIRED)

add_subdirectory(support)
add_subdirectory(plain)

# Makes the folder tests/NAME the program NAME_tests, linked with the given libraries.
function(miner_tests name)
  miner_sources(sources ${name})
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE ${ARGN} miner::test_support GTest::gmock_main)
  target_compile_definitions(${name}_tests PRIVATE MINER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Test bodies take longer to optimise than to run.
  target_compile_options(${name}_tests PRIVATE -O0)
  miner_warnings(${name}_tests)
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

add_executable(parrot programs/parrot.cc)
miner_warnings(parrot)

miner_tests(platform miner::platform)
add_dependencies(platform_tests parrot)
target_compile_definitions(platform_tests PRIVATE MINER_PARROT="$<TARGET_FILE:parrot>")
miner_tests(chess miner::chess)
find_package(hwy REQUIRED)
miner_tests(solver miner::miner miner::plain hwy::hwy)
miner_tests(heuristics miner::heuristics miner::plain)
miner_tests(miner miner::miner miner::plain)
miner_tests(corpus miner::corpus)
miner_tests(engine miner::engine)
find_package(nlohmann_json REQUIRED)
miner_tests(workbench miner::workbench nlohmann_json::nlohmann_json)
miner_tests(reports miner::reports)

# The rest need this machine's own build. In their place, the program is compared with that one.
if(CMAKE_CROSSCOMPILING)
  add_test(NAME same_answers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cross/same_answers ${MINER_NATIVE_PROGRAM}
                                     ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:miner>)
  if(WIN32)
    add_test(NAME windows COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cross/windows ${PROJECT_BINARY_DIR})
  else()
    # QEMU does not follow into a child process.
    set_tests_properties(platform PROPERTIES ENVIRONMENT "GTEST_FILTER=-ChildProcess.*")
  endif()
  return()
endif()

pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
miner_tests(cli miner::cli PkgConfig::httplib)
add_dependencies(cli_tests miner)
target_compile_definitions(cli_tests PRIVATE MINER_PROGRAM_DIR="$<TARGET_FILE_DIR:miner>")

add_test(NAME syzygy_files COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/support/syzygy_files ${PROJECT_SOURCE_DIR}/../shared/data/syzygy)
set_tests_properties(syzygy_files PROPERTIES SKIP_RETURN_CODE 77)
add_test(NAME layout COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layout/run)

foreach(name pages tourney_page routes concurrent_routes types board_screen other_screens own_work tourney_screen)
  add_test(NAME ${name} COMMAND node ${PROJECT_SOURCE_DIR}/web/tests/${name}_test.js)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "MINER_PROGRAM=$<TARGET_FILE:miner>")
endforeach()

# The example needs this build's flags, since they may bring in a sanitizer.
string(TOUPPER ${CMAKE_BUILD_TYPE} build_type)
add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run ${PROJECT_BINARY_DIR}
                              "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS_${build_type}}")
