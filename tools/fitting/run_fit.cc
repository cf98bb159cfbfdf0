#include <algorithm>
#include <map>

#include "absl/container/flat_hash_map.h"
#include "miner/mining/mining.h"
#include "miner/mining/promise.h"
#include "platform/status.h"
#include "tools/fitting/choice_model.h"
#include "tools/fitting/fits.h"

namespace miner {
namespace {

constexpr double kPullOfRuns = 4;
constexpr double kWeightOfEarlyLook = 0.25;
constexpr std::uint64_t kMostRunsOfLength = 3'000'000;

struct FamilyExamples {
  Family family;
  Goal goal;
  bool has_whole_study = false;
  absl::flat_hash_map<Board, double> chosen = {};  // Upright.
};

// Most studies have a short run, so most rivals are spent on those.
std::size_t RivalsOfLength(std::size_t run) {
  if (run <= 4) return 300;
  return run <= 7 || run == kLongestRun ? 100 : 15;
}

absl::Status AddFamily(Tablebase& tablebase, const FamilyExamples& examples, ChoiceModel& model) {
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(examples.family));
  MINER_RETURN_IF_ERROR(tiles.Solve(tablebase, Metric::kResult));
  const auto sample_size = [](std::size_t run) {
    return run < kShortestUsualRun ? 0 : kMostRunsOfLength;
  };
  MINER_ASSIGN_OR_RETURN(const OnlyMoveRuns runs,
                         FindOnlyMoveRuns(tiles, tablebase, OutcomeOf(examples.goal), sample_size,
                                          tablebase.options().memory_bytes));
  std::vector<Promise::Start> starts;
  std::vector<Option> options;
  for (std::size_t run = 0; run < runs.levels.size(); ++run) {
    const RunLevel& level = runs.levels[run];
    const std::size_t stride = level.sample.size() / RivalsOfLength(run) + 1;
    for (std::size_t i = 0; i < level.sample.size(); ++i) {
      const auto chosen = examples.chosen.find(UprightBoard(level.sample[i]));
      if (chosen == examples.chosen.end() && i % stride != 0) continue;
      starts.push_back({&level.sample[i], run});
      options.push_back(chosen == examples.chosen.end() ? Option{{}, 0, static_cast<double>(stride)}
                                                        : Option{{}, chosen->second});
    }
  }
  // One table of weights must serve after each look.
  Promise promise(tablebase, examples.goal, runs);
  for (const Promise::Look look : Promise::kLooks) {
    const auto describe = [&](std::uint64_t i) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(const Traits traits, promise.TraitsOf(starts[i], look));
      options[i].traits.Add(traits);
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(tablebase.ForEach(starts.size(), describe, nullptr, {}));
    model.Add(examples.goal, look == Promise::kLooks.back() ? 1 : kWeightOfEarlyLook, options);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::string> FitRuns(Tablebase& tablebase, std::span<const Example> studies) {
  std::map<std::tuple<Material, std::uint64_t, Goal>, FamilyExamples> families;
  for (const Example& study : studies) {
    const std::optional<Example> ending = EndingOfExample(study);
    if (!ending || ending->line.size() < 3 || ending->start.MenCount() < 4) continue;
    const Family family = FamilyLike(ending->start);
    FamilyExamples& examples =
        families
            .try_emplace({family.material, PurposeOf(family).digest(), ending->goal},
                         FamilyExamples{family, ending->goal})
            .first->second;
    examples.has_whole_study = examples.has_whole_study || ending->is_whole;
    for (const Position& position : FirstPositions(*ending))
      examples.chosen[UprightBoard(position)] += ending->weight;
  }
  ChoiceModel model;
  for (const auto& [name, examples] : families) {
    if (examples.has_whole_study) MINER_RETURN_IF_ERROR(AddFamily(tablebase, examples, model));
  }
  return model.Fit(kPullOfRuns);
}

}  // namespace miner
