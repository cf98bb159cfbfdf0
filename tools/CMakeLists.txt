# Programs for the project's maintainers, built only when named.
foreach(tool fit_score make_base_rate make_starter_corpus make_zugzwang_list)
  add_executable(${tool} EXCLUDE_FROM_ALL ${tool}.cc)
  target_link_libraries(${tool} PRIVATE miner::miner)
  miner_warnings(${tool})
endforeach()
find_package(Eigen3 REQUIRED NO_MODULE)
target_link_libraries(fit_score PRIVATE Eigen3::Eigen absl::str_format)
