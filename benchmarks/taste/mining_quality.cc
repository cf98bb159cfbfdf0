// mining_quality STUDIES DATA_DIR
// Runs the searches of the mining indicators for sound studies of up to five men. It prints
// miner/indicators/base_rate.tsv; and on standard error, how many studies of the reporting sample
// are among the first ideas of their material and pawn files. Both come from the same searches,
// which take about an hour on two cores, and 6 GiB.
#include <algorithm>
#include <iostream>

#include "heuristics/study/soundness.h"
#include "miner/family/family_tiles.h"
#include "miner/indicators/base_rate.h"
#include "miner/indicators/indicators.h"
#include "platform/status.h"
#include "tools/fitting/endings.h"

namespace miner {
namespace {

constexpr std::uint64_t kLeadingIdeas = 50;
constexpr std::size_t kClassics = 400;

bool IsClassic(const Example& study) { return study.year && study.year <= kLastYearWithoutTables; }

// All the modern studies, and so many classics: those of the reporting sample, then others at
// random.
std::vector<Example> StudiesToMeasure(std::vector<Example> studies) {
  std::ranges::sort(studies, {}, [](const Example& study) {
    return std::pair(study.sample != Sample::kReporting,
                     Purpose("order").With(study.start).digest());
  });
  std::vector<Example> chosen;
  for (std::size_t classics = 0; Example & study : studies) {
    if (study.sample == Sample::kReporting || study.year >= kFirstYearWithTables ||
        (IsClassic(study) && classics < kClassics)) {
      classics += IsClassic(study) ? 1U : 0U;
      chosen.push_back(std::move(study));
    }
  }
  // Those of one family share their searches.
  std::ranges::stable_sort(chosen, {}, [](const Example& study) {
    return std::tuple(Material::Of(study.start.board()), study.goal,
                      PurposeOf(FamilyLike(study.start)).digest());
  });
  return chosen;
}

absl::Status PrintRow(Tablebase& tablebase, IndicatorFinder& finder, const Example& study) {
  SolvingBudget budget(tablebase, kDefaultSolvingBudget + 1);  // So that slow families count too.
  MINER_ASSIGN_OR_RETURN(const StudyJudgement judgement,
                         JudgeStudy(tablebase, study.start, study.line,
                                    {.goal = study.goal, .remarks = false, .budget = &budget}));
  // The further families of the search by depth never count.
  MINER_ASSIGN_OR_RETURN(Indicators indicators,
                         finder.Find(judgement, budget, IndicatorDetail::kBrief));
  MINER_ASSIGN_OR_RETURN(indicators.searches, finder.FindInSearches(judgement, budget));
  const std::optional<std::uint64_t> fewest = indicators.FewestToLookAt();
  std::cout << study.year.value() << '\t' << (fewest ? std::to_string(*fewest) : "-") << std::endl;
  return absl::OkStatus();
}

// Strictly: the diagram, or the position after one or two moves, is a candidate.
absl::StatusOr<std::optional<std::uint64_t>> PlaceOf(SearchFinder& searches, const Example& study) {
  std::optional<std::uint64_t> best;
  for (const Position& position : FirstPositions(study)) {
    MINER_ASSIGN_OR_RETURN(
        const std::optional<std::uint64_t> idea,
        searches.IdeaWith({FamilyLike(study.start), study.goal, Ranking::kSolution}, position));
    if (idea) best = std::min(*idea, best.value_or(*idea));
  }
  return best;
}

absl::Status MeasureMining(const std::vector<std::string>& arguments) {
  if (arguments.size() != 2)
    return absl::InvalidArgumentError("usage: mining_quality STUDIES DATA_DIR");
  Tablebase tablebase({.data_dir = arguments[1], .memory_bytes = std::uint64_t{6} << 30});
  MINER_ASSIGN_OR_RETURN(const auto all, ReadExamples(arguments[0], std::nullopt));
  MINER_ASSIGN_OR_RETURN(std::vector<Example> studies, SoundSmallStudies(tablebase, all));
  studies = StudiesToMeasure(std::move(studies));
  std::cerr << "Measuring " << studies.size() << " studies.\n";
  IndicatorFinder finder(tablebase);
  int reported = 0;
  int in_pool = 0;
  int leading = 0;
  for (const Example& study : studies) {
    if (IsClassic(study) || study.year >= kFirstYearWithTables)
      MINER_RETURN_IF_ERROR(PrintRow(tablebase, finder, study));
    if (study.sample != Sample::kReporting) continue;
    MINER_ASSIGN_OR_RETURN(const auto place, PlaceOf(finder.searches(), study));
    ++reported;
    in_pool += place ? 1 : 0;
    leading += place && *place <= kLeadingIdeas ? 1 : 0;
    std::cerr << "Of " << reported << " studies, " << in_pool << " are candidates, and " << leading
              << " among the first " << kLeadingIdeas << " ideas.\n";
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  return miner::ExitCodeOf(miner::MeasureMining({argv + 1, argv + argc}));
}
