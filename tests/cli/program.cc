#include "tests/cli/program.h"

#include <sys/wait.h>

#include <cstdlib>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "workbench/cluster/shell.h"

namespace miner {

ProgramRun Program::Shell(const std::string& command, std::string_view input) {
  TempFolder streams;
  const std::string script =
      absl::StrCat("cd ", ShellWord(folder_.path()),
                   " && unset SYZYGY_PATH && export PATH=", ShellWord(MINER_PROGRAM_DIR),
                   ":\"$PATH\" MINER_DATA_DIR=", ShellWord(folder_.PathOf("data")), " && (",
                   command, "\n) <", ShellWord(streams.Write("in", input)), " >",
                   ShellWord(streams.PathOf("out")), " 2>", ShellWord(streams.PathOf("err")));
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.Read("out"),
          streams.Read("err")};
}

ProgramRun Program::Run(const std::vector<std::string>& arguments, std::string_view input) {
  std::string command = "miner";
  for (const std::string& argument : arguments) absl::StrAppend(&command, " ", ShellWord(argument));
  return Shell(command, input);
}

std::string Program::Output(const std::vector<std::string>& arguments, std::string_view input) {
  ProgramRun run = Run(arguments, input);
  if (run.exit_code != 0)
    throw std::runtime_error(absl::StrCat("exit ", run.exit_code, ": ", run.err));
  return std::move(run.out);
}

}  // namespace miner
