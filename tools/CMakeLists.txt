# Programs for the project's maintainers, built only when named.
add_executable(make_starter_corpus EXCLUDE_FROM_ALL make_starter_corpus.cc)
target_link_libraries(make_starter_corpus PRIVATE miner::miner)
miner_warnings(make_starter_corpus)
