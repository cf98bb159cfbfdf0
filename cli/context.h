// What a running command has to hand: the common options, and its two streams of output.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "absl/status/status.h"
#include "cli/progress_bar.h"
#include "solver/tablebase.h"

namespace miner {

struct Settings;

class Context {
 public:
  // The settings must name a data folder.
  explicit Context(const Settings& settings);

  [[nodiscard]] bool json() const { return json_; }
  [[nodiscard]] Rules rules() const { return tablebase_options_.rules; }
  // It may not exist yet.
  [[nodiscard]] const std::filesystem::path& data_dir() const {
    return tablebase_options_.data_dir;
  }
  [[nodiscard]] const TablebaseOptions& tablebase_options() const { return tablebase_options_; }

  // Standard error: Advance, Warn and Say.
  [[nodiscard]] ProgressBar& progress() { return progress_; }

  // Writes to standard output at once. A failed write fails the command when it ends.
  void Print(std::string_view text);
  // Whether standard output is a terminal and $NO_COLOR is not set.
  [[nodiscard]] bool wants_color() const { return wants_color_; }

 private:
  bool json_;
  bool wants_color_;
  ProgressBar progress_;
  TablebaseOptions tablebase_options_;
};

}  // namespace miner
