#include "reports/text/zugzwang_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/piece_list.h"
#include "reports/text/diagram.h"
#include "reports/text/family_text.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

std::string FateText(const Zugzwang& zugzwang, Color to_move) {
  const std::string side = absl::StrCat(ColorName(to_move), " to move ");
  if (to_move == Color::kWhite && !zugzwang.full_point) return side + "draws";
  const std::optional<int> depth = zugzwang.depth[to_move];
  if (!depth) return side + "loses";
  const std::string moves = Counted(static_cast<std::uint64_t>(*depth), "move");
  if (zugzwang.metric == "DTM") return absl::StrCat(side, "is mated in ", moves);
  return absl::StrCat(side, "loses, ", zugzwang.metric, " ", moves);
}

std::string ZugzwangCountsText(const ZugzwangList& list) {
  std::vector<TextLines> rows = {{"material", "half-point", "full-point"}};
  const auto add = [&rows](const std::string& name, const ZugzwangCount& count) {
    rows.push_back({name, WithSeparators(count.half_point), WithSeparators(count.full_point)});
  };
  for (const ZugzwangCount& count : list.counts) add(count.material.Name(), count);
  if (list.counts.size() > 1) add("all", list.Total());
  return Paragraph(Columns(rows, "lrr"), 2);
}

}  // namespace

std::span<const Zugzwang> FirstZugzwangs(const ZugzwangList& list, std::size_t top) {
  return std::span(list.zugzwangs).first(std::min(top, list.zugzwangs.size()));
}

std::string ZugzwangText(const Zugzwang& zugzwang) {
  return FateText(zugzwang, Color::kBlack) + "; " + FateText(zugzwang, Color::kWhite);
}

std::string OpenZugzwangsText(const ZugzwangList& list) {
  if (!list.bounds) return "";
  if (list.bounds->open == 0)
    return "The list is complete. It was found by bounds, which give no depths.";
  return absl::StrCat(
      "The list may not be complete: a budget of ", Counted(list.bounds->budget, "tile"),
      " leaves ", Counted(list.bounds->open, "other position"), " that may be zugzwangs. --budget ",
      2 * list.bounds->budget, " goes on from here. Bounds give no depths.");
}

std::string ZugzwangsText(const ZugzwangList& list, std::size_t top,
                          std::optional<std::size_t> stored) {
  if (list.zugzwangs.empty()) {
    if (list.bounds && list.bounds->open > 0)
      return "No reciprocal zugzwang is proved.\n" + OpenZugzwangsText(list) + "\n";
    return "There is no reciprocal zugzwang in which Black to move loses.\n";
  }
  std::string text = absl::StrCat(
      "Reciprocal zugzwangs: Black to move loses, White to move cannot win. Rules: ",
      RulesName(list.rules), ".\nMirror images, rotations and colour reversals count once.\n\n",
      ZugzwangCountsText(list));
  std::size_t place = 0;
  for (const Zugzwang& zugzwang : FirstZugzwangs(list, top)) {
    const Board& board = zugzwang.position.board();
    absl::StrAppend(&text, "\n",
                    CaptionedDiagram(board, {ToPieceList(board), ToFen(zugzwang.position),
                                             zugzwang.full_point ? "Full point" : "Half point",
                                             ZugzwangText(zugzwang)}));
    if (place == list.studies.size()) continue;
    const Candidate& study = list.studies[place++];
    TextLines caption = CandidateCaption(study, list.rules);
    caption.insert(caption.begin(), "The best study found that leads into it:");
    absl::StrAppend(&text, "\n", CaptionedDiagram(study.position.board(), caption));
  }
  text += '\n';
  if (top < list.zugzwangs.size()) {
    absl::StrAppend(&text, "Shown: ", top, " of ", WithSeparators(list.zugzwangs.size()),
                    ". --top N shows more, and --pgn FILE writes them all.\n");
  }
  if (list.bounds) text += Paragraph(Wrapped(OpenZugzwangsText(list), kPageWidth), 0);
  if (stored)
    absl::StrAppend(&text, "New in the corpus: ", Counted(*stored, "entry", "entries"), ".\n");
  return text;
}

std::string DepthsQuoteText(const DepthsQuote& quote) {
  return absl::StrCat("Their depths (", MetricLabel(quote.depths), ") will take roughly ",
                      DurationText(quote.seconds), " and ", BytesText(quote.disk_bytes),
                      " of disk.");
}

std::string ZugzwangsEstimateText(const ZugzwangsEstimate& estimate) {
  std::vector<TextLines> rows = {{"roughly", "time", "peak disk", "memory", ""}};
  const auto add = [&](const std::string& name, const ZugzwangsEstimate::Part& part) {
    const bool fits = part.memory_bytes <= estimate.memory_allowed;
    rows.push_back(
        {name, DurationText(part.seconds), BytesText(part.peak_disk_bytes),
         BytesText(part.memory_bytes),
         fits ? "" : "DOES NOT FIT in the " + BytesText(estimate.memory_allowed) + " of --memory"});
  };
  add("the list", estimate.list);
  if (estimate.depths) add("then " + MetricLabel(estimate.metric) + ", at most", *estimate.depths);
  const std::string left = absl::StrCat(WithSeparators(estimate.materials_left), " of ",
                                        Counted(estimate.materials, "material"), " are left.\n");
  return (estimate.materials > 1 ? left : "") + Paragraph(Columns(rows, "lrrrl"), 2);
}

}  // namespace miner
