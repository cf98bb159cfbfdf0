# Programs for the project's maintainers, built only when named.
find_package(Eigen3 REQUIRED NO_MODULE)
miner_sources(fitting fitting)
add_library(miner_fitting STATIC EXCLUDE_FROM_ALL ${fitting})
target_link_libraries(miner_fitting PUBLIC miner::miner PRIVATE Eigen3::Eigen absl::str_format)
miner_warnings(miner_fitting)

foreach(tool fit_taste make_starter_corpus make_zugzwang_list)
  add_executable(${tool} EXCLUDE_FROM_ALL ${tool}.cc)
  target_link_libraries(${tool} PRIVATE miner::miner)
  miner_warnings(${tool})
endforeach()
target_link_libraries(fit_taste PRIVATE miner_fitting)
