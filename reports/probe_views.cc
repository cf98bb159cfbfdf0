#include "reports/probe_views.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "chess/fen.h"
#include "chess/pgn_writer.h"
#include "chess/san.h"
#include "reports/diagram.h"
#include "reports/json.h"
#include "reports/line.h"
#include "reports/numbers.h"

namespace miner {
namespace {

std::string MarkOf(const ProbedMove& move) {
  if (move.is_only_move) return "!";
  return move.is_uniquely_optimal ? "'" : "";
}

// A lesser outcome is no win or loss in the ordinary sense.
Outcome OrdinaryResult(Outcome outcome) {
  return outcome == Outcome::kWin || outcome == Outcome::kLoss ? outcome : Outcome::kDraw;
}

std::string ProbedValueText(const ProbedPosition& probed) {
  const Depths& depths = probed.depths;
  std::string text = ValueText(depths.dtz, Metric::kDtz, probed.rules);
  if (depths.dtm && depths.dtm->outcome != Outcome::kDraw) {
    absl::StrAppend(&text, ", DTM ", DepthText(*depths.dtm));
  }
  return text;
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
  std::vector<TextLines> rows = {
      {"Move", "Result", MetricLabel(Metric::kDtz, probed.rules) + " in plies"}};
  if (probed.depths.dtm) rows.front().emplace_back("DTM in plies");
  for (const ProbedMove& move : probed.moves) {
    const Value dtz = move.depths.dtz;
    TextLines row = {ToSan(probed.position, move.move) + MarkOf(move),
                     OutcomeName(dtz.outcome, probed.rules)};
    if (dtz.outcome != Outcome::kDraw) {
      row.push_back(absl::StrCat(dtz.depth.count()));
      if (move.depths.dtm) row.push_back(absl::StrCat(move.depths.dtm->depth.count()));
    }
    rows.push_back(std::move(row));
  }
  return Columns(rows, "llrr");
}

void AddDepthsJson(const Depths& depths, Rules rules, Json& object) {
  const auto plies = [](Value value) {
    return value.outcome == Outcome::kDraw ? Json() : Json(value.depth.count());
  };
  object["result"] = OutcomeName(OrdinaryResult(depths.dtz.outcome));
  object["outcome"] = OutcomeName(depths.dtz.outcome, rules);
  object["dtz"] = plies(depths.dtz);
  if (depths.dtm) object["dtm"] = plies(*depths.dtm);
}

Json ProbedMoveJson(const Position& position, const ProbedMove& move, Rules rules) {
  Json object = {{"san", ToSan(position, move.move)}};
  AddDepthsJson(move.depths, rules, object);
  object["only_move"] = move.is_only_move;
  object["uniquely_optimal"] = move.is_uniquely_optimal;
  return object;
}

Json ProbedPositionJson(const ProbedPosition& probed) {
  Json object = {{"fen", ToFen(probed.position)}, {"rules", RulesName(probed.rules)}};
  AddDepthsJson(probed.depths, probed.rules, object);
  object["moves"] = Json::array();
  object["line"] = Json::array();
  for (const ProbedMove& move : probed.moves) {
    object["moves"].push_back(ProbedMoveJson(probed.position, move, probed.rules));
  }
  Position position = probed.position;
  for (const ProbedMove& move : probed.line) {
    object["line"].push_back(ProbedMoveJson(position, move, probed.rules));
    position = position.After(move.move);
  }
  return object;
}

}  // namespace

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
  return text + "\n! the only move that keeps the result   ' the one best move by depth\n";
}

std::string ProbePgn(const ProbedPosition& probed) {
  Game game(probed.position);
  const Outcome result = OrdinaryResult(probed.depths.dtz.outcome);
  const bool white_wins = (result == Outcome::kWin) == (probed.position.turn() == Color::kWhite);
  const char* const decisive = white_wins ? "1-0" : "0-1";
  game.SetTag("Event", "Best play");
  game.SetTag("Result", result == Outcome::kDraw ? "1/2-1/2" : decisive);
  game.notes(Game::kRoot)
      .AddComment(absl::StrCat(ColorName(probed.position.turn()), " to move: ",
                               ProbedValueText(probed), ". Rules: ", RulesName(probed.rules), "."));
  Game::Node node = Game::kRoot;
  for (const ProbedMove& move : probed.line) {
    node = game.AddMove(node, move.move);
    if (move.is_only_move) {
      game.notes(node).Add(Nag::kGood);
    } else if (move.is_uniquely_optimal) {
      game.notes(node).AddComment("uniquely optimal");
    }
  }
  return ToPgn(game);
}

std::string ProbeJson(const ProbedPosition& probed) {
  return JsonDocument(ProbedPositionJson(probed));
}

std::string ProbeListJson(std::span<const ProbedPosition> positions,
                          std::span<const std::string> faults) {
  Json list = Json::array();
  for (const ProbedPosition& probed : positions) list.push_back(ProbedPositionJson(probed));
  return JsonDocument(
      {{"positions", list}, {"rejected", std::vector(faults.begin(), faults.end())}});
}

}  // namespace miner
