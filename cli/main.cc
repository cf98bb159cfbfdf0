// The program: read the command line, run one command, and turn its status into an exit code.
#include <exception>
#include <iostream>
#include <new>

#include "cli/output/output_file.h"
#include "cli/parsing/command_line.h"
#include "platform/memory/pages.h"
#include "platform/processes/signals.h"
#include "platform/processes/terminal.h"
#include "platform/status.h"
#include "platform/threads/threads.h"
#include "workbench/private_files.h"

namespace miner {
namespace {

absl::Status RunCommandOnThreads(const Invocation& invocation, const Settings& settings) {
  if (settings.memory_bytes) FitAllocatorTo(*settings.memory_bytes);
  Context context(settings, invocation.options, WatchSignals());
  const absl::Status status =
      RunOnThreads(settings.threads, [&] { return invocation.command->Run(context); });
  return {status.code(), context.Explained(status)};
}

absl::Status RunProgram(const std::vector<std::string>& words) {
  const std::vector<std::unique_ptr<Command>> commands = AllCommands();
  Settings settings;
  settings.words = words;
  MINER_ASSIGN_OR_RETURN(const Invocation invocation, ParseCommandLine(words, commands, settings));
  if (invocation.command == nullptr) {
    std::cout << invocation.text;
  } else {
    if (!settings.data_dir) {
      MINER_ASSIGN_OR_RETURN(settings.data_dir, DefaultDataDir());
    }
    MINER_RETURN_IF_ERROR(CheckOutputsSpareInputs(invocation.options, *settings.data_dir));
    ProtectPrivateFiles(*settings.data_dir);
    MINER_RETURN_IF_ERROR(RunCommandOnThreads(invocation, settings));
  }
  if (!std::cout.flush()) return absl::UnavailableError("cannot write to standard output");
  return absl::OkStatus();
}

int ReportStatus(const absl::Status& status) {
  EndIfInterrupted();
  if (status.ok()) return 0;
  std::cerr << "miner: " << status.message() << '\n';
  return absl::IsInvalidArgument(status) || absl::IsResourceExhausted(status) ? 2 : 1;
}

int RunAndReport(const std::vector<std::string>& words) {
  try {
    return ReportStatus(RunProgram(words));
  } catch (const std::bad_alloc&) {
    std::cerr << "miner: out of memory; try a smaller --memory\n";
  } catch (const std::exception& error) {
    std::cerr << "miner: " << error.what() << '\n';
  }
  return 1;
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  miner::PrepareTerminal();
  const std::vector<std::string> words = miner::CommandLineWords(argc, argv);
  if (!words.empty() || !miner::HasOwnWindow()) return miner::RunAndReport(words);

  // A double click. The window would close on an error before it could be read.
  const int exit_code = miner::RunAndReport({"serve"});
  if (exit_code != 0) {
    std::cerr << "Press Enter to close this window.\n";
    std::cin.get();
  }
  return exit_code;
}
