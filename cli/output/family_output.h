// Which candidates to list and in which formats: the options that family and report share.
#pragma once

#include <string>

#include "cli/commands/context.h"
#include "cli/parsing/options.h"

namespace miner {

class FamilyOutput {
 public:
  void Declare(Options& options);

  [[nodiscard]] const RunSelection& selection() const { return selection_; }
  // What the chosen formats need. Refuses two formats for one file.
  [[nodiscard]] absl::StatusOr<ReportParts> Parts(const Context& context) const;

  absl::Status Write(Context& context, const FamilyReport& report) const;

 private:
  [[nodiscard]] bool Prints() const {
    return pgn_path_ != "-" && csv_path_ != "-" && html_path_ != "-";
  }

  RunSelection selection_;
  std::string pgn_path_;
  std::string csv_path_;
  std::string html_path_;
};

}  // namespace miner
