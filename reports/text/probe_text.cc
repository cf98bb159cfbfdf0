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

std::string ResultText(const Knowledge& known, Rules rules) {
  return known.outcome() ? OutcomeName(known.at_least, rules) : KnowledgeText(known);
}

bool HasRoundedDepths(const ProbedPosition& probed) {
  return std::any_of(probed.moves.begin(), probed.moves.end(), [](const ProbedMove& move) {
    return move.evaluation.rounded_dtz.has_value();
  });
}

TextLines ProbeCaption(const ProbedPosition& probed) {
  const Position& position = probed.position;
  const Outcome outcome = probed.evaluation.known.at_least;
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
  if (probed.source != Source::kSyzygy)
    rows.front().push_back(MetricLabel(Metric::kDtz, probed.rules) + " in plies");
  if (HasRoundedDepths(probed)) rows.front().emplace_back("Syzygy DTZ");
  if (probed.evaluation.dtm) rows.front().emplace_back("DTM in plies");
  for (const ProbedMove& move : probed.moves) {
    const auto& [known, dtm, rounded_dtz] = move.evaluation;
    TextLines row = {ToSan(probed.position, move.move) + MarkOf(move),
                     ResultText(known, probed.rules)};
    if (rounded_dtz) row.push_back(absl::StrCat(rounded_dtz->number()));
    if (known.HasDepth() && known.outcome() != Outcome::kDraw) {
      row.push_back(absl::StrCat(known.fewest.count()));
      if (dtm) row.push_back(absl::StrCat(dtm->depth.count()));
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
  if (!probed.remote.empty())
    return absl::StrCat("Results are from the online tablebase at ", probed.remote,
                        ". Its depths count by the 50-move rule, and are left out.");
  if (probed.source == Source::kProofs) {
    return absl::StrCat(
        "This is past the tables. What is shown is proved; its bounds took ",
        Counted(probed.spent, "tile"),
        probed.is_over_budget ? ", and a larger --budget goes on from there." : ".");
  }
  if (probed.source == Source::kTables) {
    return probed.line_is_cut ? "The line stops where the exact DTZ is out of reach." : "";
  }
  return absl::StrCat("The results are from Syzygy files; the exact DTZ is out of reach.",
                      HasRoundedDepths(probed)
                          ? " A Syzygy DTZ may be rounded down by one ply, and is bound by the "
                            "50-move rule: above 100 it is no count of plies."
                          : "");
}

std::string ProbedValueText(const ProbedPosition& probed) {
  const auto& [known, dtm, rounded_dtz] = probed.evaluation;
  const std::optional<Value> dtz = known.Exact(Metric::kDtz);
  std::string text =
      dtz ? ValueText(*dtz, Metric::kDtz, probed.rules) : ResultText(known, probed.rules);
  if (rounded_dtz) absl::StrAppend(&text, ", Syzygy DTZ ", rounded_dtz->number(), " (not exact)");
  if (dtm && dtm->outcome != Outcome::kDraw) absl::StrAppend(&text, ", DTM ", DepthText(*dtm));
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
                    MetricLabel(probed.evaluation.dtm ? Metric::kDtm : Metric::kDtz, probed.rules),
                    ":\n", Paragraph(Wrapped(LineText(probed.position, line), kPageWidth - 2), 2));
  }
  if (const std::string caveat = ProbeCaveat(probed); !caveat.empty()) {
    absl::StrAppend(&text, "\n", Paragraph(Wrapped(caveat, kPageWidth), 0));
  }
  return absl::StrCat(
      text, "\n! the only move that keeps the result",
      probed.source != Source::kSyzygy ? "   ' the one best move by depth\n" : "\n");
}

}  // namespace miner
