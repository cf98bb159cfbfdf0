// fit_taste lines|runs|studies|white-take-backs|black-take-backs STUDIES DATA_DIR
// Prints the weights of one model of heuristics/taste/, fitted to the composers of the fitting
// sample. That of studies rests on the two before it.
#include <iostream>

#include "platform/status.h"
#include "tools/fitting/fits.h"

namespace miner {
namespace {

absl::Status FitTaste(const std::vector<std::string>& arguments) {
  const absl::Status usage = absl::InvalidArgumentError(
      "usage: fit_taste lines|runs|studies|white-take-backs|black-take-backs STUDIES DATA_DIR");
  if (arguments.size() != 3) return usage;
  MINER_ASSIGN_OR_RETURN(const auto studies, ReadExamples(arguments[1], Sample::kFitting));
  Tablebase tablebase({.data_dir = arguments[2]});
  absl::StatusOr<std::string> table = usage;
  if (arguments[0] == "lines") table = FitLines(tablebase, studies);
  if (arguments[0] == "runs") table = FitRuns(tablebase, studies);
  if (arguments[0] == "studies") table = FitStudies(tablebase, studies);
  if (arguments[0] == "white-take-backs") table = FitTakeBacks(studies, Color::kWhite);
  if (arguments[0] == "black-take-backs") table = FitTakeBacks(studies, Color::kBlack);
  if (table.ok()) std::cout << *table;
  return table.status();
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  return miner::ExitCodeOf(miner::FitTaste({argv + 1, argv + argc}));
}
