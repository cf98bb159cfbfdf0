#include "chess/history/retro_moves.h"
#include "heuristics/taste/take_back_traits.h"
#include "solver/work/parallel.h"
#include "tools/fitting/choice_model.h"
#include "tools/fitting/fits.h"

namespace miner {

std::string FitTakeBacks(std::span<const Example> studies, Color mover) {
  constexpr double kPullOfTakeBacks = 2;
  constexpr int kLeastMen = 5;
  constexpr int kMostMen = 12;
  // Neighbouring moves say much the same, and all of them would not fit in memory.
  constexpr std::size_t kOneMoveIn = 3;
  constexpr std::size_t kMostPlies = 14;
  ChoiceModel model;
  ForEachInParallel(studies.size(), [&](std::uint64_t i) {
    const Example& study = studies[i];
    const std::vector<Position> positions = PositionsAlong(study.start, study.line);
    for (std::size_t ply = 0; ply + 2 < study.line.size() && ply < kMostPlies; ++ply) {
      const int men = positions[ply].MenCount();
      if (positions[ply].turn() != mover || (ply / 2 + i) % kOneMoveIn != 0 || men < kLeastMen ||
          men > kMostMen)
        continue;
      std::vector<Option> options;
      for (const RetroMove& retro : RetroMoves(positions[ply + 1]))
        options.push_back(
            {TraitsOfTakeBack(retro.before, retro.move, std::span(study.line).subspan(ply + 1)),
             retro.move == study.line[ply] ? 1.0 : 0.0});
      model.Add(study.goal, study.weight, options);
    }
    return absl::OkStatus();
  }).IgnoreError();
  return model.Fit(kPullOfTakeBacks);
}

}  // namespace miner
