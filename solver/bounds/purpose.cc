#include "solver/bounds/purpose.h"

#include "chess/notation/fen.h"

namespace miner {

void Purpose::Add(Piece piece) { *this = With(piece.color, piece.role); }

void Purpose::Add(const Move& move) {
  *this = With(move.from.index(), move.to.index(), move.promotion);
}

void Purpose::Add(const Position& position) { Add(ToFen(position)); }

}  // namespace miner
