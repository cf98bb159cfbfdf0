#include <algorithm>

#include "heuristics/lines/solution_finder.h"
#include "miner/composing/reach.h"
#include "platform/status.h"
#include "solver/values/refusal.h"
#include "tools/fitting/choice_model.h"
#include "tools/fitting/fits.h"

namespace miner {
namespace {

constexpr double kPullOfLines = 4;

// The composer's line itself. If it runs on into duals, as much of it as is sound.
absl::StatusOr<std::vector<Option>> OptionsOf(SolutionFinder& finder, const Example& ending) {
  std::vector<Option> options;
  MINER_ASSIGN_OR_RETURN(const bool holds, HasResult(finder.oracle(), ending.goal, ending.start));
  if (!holds) return options;
  MINER_ASSIGN_OR_RETURN(const bool keeps, HasResult(finder.oracle(), ending.goal,
                                                     ending.start.After(ending.line.front())));
  if (!keeps) return options;
  MINER_ASSIGN_OR_RETURN(const auto lines, finder.LinesBeside(ending.start, ending.line));
  std::size_t reached = 0;
  const auto is_part = [&](const WeighedLine& line) {
    return std::ranges::mismatch(line.moves, ending.line).in1 == line.moves.end();
  };
  for (const WeighedLine& line : lines) {
    if (is_part(line)) reached = std::max(reached, line.moves.size());
  }
  if (reached < 3 || reached + 6 < ending.line.size()) return options;
  for (const WeighedLine& line : lines)
    options.push_back({line.traits, is_part(line) && line.moves.size() == reached ? 1.0 : 0.0});
  return options;
}

}  // namespace

absl::StatusOr<std::string> FitLines(Tablebase& tablebase, std::span<const Example> studies) {
  ChoiceModel model;
  // The tables have far more such play than composers ever saw, and it would crowd out the rest.
  model.AtMost("moves in a queen ending that has arisen", -0.4);
  model.AtMost("moves after the tenth", -0.1);
  // Composers put up with one where they must, but would not choose it over a clean line.
  model.AtMost("White: has a minor dual", -2.5);
  const auto add = [&](std::uint64_t i) -> absl::Status {
    const std::optional<Example> ending = EndingOfExample(studies[i]);
    if (!ending || ending->line.size() < 3) return absl::OkStatus();
    SolutionFinder finder(tablebase, ending->goal, {}, Defence::kRichestInLine);
    MINER_ASSIGN_OR_RETURN(const std::vector<Option> options,
                           OrIfOutOfReach(OptionsOf(finder, *ending)));
    model.Add(ending->goal, ending->weight, options);
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(tablebase.ForEach(studies.size(), add, nullptr, {}));
  return model.Fit(kPullOfLines);
}

}  // namespace miner
