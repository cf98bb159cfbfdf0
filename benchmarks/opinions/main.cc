// opinion_accuracy STUDIES DATA_DIR COUNT SEED
// Makes COUNT studies of known verdict, in DATA_DIR/known.pgn, and checks them with the default
// engine and no tables. Prints each on which the opinion is not right, and then the totals.
#include <fstream>
#include <iostream>
#include <map>

#include "absl/strings/numbers.h"
#include "benchmarks/opinions/known_studies.h"
#include "chess/notation/fen.h"
#include "chess/notation/pgn_writer.h"
#include "platform/memory/machine.h"
#include "platform/status.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

void PrintAccuracy(std::span<const KnownVerdict> known, const CheckReport& report) {
  std::map<std::string, int> totals;
  for (const CheckedEntry& entry : report.studies) {
    const Verdict truth = known[static_cast<std::size_t>(entry.number - 1)].verdict;
    const Opinion::Verdict verdict =
        entry.opinion ? entry.opinion->verdict : Opinion::Verdict::kUnclear;
    const bool is_sound = truth == Verdict::kSound;
    std::string mark = (verdict == Opinion::Verdict::kSound) == is_sound ? "right" : "wrong";
    if (verdict == Opinion::Verdict::kUnclear) mark = "unclear";
    ++totals[(is_sound ? "sound, " : "unsound, ") + mark];
    if (mark == "right") continue;
    std::cout << entry.number << '\t' << ToFen(entry.setup) << '\t' << VerdictName(truth) << '\t'
              << VerdictName(verdict) << '\n';
  }
  for (const auto& [name, count] : totals) std::cout << name << ": " << count << '\n';
}

absl::Status MeasureOpinions(const std::vector<std::string>& arguments) {
  std::size_t count = 0;
  std::uint64_t seed = 0;
  if (arguments.size() != 4 || !absl::SimpleAtoi(arguments[2], &count) ||
      !absl::SimpleAtoi(arguments[3], &seed)) {
    return absl::InvalidArgumentError("usage: opinion_accuracy STUDIES DATA_DIR COUNT SEED");
  }
  MINER_ASSIGN_OR_RETURN(StudyReader reader, StudyReader::Open(arguments[0]));
  Tablebase tablebase({.data_dir = arguments[1]});
  MINER_ASSIGN_OR_RETURN(const auto known, MakeKnownVerdicts(reader, tablebase, count, seed));
  const std::string path = arguments[1] + "/known.pgn";
  std::ofstream file(path);
  for (const KnownVerdict& study : known) file << ToPgn(study.game) << std::flush;

  Job job({}, nullptr, {.tiles = 0});
  const CheckStudiesRequest request{
      .source = {path},
      .judging = {.indicators = IndicatorDetail::kNone, .uses_bounds = false},
      .engine = {.program = kDefaultEngine, .is_required = true}};
  MINER_ASSIGN_OR_RETURN(const CheckReport report,
                         Workbench(arguments[1], MachineMemoryBytes() / 2).Run(request, job));
  PrintAccuracy(known, report);
  return report.engine.error;
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  const absl::Status status = miner::MeasureOpinions({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
