#include "reports/text/strategy_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "reports/text/check_words.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

constexpr std::size_t kMostStepsShown = 40;

std::vector<Move> MovesOfStep(const StrategyStep& step) {
  return step.reply ? std::vector{step.move, *step.reply} : std::vector{step.move};
}

void AddStepLines(const Position& before, std::span<const StrategyStep> steps, std::size_t index,
                  std::size_t depth, TextLines& lines) {
  const std::vector<Move> moves = MovesOfStep(steps[index]);
  lines.push_back(absl::StrCat(std::string(2 * depth, ' '), NumberedLine(before, moves),
                               steps[index].is_back ? ", back in the line" : ""));
  for (std::size_t next = index + 1; next < steps.size(); ++next) {
    if (steps[next].parent == index)
      AddStepLines(before.AfterLine(moves), steps, next, depth + 1, lines);
  }
}

}  // namespace

std::vector<Position> PositionsBeforeSteps(const Position& start, const Strategy& strategy) {
  std::vector<Position> positions;
  for (const StrategyStep& step : strategy) {
    positions.push_back(step.parent
                            ? positions[*step.parent].AfterLine(MovesOfStep(strategy[*step.parent]))
                            : start);
  }
  return positions;
}

TextLines StrategyLines(const Position& start, const Strategy& strategy) {
  if (strategy.size() < 2) return {};
  const std::size_t shown = std::min(strategy.size(), kMostStepsShown);
  TextLines lines = {absl::StrCat(ColorName(Opposite(start.turn())), "'s strategy (",
                                  ColorName(start.turn()), "'s other moves fail, or transpose):")};
  AddStepLines(start, std::span(strategy).first(shown), 0, 1, lines);
  if (shown < strategy.size()) {
    lines.push_back(absl::StrCat("  and ", Counted(strategy.size() - shown, "more step"),
                                 ", which --json lists"));
  }
  return lines;
}

}  // namespace miner
