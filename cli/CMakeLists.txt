find_package(CLI11 REQUIRED)

miner_library(cli PUBLIC miner::server PRIVATE CLI11::CLI11 WITHOUT main.cc)

# Parsing a command line takes no time, but optimising the parser does.
set_source_files_properties(
  parsing/command_line.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

add_executable(miner main.cc)
target_link_libraries(miner PRIVATE miner::cli)
miner_warnings(miner)

miner_embed(miner_cli ManPageFrame manual/miner.1.in)
miner_embed(miner_cli CompletionFrame manual/completion.bash)
