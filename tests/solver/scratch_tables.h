// A tablebase in a folder of its own, which remembers what it was warned of.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "solver/tablebase.h"
#include "tests/support/temp_folder.h"

namespace miner {

class ScratchTables final : public Progress {
 public:
  explicit ScratchTables(Rules rules = Rules::kCodex) : options_{folder_.path(), rules} {
    options_.progress = this;
  }

  [[nodiscard]] TablebaseOptions& options() { return options_; }
  [[nodiscard]] const std::filesystem::path& path() const { return folder_.path(); }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  // As in a new run of the program.
  [[nodiscard]] Tablebase Open() const { return Tablebase(options_); }

  void Warn(std::string_view message) override {
    const std::lock_guard lock(mutex_);
    warnings_.emplace_back(message);
  }

 private:
  TempFolder folder_;
  TablebaseOptions options_;
  std::mutex mutex_;
  std::vector<std::string> warnings_;
};

}  // namespace miner
