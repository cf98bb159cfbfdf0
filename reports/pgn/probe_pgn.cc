#include "reports/pgn/probe_pgn.h"

#include "absl/strings/str_cat.h"
#include "chess/notation/pgn_writer.h"
#include "reports/text/numbers.h"
#include "reports/text/probe_text.h"

namespace miner {
namespace {

const char* ResultTag(const Position& position, std::optional<Outcome> result) {
  if (!result) return "*";
  if (result == Outcome::kDraw) return "1/2-1/2";
  return (result == Outcome::kWin) == (position.turn() == Color::kWhite) ? "1-0" : "0-1";
}

}  // namespace

std::string ProvedPgn(const ProvedPosition& proved) {
  Game game(proved.position);
  game.SetTag("Event", "Proved by bounds");
  game.SetTag("Result", ResultTag(proved.position, proved.enclosure.outcome()));
  game.notes(Game::kRoot)
      .AddComment(absl::StrCat(ProvedValueText(proved), ". Rules: ", RulesName(proved.rules), "."));
  for (const EnclosedMove& move : proved.moves) {
    Notes& notes = game.notes(game.AddMove(Game::kRoot, move.move));
    if (move.is_only_move) notes.Add(Nag::kGood);
    notes.AddComment(EnclosureText(move.enclosure));
  }
  return ToPgn(game);
}

std::string ProbePgn(const ProbedPosition& probed) {
  Game game(probed.position);
  game.SetTag("Event", "Best play");
  game.SetTag("Result", ResultTag(probed.position, OrdinaryResult(probed.depths.dtz.outcome)));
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
  if (const std::string caveat = ProbeCaveat(probed); !caveat.empty())
    game.notes(node).AddComment(caveat);
  return ToPgn(game);
}

}  // namespace miner
