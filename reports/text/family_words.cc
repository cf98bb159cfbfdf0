#include "reports/text/family_words.h"

#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "chess/notation/study.h"
#include "platform/memory/byte_sizes.h"
#include "reports/text/check_words.h"
#include "reports/text/line.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

std::string RoughShareText(double share) {
  if (share < 0.01) return "under 1%";
  const int step = share < 0.1 ? 1 : 10;
  return absl::StrCat("about ", step * std::lround(100 * share / step), "%");
}

}  // namespace

std::string PoolText(const PoolCut& cut) {
  std::vector<std::string> parts;
  if (cut.min_run)
    parts.push_back(absl::StrCat("runs of ", *cut.min_run, " or more quiet only moves"));
  if (cut.min_dtz) parts.push_back(absl::StrCat("wins of DTZ ", *cut.min_dtz, " plies or more"));
  constexpr std::array kDrawn = {"", "play into a finale", "play into the themes",
                                 "play into the idea"};
  if (cut.drawn_by != PoolCut::DrawnBy::kNothing)
    parts.emplace_back(kDrawn[static_cast<std::size_t>(cut.drawn_by)]);
  if (parts.empty()) return "no position has an only move";
  return absl::StrCat(absl::StrJoin(parts, " and "), cut.sampled ? "; not all of them fit" : "");
}

std::string EstimateCaution(const FamilyEstimate& estimate) {
  std::vector<std::string> sentences;
  if (estimate.by_bounds) {
    sentences.emplace_back(
        "It goes by bounds, which solve only what the family needs, so this is the most that it "
        "takes.");
    sentences.push_back(estimate.open_share == 0
                            ? "Nothing will stay open."
                            : absl::StrCat("At a guess, ", RoughShareText(estimate.open_share),
                                           " of the positions will stay open; less if one side is "
                                           "far ahead, and less with a larger budget."));
  }
  if (!estimate.CanRun()) {
    sentences.push_back(absl::StrCat("It cannot be solved with less than ",
                                     BytesText(estimate.cost.least_memory_bytes), " of memory."));
  } else if (!estimate.FitsInMemory()) {
    sentences.emplace_back("What does not fit in memory is solved on disk, which is slower.");
  }
  return absl::StrJoin(sentences, " ");
}

std::vector<std::string> OpenText(const MiningResult& result) {
  const std::uint64_t open = result.counts.open();
  const std::uint64_t depthless = result.counts.WithoutDepth(Outcome::kWin);
  if (!result.bounds) return {};
  const BoundsUse& use = *result.bounds;
  const double unseen = use.unseen_play.value_or(0);
  const bool is_by_idea = result.request.idea.IsAsked();
  if (open + (is_by_idea ? 0 : depthless) + result.funnel.unproved == 0 && unseen == 0) return {};
  const std::uint64_t budget = use.budget.value_or(use.spent);
  std::vector<std::string> sentences = {
      absl::StrCat("A budget of ", Counted(budget, "tile"), " leaves ", Counted(open, "result"),
                   " open", is_by_idea ? "" : ", and the DTZ of " + Counted(depthless, "win"),
                   "; all that is shown is exact.")};
  const bool seeks_only_wins = is_by_idea && result.request.goal == Goal::kWin;
  if (seeks_only_wins) {
    sentences.push_back(
        absl::StrCat("Only wins were sought: ",
                     WithSeparators(use.contenders - std::min(use.contenders, depthless)),
                     " of those may yet be wins, and the rest are draws or losses."));
  }
  if (!is_by_idea)
    sentences.push_back(
        absl::StrCat("Of those, ", WithSeparators(use.contenders), " might have made the pool."));
  if (unseen > 0) {
    sentences.push_back(absl::StrCat(
        "The search could not follow ", RoughShareText(unseen),
        " of the play, which is open or did not fit in memory, so there may be more finds."));
  }
  if (use.is_beyond_solver) {
    sentences.emplace_back(
        "No budget would settle them: they need slices too large for the solver or for --memory.");
    return sentences;
  }
  std::string gain;
  if (const std::optional<std::uint64_t> left = use.open_at_double_budget) {
    gain = absl::StrCat(", and at the rate so far would leave ",
                        CountText({*left, /*estimated=*/true}), " open");
  }
  sentences.push_back(absl::StrCat("--budget ", std::max<std::uint64_t>(2 * budget, 1000),
                                   " goes on from here", gain, "."));
  return sentences;
}

std::vector<PoolFate> FatesOfPool(const MiningResult& result) {
  const Funnel& funnel = result.funnel;
  std::vector<PoolFate> fates = {
      {"unreachable", funnel.unreachable, "dropped; --keep-unreachable keeps them"},
      {"upset by rights", funnel.upset_by_rights,
       "dropped; castling or en passant changes the result"},
      {"cooked", funnel.cooked,
       result.request.keep_cooked ? "kept" : "dropped; --keep-cooked keeps them"},
      {"undecided", funnel.undecided, "kept; the test of the key ran out of budget"},
      {"not proved", funnel.unproved, "dropped; the budget left the key open"},
      {"without the theme", funnel.without_theme, "dropped"},
      {"without the idea", funnel.without_idea, "dropped; the key or a later move has a rival"},
      {"not as asked", funnel.unwanted,
       "dropped for the length, the defence or the end of the line"}};
  std::erase_if(fates, [](const PoolFate& fate) { return fate.count == 0; });
  return fates;
}

std::string TaskText(const Position& position, Goal goal) {
  return absl::StrCat(ColorName(position.turn()), " to play and ", GoalName(goal));
}

const char* KeyName(const MainLine& line) {
  switch (line.key) {
    case Standing::kOnlyMove:
      return "only move";
    case Standing::kUnique:
      return "unique";
    case Standing::kMinorDual:
      return "minor dual";
    case Standing::kCook:
      return "cooked";
    default:
      return "undecided";
  }
}

std::string MarkedLineText(const Position& start, std::span<const LineMove> line) {
  std::vector<MarkedMove> marked;
  for (const LineMove& step : line) {
    marked.push_back({step.move});
    if (step.standing == Standing::kOnlyMove) marked.back().mark = "!";
    if (step.standing == Standing::kUnique) marked.back().mark = "(!)";
    if (step.standing == Standing::kMinorDual) marked.back().mark = "(~)";
  }
  return LineText(start, marked);
}

std::vector<std::string> ThemeNames(std::span<const Theme> themes) {
  std::vector<std::string> names;
  for (const Theme theme : themes) names.emplace_back(ThemeName(theme));
  return names;
}

std::string MeasuresText(const Candidate& candidate, Rules rules) {
  const MainLine& line = candidate.line;
  std::vector<std::string> measures;
  if (candidate.score) measures.push_back(absl::StrFormat("score %.1f", *candidate.score));
  if (candidate.value.outcome != Outcome::kDraw && !candidate.LacksDepth()) {
    measures.push_back(MetricLabel(Metric::kDtz, rules) + " " + DepthText(candidate.value));
  }
  if (!line.moves.empty()) {
    measures.push_back(
        absl::StrCat("first phase: ", line.undecided ? "at least " : "",
                     Counted(static_cast<std::uint64_t>(line.only_moves), "only move"), ", ",
                     line.unique_moves, " unique"));
  }
  return absl::StrJoin(measures, "; ");
}

}  // namespace miner
