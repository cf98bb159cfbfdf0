// Runs the built program as a user would, with a data folder of its own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/temp_folder.h"

namespace miner {

struct ProgramRun {
  int exit_code = 0;  // 128 and the signal's number if it was killed.
  std::string out;
  std::string err;
};

// Runs share one folder: it is their working directory, and "data" in it is $MINER_DATA_DIR.
class Program {
 public:
  ProgramRun Run(const std::vector<std::string>& arguments, std::string_view input = "");
  // The standard output of a run that must succeed; otherwise it throws, which fails the test.
  std::string Output(const std::vector<std::string>& arguments, std::string_view input = "");
  // A shell command in the same surroundings, with the program on its path.
  ProgramRun Shell(const std::string& command, std::string_view input = "");

  [[nodiscard]] TempFolder& folder() { return folder_; }

 private:
  TempFolder folder_;
};

}  // namespace miner
