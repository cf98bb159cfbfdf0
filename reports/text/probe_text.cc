#include "reports/text/probe_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "reports/text/diagram.h"
#include "reports/text/line.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

std::string MarkOf(const ProbedMove& move) {
  if (move.is_only_move) return "!";
  return move.is_uniquely_optimal ? "'" : "";
}

bool HasRoundedDepths(const ProbedPosition& probed) {
  return std::any_of(probed.moves.begin(), probed.moves.end(),
                     [](const ProbedMove& move) { return move.depths.rounded_dtz.has_value(); });
}

TextLines ProbeCaption(const ProbedPosition& probed) {
  const Position& position = probed.position;
  const Outcome outcome = probed.depths.dtz.outcome;
  TextLines caption = {
      ToFen(position), "",
      absl::StrCat(ColorName(position.turn()), " to move: ", ProbedValueText(probed))};
  if (probed.moves.empty()) caption.emplace_back(position.InCheck() ? "Checkmate." : "Stalemate.");
  if (probed.rules == Rules::kCodex) {
    caption.emplace_back("Rules: the Codex, with no 50-move rule.");
  } else if (probed.rules != Rules::kFiftyMove) {
    caption.push_back(absl::StrCat("Rules: ", RulesName(probed.rules), "."));
  } else {
    caption.push_back(absl::StrCat(
        "Rules: fifty-move, with ",
        Counted(static_cast<std::uint64_t>(position.halfmove_clock()), "ply", "plies"),
        " on the clock", OrdinaryResult(outcome) != outcome ? ", so the game is a draw." : "."));
  }
  return caption;
}

TextLines MoveTable(const ProbedPosition& probed) {
  std::vector<TextLines> rows = {{"Move", "Result"}};
  if (probed.has_exact_depths)
    rows.front().push_back(MetricLabel(Metric::kDtz, probed.rules) + " in plies");
  if (HasRoundedDepths(probed)) rows.front().emplace_back("Syzygy DTZ");
  if (probed.depths.dtm) rows.front().emplace_back("DTM in plies");
  for (const ProbedMove& move : probed.moves) {
    const Value dtz = move.depths.dtz;
    TextLines row = {ToSan(probed.position, move.move) + MarkOf(move),
                     OutcomeName(dtz.outcome, probed.rules)};
    if (move.depths.rounded_dtz) row.push_back(absl::StrCat(move.depths.rounded_dtz->number()));
    if (probed.has_exact_depths && dtz.outcome != Outcome::kDraw) {
      row.push_back(absl::StrCat(dtz.depth.count()));
      if (move.depths.dtm) row.push_back(absl::StrCat(move.depths.dtm->depth.count()));
    }
    rows.push_back(std::move(row));
  }
  return Columns(rows, "llrr");
}

}  // namespace

Outcome OrdinaryResult(Outcome outcome) {
  return outcome == Outcome::kWin || outcome == Outcome::kLoss ? outcome : Outcome::kDraw;
}

std::string ProbeCaveat(const ProbedPosition& probed) {
  if (probed.has_exact_depths) {
    return probed.line_is_cut ? "The line stops where the exact DTZ is out of reach." : "";
  }
  return absl::StrCat("The results are from Syzygy files; the exact DTZ is out of reach.",
                      HasRoundedDepths(probed)
                          ? " A Syzygy DTZ may be rounded down by one ply, and is bound by the "
                            "50-move rule: above 100 it is no count of plies."
                          : "");
}

std::string ProbedValueText(const ProbedPosition& probed) {
  const Depths& depths = probed.depths;
  if (!probed.has_exact_depths) {
    const char* result = OutcomeName(depths.dtz.outcome);
    if (!depths.rounded_dtz) return result;
    return absl::StrCat(result, ", Syzygy DTZ ", depths.rounded_dtz->number(), " (not exact)");
  }
  std::string text = ValueText(depths.dtz, Metric::kDtz, probed.rules);
  if (depths.dtm && depths.dtm->outcome != Outcome::kDraw) {
    absl::StrAppend(&text, ", DTM ", DepthText(*depths.dtm));
  }
  return text;
}

std::string ProbeText(const ProbedPosition& probed) {
  std::string text = CaptionedDiagram(probed.position.board(), ProbeCaption(probed));
  if (probed.moves.empty()) return text;
  absl::StrAppend(&text, "\n", Paragraph(MoveTable(probed), 2));
  if (!probed.line.empty()) {
    std::vector<MarkedMove> line;
    line.reserve(probed.line.size());
    for (const ProbedMove& move : probed.line) line.push_back({move.move, MarkOf(move)});
    absl::StrAppend(&text, "\nBest play by ",
                    MetricLabel(probed.depths.dtm ? Metric::kDtm : Metric::kDtz, probed.rules),
                    ":\n", Paragraph(Wrapped(LineText(probed.position, line), kPageWidth - 2), 2));
  }
  if (const std::string caveat = ProbeCaveat(probed); !caveat.empty()) {
    absl::StrAppend(&text, "\n", Paragraph(Wrapped(caveat, kPageWidth), 0));
  }
  return absl::StrCat(text, "\n! the only move that keeps the result",
                      probed.has_exact_depths ? "   ' the one best move by depth\n" : "\n");
}

std::string ProvedValueText(const ProvedPosition& proved) {
  const std::optional<Value> value = proved.enclosure.Exact(Metric::kDtz);
  return absl::StrCat(
      ColorName(proved.position.turn()), " to move: ",
      value ? ValueText(*value, Metric::kDtz, proved.rules) : EnclosureText(proved.enclosure));
}

std::string ProvedText(const ProvedPosition& proved) {
  std::vector<TextLines> rows = {{"Move", "Result", "DTZ in plies"}};
  for (const EnclosedMove& move : proved.moves) {
    rows.push_back({ToSan(proved.position, move.move) + (move.is_only_move ? "!" : ""),
                    EnclosureText(move.enclosure)});
    const Value value = move.enclosure.Exact(Metric::kDtz).value_or(Value());
    if (value.outcome != Outcome::kDraw) rows.back().push_back(absl::StrCat(value.depth.count()));
  }
  const std::string caveat =
      absl::StrCat("This is past the tables. What is shown is proved, by bounds that took ",
                   Counted(proved.spent, "tile"),
                   proved.is_over_budget ? "; a larger --budget goes on from there." : ".");
  return absl::StrCat(CaptionedDiagram(proved.position.board(),
                                       {ToFen(proved.position), "", ProvedValueText(proved),
                                        absl::StrCat("Rules: ", RulesName(proved.rules), ".")}),
                      "\n", Paragraph(Columns(rows, "llr"), 2), "\n",
                      Paragraph(Wrapped(caveat, kPageWidth), 0),
                      "\n! the only move that keeps the result\n");
}

}  // namespace miner
