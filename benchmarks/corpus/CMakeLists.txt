add_executable(make_studies make_studies.cc random_studies.cc
                            ${PROJECT_SOURCE_DIR}/tests/support/random_chess.cc)
target_link_libraries(make_studies PRIVATE miner::chess)
miner_warnings(make_studies)

add_executable(measure_lookups measure_lookups.cc)
target_link_libraries(measure_lookups PRIVATE miner::corpus)
miner_warnings(measure_lookups)
