// Which candidates to list and in which formats: the options that family and report share.
#pragma once

#include <string>

#include "cli/context.h"
#include "cli/options.h"
#include "corpus/corpus.h"
#include "runs/run.h"

namespace miner {

class FamilyOutput {
 public:
  void Declare(Options& options);

  // Refuses two formats for one file.
  [[nodiscard]] absl::Status Check() const;

  // Writes the files, and gives what is left to print: last, since a pipe that closes early ends
  // the program. Adds these options to the run's selection, and to its details whatever the tables
  // are asked.
  absl::StatusOr<std::string> Write(Context& context, Corpus& corpus, Prober& prober,
                                    FamilyRun& run) const;

 private:
  RunSelection selection_;
  std::string pgn_path_;
  std::string csv_path_;
  std::string html_path_;
};

}  // namespace miner
