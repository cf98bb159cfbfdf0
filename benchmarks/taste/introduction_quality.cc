// introduction_quality STUDIES DATA_DIR fitting|tuning|reporting COUNT [ENGINE]
// Cuts COUNT studies of six to nine men at their first position of five men, and counts how often
// the first twenty results of `miner introduce` end as the composer's introduction did.
#include <algorithm>
#include <iostream>
#include <random>

#include "chess/notation/fen.h"
#include "miner/composing/introductions.h"
#include "platform/status.h"
#include "tools/fitting/endings.h"
#include "workbench/consultation.h"

namespace miner {
namespace {

constexpr std::size_t kResultsRead = 20;

// The moves put in front. The exact list and the engine's get half of the room each, and more if
// the other is short.
std::vector<std::vector<Move>> FirstResults(const PastTheTables<Introductions>& lists) {
  const std::vector<OpinedStudy>& opined = lists.opined.sound;
  std::vector<std::vector<Move>> results;
  for (const Introduction& found : lists.exact.found) {
    if (results.size() + std::min(opined.size(), kResultsRead / 2) == kResultsRead) break;
    results.emplace_back(found.study.Moves()).resize(found.plies);
  }
  for (const OpinedStudy& study : opined) {
    if (results.size() < kResultsRead) results.emplace_back(study.line).resize(study.plies);
  }
  return results;
}

// The most plies before the cut that one of the results shares with the composer's line.
std::size_t PliesFound(std::span<const std::vector<Move>> results,
                       std::span<const Move> composers) {
  std::size_t most = 0;
  for (const std::vector<Move>& prelude : results) {
    const auto parting =
        std::mismatch(composers.rbegin(), composers.rend(), prelude.rbegin(), prelude.rend());
    most = std::max(most, static_cast<std::size_t>(parting.first - composers.rbegin()));
  }
  return most;
}

absl::Status MeasureIntroductions(const std::vector<std::string>& arguments) {
  if (arguments.size() != 4 && arguments.size() != 5)
    return absl::InvalidArgumentError(
        "usage: introduction_quality STUDIES DATA_DIR SAMPLE COUNT [ENGINE]");
  MINER_ASSIGN_OR_RETURN(const Sample sample, ParseSample(arguments[2]));
  MINER_ASSIGN_OR_RETURN(std::vector<Example> studies, ReadExamples(arguments[0], sample));
  std::shuffle(studies.begin(), studies.end(),
               std::mt19937(1));  // NOLINT(cert-msc*): it must repeat.
  const TablebaseOptions options{.data_dir = arguments[1]};
  Tablebase tablebase(options);
  const Resources resources(options.data_dir, options.memory_bytes);
  Job job;
  EngineRequest engine;
  if (arguments.size() == 5) engine = {.program = arguments[4], .is_required = true};
  Consultation engines(engine, resources, job, Rules::kCodex);
  MINER_RETURN_IF_ERROR(engines.faults().error);
  int cut = 0;
  int unsound = 0;
  std::array<int, 5> by_plies{};
  for (const Example& study : studies) {
    const std::optional<Example> ending = EndingOfExample(study, /*for_white=*/false);
    const int men = study.start.MenCount();
    if (men < 6 || men > 9 || !ending || ending->line.size() < 3) continue;
    const std::size_t plies = study.line.size() - ending->line.size();
    const auto lists =
        FindIntroductions(tablebase, engines.HasEngine() ? &engines : nullptr,
                          {.position = ending->start, .line = ending->line, .goal = study.goal});
    if (absl::IsInvalidArgument(lists.status())) {
      ++unsound;
      continue;
    }
    MINER_RETURN_IF_ERROR(lists.status());
    const std::vector<std::vector<Move>> results = FirstResults(*lists);
    const std::size_t found = PliesFound(results, std::span(study.line).first(plies));
    for (std::size_t n = 1; n < by_plies.size(); ++n) by_plies[n] += found >= n ? 1 : 0;
    std::cout << ToFen(ending->start) << '\t' << results.size() << " results\t" << found << " of "
              << plies << " plies" << std::endl;
    if (++cut == std::stoi(arguments[3])) break;
  }
  std::cout << "Of " << cut << " studies, the last 1, 2, 3 and 4 plies are found for "
            << by_plies[1] << ", " << by_plies[2] << ", " << by_plies[3] << " and " << by_plies[4]
            << ". " << unsound << " more were unsound at the cut.\n";
  return absl::OkStatus();
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  return miner::ExitCodeOf(miner::MeasureIntroductions({argv + 1, argv + argc}));
}
