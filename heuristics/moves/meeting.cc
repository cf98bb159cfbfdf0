#include "heuristics/moves/meeting.h"

#include "chess/play/legal_moves.h"

namespace miner {

bool IsFinale(const Position& position) {
  const Color turn = position.turn();
  const Square king = position.board().King(turn);
  // Nearly every king has a flight, which is much quicker to see than all the moves.
  Board others = position.board();
  others.Clear(king);
  for (const Square flight : KingAttacks(king) & ~others.Occupied()) {
    if (others.Attackers(flight, Opposite(turn)).Empty()) return false;
  }
  return LegalMoves(position).empty();
}

Meeting::Meeting(const Position& position)
    : men_(position.board()),
      turn_(position.turn()),
      castling_rooks_(position.castling_rooks()),
      allows_en_passant_(position.en_passant().has_value()),
      is_finale_(IsFinale(position)) {
  if (!is_finale_) return;
  men_.Clear(~(position.InCheck() ? position.Checkers() : men_.Of(turn_)));
  castling_rooks_ = {};
}

}  // namespace miner
