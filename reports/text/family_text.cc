#include "reports/text/family_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "reports/text/anticipation_text.h"
#include "reports/text/diagram.h"
#include "reports/text/histogram.h"
#include "reports/text/numbers.h"
#include "reports/text/point_words.h"
#include "reports/text/statistics_text.h"
#include "workbench/requests/family_fields.h"

namespace miner {
namespace {

std::string FunnelText(const MiningResult& result, const Novelty& novelty) {
  const Funnel& funnel = result.funnel;
  const MiningRequest& request = result.request;
  std::vector<TextLines> rows = {{"pool", WithSeparators(funnel.pool), PoolText(result.cut)}};
  if (result.matches)
    rows.insert(rows.begin(), {"matches", WithSeparators(*result.matches),
                               result.bounds ? "are proved" : "of the whole family"});
  for (const PoolFate& fate : FatesOfPool(result))
    rows.push_back({fate.name, WithSeparators(fate.count), fate.sequel});
  if (novelty.hidden > 0U)
    rows.push_back({"anticipated", WithSeparators(*novelty.hidden), "hidden by --novel"});
  const std::size_t ideas = ListedIdeas(result, {}).size();
  rows.push_back({"candidates", WithSeparators(result.candidates.size()),
                  ideas == 0 ? ""
                             : "in " + Counted(ideas, "group") + " that share a " +
                                   GroupingName(request.grouping)});
  return Paragraph(Columns(rows, "lrl"), 2);
}

std::string NoCandidateText(const MiningResult& result) {
  if (!OpenText(result).empty()) return "No candidate is proved.\n";
  if (result.counts.Count(OutcomeOf(result.request.goal)) == 0) {
    return absl::StrCat("No candidates: the family has no ", GoalName(result.request.goal), " for ",
                        ColorName(result.request.family.to_move), ".\n");
  }
  if (result.matches == 0U && !result.bounds)
    return "No candidates: no position of the family leads to that idea.\n";
  if (result.request.idea.IsAsked() && !result.cut.sampled) return "No candidates.\n";
  return result.request.min_dtz ? "No candidates. A lower --min-dtz looks at more positions.\n"
                                : "No candidates. A larger --pool looks at more positions.\n";
}

const char* OrderText(Ranking ranking) {
  if (ranking == Ranking::kSolution) return "the score of the whole solution";
  return ranking == Ranking::kDtz ? "DTZ, then only moves, then unique moves"
                                  : "only moves, then unique moves, then DTZ";
}

std::string CandidatesText(const MiningResult& result, Listing listing, const Novelty& novelty) {
  const std::size_t all = ListedIdeas(result, {.grouped = listing.grouped}).size();
  listing.top = listing.top.value_or(kIdeasShownUnasked);
  const std::vector<std::size_t> ideas = ListedIdeas(result, listing);
  std::string text =
      absl::StrCat("Ranked by ", OrderText(result.request.ranking), ".\n", kMarksLegend, "\n");
  for (const std::size_t index : ideas) {
    const Candidate& candidate = result.candidates[index];
    TextLines caption = CandidateCaption(candidate, result.rules);
    caption.insert(
        caption.begin(),
        absl::StrCat("#", index + 1, "  ", TaskText(candidate.position, result.request.goal)));
    if (listing.grouped && candidate.group_size > 1) {
      caption.push_back("The same idea: " + Counted(candidate.group_size - 1, "more candidate"));
    }
    if (const Precedents* const precedents = novelty.Of(index)) {
      for (std::string& line : PrecedentsText(*precedents)) caption.push_back(std::move(line));
    }
    absl::StrAppend(&text, "\n", CaptionedDiagram(candidate.position.board(), caption));
  }
  if (ideas.size() < all) {
    absl::StrAppend(&text, "\nShown: ", ideas.size(), " of ", WithSeparators(all),
                    ". --top N shows more", listing.grouped ? ", --no-group every candidate" : "",
                    ".\n");
  }
  return text;
}

}  // namespace

TextLines CandidateCaption(const Candidate& candidate, Rules rules) {
  const MainLine& line = candidate.line;
  TextLines caption = {ToFen(candidate.position), MeasuresText(candidate, rules)};
  if (!candidate.themes.empty()) {
    caption.push_back("Themes: " + absl::StrJoin(ThemeNames(candidate.themes), ", "));
  }
  if (!line.moves.empty()) {
    caption.push_back(MarkedLineText(candidate.position, line.moves));
    for (std::string& play : OtherPlayText(candidate)) caption.push_back(std::move(play));
    if (candidate.ending) caption.push_back("The point: " + PointText(candidate));
  } else if (line.key == Standing::kUndecided) {
    caption.emplace_back("Undecided whether the key is unique");
  } else {
    caption.emplace_back("Cooked:");
    for (const Move& cook : candidate.cooks) {
      absl::StrAppend(&caption.back(), " ", MoveNumber(candidate.position),
                      ToSan(candidate.position, cook));
    }
  }
  return caption;
}

std::string FamilyText(const MiningResult& result, const Listing& listing, const Novelty& novelty) {
  const Family& family = result.request.family;
  std::string heading = absl::StrCat("Family: ", FamilyArguments(family), "\n");
  if (const std::optional<Tolerance>& tolerance = result.request.tolerance) {
    absl::StrAppend(&heading, "Tolerated: ", ToleranceText(*tolerance), "\n");
  }
  if (result.counts.Positions() == 0) {
    return heading + "The family is empty: no legal position meets the constraints.\n";
  }
  std::string text = absl::StrCat(
      heading, ColorName(family.to_move), " to move. Rules: ", RulesName(result.rules), ". ",
      CountingText(family, {}), "\n\n", OutcomesText(result.counts, result.rules), "\n");
  if (const std::vector<std::string> open = OpenText(result); !open.empty())
    absl::StrAppend(&text, Paragraph(Wrapped(absl::StrJoin(open, " "), kPageWidth)), "\n");
  if (!result.counts.Depths(Outcome::kWin).empty()) {
    absl::StrAppend(&text, "Depths of the wins\n",
                    HistogramText(result.counts.Depths(Outcome::kWin),
                                  MetricLabel(Metric::kDtz, result.rules), Outcome::kWin),
                    "\n");
  }
  if (result.counts.Count(OutcomeOf(result.request.goal)) > 0)
    absl::StrAppend(&text, FunnelText(result, novelty), "\n");
  return text + (result.candidates.empty() ? NoCandidateText(result)
                                           : CandidatesText(result, listing, novelty));
}

std::string EarlyResultText(const MiningResult& part) {
  const std::string news = absl::StrCat("The quick part of the family is solved: ",
                                        Counted(part.counts.Positions(), "position"));
  if (part.candidates.empty()) return news + ", with no candidate so far.";
  const Candidate& best = part.candidates.front();
  return absl::StrCat(news, ". The best candidate so far:\n",
                      CaptionedDiagram(best.position.board(), CandidateCaption(best, part.rules)));
}

std::string EstimateText(const FamilyEstimate& estimate) {
  const Cost& cost = estimate.cost;

  std::vector<TextLines> rows = {
      {"positions", WithSeparators(estimate.positions), estimate.positions == 0 ? "(empty)" : ""},
      {"slices needed", WithSeparators(cost.slices), Counted(cost.tiles, "tile")},
      {"still to solve", WithSeparators(cost.slices_to_solve),
       Counted(cost.tiles_to_solve, "tile")},
      {estimate.by_bounds ? "memory, at least" : "memory", BytesText(cost.memory_bytes),
       absl::StrCat(estimate.FitsInMemory() ? "fits" : "DOES NOT FIT", " in the ",
                    BytesText(estimate.memory_allowed), " of --memory")},
      {"disk", BytesText(cost.disk_bytes), "roughly"},
      {"time", DurationText(cost.seconds + estimate.ranking_seconds), "roughly"}};
  if (estimate.ranking_seconds > 0) {
    rows.push_back({"of that, ranking", DurationText(estimate.ranking_seconds), "roughly"});
  }
  if (cost.tiles_to_read > 0) {
    rows.insert(rows.begin() + 3,
                {"to read", WithSeparators(cost.tiles_to_read), "tiles of Syzygy files, roughly"});
  }
  const std::string caution = EstimateCaution(estimate);
  return absl::StrCat("Family: ", FamilyArguments(estimate.family), "\n",
                      Paragraph(Columns(rows, "lrl"), 2),
                      caution.empty() ? "" : Paragraph(Wrapped(caution, kPageWidth), 0));
}

}  // namespace miner
