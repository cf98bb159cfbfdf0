#include "heuristics/moves/meeting.h"

namespace miner {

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
