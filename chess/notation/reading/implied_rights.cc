#include "chess/notation/reading/implied_rights.h"

#include <vector>

#include "chess/history/codex.h"
#include "chess/notation/san.h"
#include "platform/status.h"

namespace miner {
namespace {

std::vector<Setup> WithOneMoreRight(const Game& game, Game::Node node) {
  const Setup& start = game.start().setup();
  const Color mover = game.position(node).turn();
  std::vector<Setup> setups;
  for (const int file : {0, 7}) {
    setups.push_back(start);
    setups.back().castling_rooks |= Bitboard::Of(Square::At(file, RelativeRank(mover, 0)));
  }
  if (node != Game::kRoot || start.en_passant) return setups;
  for (const Square skipped : Bitboard::Rank(RelativeRank(mover, 5))) {
    setups.push_back(start);
    setups.back().en_passant = skipped;
  }
  return setups;
}

absl::Status CheckCodexGrants(const Position& stated, const Position& implied) {
  const Position granted = WithCodexRights(implied);
  if (implied.en_passant() != stated.en_passant()) {
    if (granted.en_passant() == implied.en_passant()) return absl::OkStatus();
    return absl::InvalidArgumentError(
        "nothing proves that the last move was the double step; if it was, name the square " +
        implied.en_passant()->Name() + " in the FEN");
  }
  const Bitboard further = implied.castling_rooks() & ~stated.castling_rooks();
  const Bitboard kept = stated.castling_rooks() & WithCodexRights(stated).castling_rooks();
  if (((further | kept) & ~granted.castling_rooks()).Empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      std::string("the position's history shows that the king or the rook has moved") +
      (kept.Any() ? ", if the other right to castle stands" : ""));
}

}  // namespace

std::optional<Position> StartImpliedBy(const Game& game, Game::Node node, std::string_view san,
                                       Language language) {
  const std::vector<Move> path = game.MovesOf(game.PathTo(node));
  for (const Setup& setup : WithOneMoreRight(game, node)) {
    const absl::StatusOr<Position> start = Position::FromSetup(setup);
    if (!start.ok()) continue;
    if (ParseSan(start->AfterLine(path), san, language).ok()) return *start;
  }
  return std::nullopt;
}

absl::StatusOr<Game> WithImpliedStart(const Game& game, const Position& start) {
  MINER_RETURN_IF_ERROR(CheckCodexGrants(game.start(), start));
  Game copy(start);
  copy.notes(Game::kRoot) = game.notes(Game::kRoot);
  for (std::size_t i = 1; i < game.NodeCount(); ++i) {
    const Game::Node node = Game::NodeAt(i);
    copy.notes(copy.AddMove(game.parent(node), game.move(node))) = game.notes(node);
  }
  return copy;
}

}  // namespace miner
