#include "reports/pgn/probe_pgn.h"

#include "absl/strings/str_cat.h"
#include "chess/notation/pgn_writer.h"
#include "reports/text/numbers.h"
#include "reports/text/probe_text.h"

namespace miner {
namespace {

const char* ResultTag(const Position& position, std::optional<Outcome> result) {
  if (!result) return "*";
  if (OrdinaryResult(*result) == Outcome::kDraw) return "1/2-1/2";
  return (result == Outcome::kWin) == (position.turn() == Color::kWhite) ? "1-0" : "0-1";
}

}  // namespace

std::string ProbePgn(const ProbedPosition& probed) {
  Game game(probed.position);
  game.SetTag("Event", probed.source == Source::kProofs ? "Proved by bounds" : "Best play");
  game.SetTag("Result", ResultTag(probed.position, probed.evaluation.known.outcome()));
  game.notes(Game::kRoot)
      .AddComment(absl::StrCat(ColorName(probed.position.turn()), " to move: ",
                               ProbedValueText(probed), ". Rules: ", RulesName(probed.rules), "."));
  if (probed.source == Source::kProofs) {
    for (const ProbedMove& move : probed.moves) {
      Notes& notes = game.notes(game.AddMove(Game::kRoot, move.move));
      if (move.is_only_move) notes.Add(Nag::kGood);
      notes.AddComment(KnowledgeText(move.evaluation.known));
    }
    return ToPgn(game);
  }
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
