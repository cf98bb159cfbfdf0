#include "reports/text/statistics_text.h"

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "reports/text/diagram.h"
#include "reports/text/histogram.h"
#include "reports/text/layout.h"
#include "reports/text/numbers.h"
#include "workbench/requests/family_fields.h"

namespace miner {
namespace {

constexpr const char* kEmptySide =
    "  The family is empty: no legal position meets the constraints.\n";

std::string StatisticsHeading(const StatisticsRequest& request, const std::string& rules) {
  Family family = request.family;
  family.to_move = Color::kWhite;
  return absl::StrCat("Family: ", FamilyArguments(family), "\nRules: ", rules,
                      ". Results are for the side to move.\n",
                      Paragraph(Wrapped(CountingText(family, request.counting))));
}

std::string UnreachableText(const UnreachableCounts& unreachable) {
  std::vector<TextLines> rows;
  std::uint64_t total = 0;
  for (const auto& [reason, count] : unreachable) {
    rows.push_back({ReachabilityName(reason), WithSeparators(count)});
    total += count;
  }
  return absl::StrCat("  Left out as unreachable: ", WithSeparators(total), "\n",
                      Paragraph(Columns(rows, "lr"), 4));
}

std::string DeepestText(const Statistics& statistics, const SideStatistics& side, Outcome outcome) {
  const auto examples = side.deepest.find(outcome);
  if (examples == side.deepest.end()) return "";
  const auto [plies, count] = *side.counts.Depths(outcome).rbegin();
  TextLines caption = {
      "Deepest: " + ValueText({outcome, Plies(plies)}, statistics.request.metric, statistics.rules),
      Counted(count, "position") + (count > examples->second.size() ? ", such as" : ":")};
  for (const Position& position : examples->second) caption.push_back(ToFen(position));
  return "\n" + CaptionedDiagram(examples->second.front().board(), caption);
}

std::string SideText(const Statistics& statistics, const SideStatistics& side) {
  if (side.counts.Positions() == 0 && side.unreachable.empty()) return kEmptySide;
  std::string text = OutcomesText(side.counts, statistics.rules);
  if (statistics.request.counting.reachable_plies > 0) text += UnreachableText(side.unreachable);
  const std::string label = MetricLabel(statistics.request.metric, statistics.rules);
  for (const Outcome outcome : ValueCounts::kOutcomes) {
    if (outcome == Outcome::kDraw || side.counts.Count(outcome) == 0) continue;
    absl::StrAppend(&text, "\n  Depths of the ", OutcomesName(outcome, statistics.rules), "\n",
                    HistogramText(side.counts.Depths(outcome), label, outcome),
                    DeepestText(statistics, side, outcome));
  }
  return text;
}

std::string ProfileText(const Comparison& comparison, const ChangeProfile& profile,
                        const std::string& title, const std::string& label, Outcome outcome) {
  if (profile.plies.empty()) return "";
  std::string text = absl::StrCat("\n  ", title, ": ", WithSeparators(Total(profile.plies)), "\n",
                                  HistogramText(profile.plies, label, outcome));
  if (profile.extremes.empty()) return text;
  const ChangedPosition& first = profile.extremes.front();
  const Metric metric = comparison.request.metric;
  TextLines caption = {"Most extreme: " + ToFen(first.position),
                       "codex: " + ValueText(first.before, metric),
                       absl::StrCat(RulesName(comparison.rules), ": ",
                                    ValueText(first.after, metric, comparison.rules))};
  for (std::size_t i = 1; i < profile.extremes.size(); ++i) {
    caption.push_back("Also " + ToFen(profile.extremes[i].position));
  }
  return absl::StrCat(text, "\n", CaptionedDiagram(first.position.board(), caption));
}

std::string TransitionText(const Comparison& comparison, const Transition& transition) {
  const std::string before = "Codex " + OutcomesName(transition.before, Rules::kCodex);
  const bool drawn = transition.after == Outcome::kDraw;
  return absl::StrCat(
      ProfileText(comparison, transition.depth,
                  before + " that become " + OutcomesName(transition.after, comparison.rules),
                  drawn ? "old " + MetricLabel(comparison.request.metric)
                        : MetricLabel(comparison.request.metric, comparison.rules),
                  drawn ? transition.before : transition.after),
      ProfileText(comparison, transition.shorter, before + " that get shorter", "saved",
                  Outcome::kDraw),
      ProfileText(comparison, transition.longer, before + " that get longer", "added",
                  Outcome::kDraw));
}

std::string TransitionsText(const Comparison& comparison, const std::vector<Transition>& side) {
  if (side.empty()) return kEmptySide;
  std::uint64_t total = 0;
  for (const Transition& transition : side) total += transition.positions;
  std::vector<TextLines> rows = {{"codex", RulesName(comparison.rules), "positions"}};
  std::string details;
  for (const Transition& transition : side) {
    rows.push_back({OutcomeName(transition.before), OutcomeName(transition.after, comparison.rules),
                    WithSeparators(transition.positions),
                    PercentText(transition.positions, total)});
    details += TransitionText(comparison, transition);
  }
  return Paragraph(Columns(rows, "llrr"), 2) +
         (details.empty() ? "  No result and no depth changes.\n" : details);
}

}  // namespace

std::string CountingText(const Family& family, const Counting& counting) {
  const bool pawns = family.material.HasPawns();
  std::string text = "Counting: ";
  switch (counting.convention) {
    case Convention::kClasses:
      text += pawns ? "mirror images count once" : "mirror images and rotations count once";
      break;
    case Convention::kFull:
      text += "every distinct position on the full board";
      break;
    case Convention::kTriangle:
      text += pawns ? "the Black king on the a- to d-files"
                    : "the Black king on the ten squares of the triangle a1-d1-d4";
      break;
  }
  if (counting.label_like_men) text += "; like men are told apart";
  if (counting.reachable_plies > 0) {
    text += "; only positions with a legal history of " +
            Counted(static_cast<std::uint64_t>(counting.reachable_plies), "ply", "plies");
  }
  return text + ".";
}

std::string OutcomesName(Outcome outcome, Rules rules) {
  return absl::StrCat(OutcomeName(outcome, rules), outcome < Outcome::kDraw ? "es" : "s");
}

std::string OutcomesText(const ValueCounts& counts, Rules rules) {
  std::vector<TextLines> rows = {{"positions", WithSeparators(counts.Positions())}};
  for (const Outcome outcome : ValueCounts::kOutcomes) {
    const bool lesser = outcome == Outcome::kLesserWin || outcome == Outcome::kLesserLoss;
    if (lesser && !HasLesserOutcomes(rules)) continue;
    rows.push_back({OutcomesName(outcome, rules), WithSeparators(counts.Count(outcome)),
                    PercentText(counts.Count(outcome), counts.Positions())});
  }
  if (counts.open() > 0)
    rows.push_back(
        {"open", WithSeparators(counts.open()), PercentText(counts.open(), counts.Positions())});
  return Paragraph(Columns(rows, "lrr"), 2);
}

std::string StatisticsText(const Statistics& statistics) {
  std::string text = StatisticsHeading(statistics.request, RulesName(statistics.rules));
  for (const Color color : kColors) {
    absl::StrAppend(&text, "\n", ColorName(color), " to move\n",
                    SideText(statistics, statistics.to_move[color]));
  }
  return text;
}

std::string ComparisonText(const Comparison& comparison) {
  std::string text = StatisticsHeading(
      comparison.request, absl::StrCat(RulesName(comparison.rules), " against codex, in ",
                                       MetricLabel(comparison.request.metric)));
  for (const Color color : kColors) {
    absl::StrAppend(&text, "\n", ColorName(color), " to move\n",
                    TransitionsText(comparison, comparison.to_move[color]));
  }
  return text;
}

std::string EndingCheckText(const EndingCheck& check) {
  if (check.differences.empty()) {
    return absl::StrCat(check.material.Name(), ": all ", check.figures, " figures agree\n");
  }
  return absl::StrCat(check.material.Name(), ": ", check.differences.size(), " of ", check.figures,
                      " figures DIFFER\n", Paragraph(check.differences, 2));
}

std::string ReferenceSummaryText(const ReferenceCheck& check) {
  std::uint64_t figures = 0;
  for (const EndingCheck& ending : check.endings) figures += ending.figures;
  return absl::StrCat(
      "Checked ", Counted(figures, "figure"), " of ", Counted(check.endings.size(), "ending"), ": ",
      Counted(check.Differences(), "difference"),
      ". Not checked: ", Counted(check.endings_left_out, "ending"), " of the file.\n");
}

}  // namespace miner
