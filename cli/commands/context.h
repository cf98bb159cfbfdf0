// What a running command has to hand: the workbench, the common options, and its two streams of
// output.
#pragma once

#include <functional>
#include <initializer_list>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "cli/output/progress_bar.h"
#include "cli/parsing/options.h"
#include "cli/parsing/settings.h"
#include "workbench/workbench.h"

namespace miner {

struct OutputFormat {
  std::string path;  // Empty if it was not asked for.
  std::function<std::string()> text;
};

// Either error, or both under the code of the first.
[[nodiscard]] absl::Status BothErrors(const absl::Status& first, const absl::Status& second);

class Context {
 public:
  // The settings must name a data folder. `options` are the command's own.
  Context(const Settings& settings, std::vector<Option> options, std::stop_token stop);

  [[nodiscard]] bool json() const { return settings_.json; }
  [[nodiscard]] Rules rules() const { return settings_.rules; }
  [[nodiscard]] const Settings& settings() const { return settings_; }

  // For a command that starts jobs of its own.
  [[nodiscard]] const Workbench& workbench() const { return workbench_; }
  [[nodiscard]] const std::stop_token& stop() const { return stop_; }

  // As a job that shows its progress and stops at Ctrl-C.
  template <typename Request>
  auto Run(const Request& request, Budget budget = {}) {
    Job job(stop_, &progress_, budget);
    return workbench_.Run(request, job);
  }

  // The position that the value of an option stands for. An error names the option.
  absl::StatusOr<Position> ReadPosition(const char* option, StudySource source);

  // An error's message, with the advice that suits this command.
  [[nodiscard]] std::string Explained(const absl::Status& error) const;

  // Standard error: Warn and Say.
  [[nodiscard]] ProgressBar& progress() { return progress_; }

  // Writes to standard output at once. A failed write fails the command when it ends.
  void Print(std::string_view text);

  // Writes the files that were asked for, and prints the view unless a file took its place. It
  // prints last, since a pipe that closes early ends the program. A failure costs no other output.
  absl::Status Deliver(std::initializer_list<OutputFormat> files,
                       absl::FunctionRef<std::string()> view);

 private:
  Settings settings_;
  std::filesystem::path data_dir_;
  std::vector<Option> options_;
  std::stop_token stop_;
  ProgressBar progress_;
  Workbench workbench_;
};

}  // namespace miner
