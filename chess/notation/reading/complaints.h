// Gives a record its fault and its warnings, each with its place in front.
#pragma once

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "chess/notation/pgn_reader.h"

namespace miner {

class Complaints {
 public:
  static constexpr std::size_t kMostWarnings = 20;

  // Without `input`, every message names the record's place instead of a line.
  explicit Complaints(GameRecord& record, const TextInput* input = nullptr)
      : record_(record), input_(input) {}

  [[nodiscard]] bool has_fault() const { return !record_.fault.ok(); }

  // Only the first counts.
  void Fail(absl::string_view message, std::size_t line = 0) {
    record_.fault.Update(absl::InvalidArgumentError(Placed(message, line)));
  }

  void Warn(absl::string_view message, std::size_t line = 0) {
    std::vector<std::string>& warnings = record_.warnings;
    if (warnings.size() > kMostWarnings) return;
    const bool is_last = warnings.size() == kMostWarnings;
    std::string warning =
        Placed(is_last ? "further warnings about this study are left out" : message, line);
    if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end()) {
      warnings.push_back(std::move(warning));
    }
  }

  void NoteSlip(absl::string_view message, std::size_t line) {
    const std::string slip = absl::StrCat(message, "; the side line is read no further");
    if (record_.slips.size() < kMostWarnings) record_.slips.push_back(Placed(slip, line));
    Warn(slip, line);
  }

 private:
  [[nodiscard]] std::string Placed(absl::string_view message, std::size_t line) const {
    return absl::StrCat(input_ != nullptr && line > 0 ? input_->Place(line) : record_.place, ": ",
                        message);
  }

  GameRecord& record_;
  const TextInput* input_;
};

}  // namespace miner
