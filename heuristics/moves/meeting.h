// When two lines have come to the same thing: the same position, or the same finale.
#pragma once

#include <utility>

#include "chess/motifs/mate_picture.h"
#include "chess/play/position.h"

namespace miner {

// A mate is known by the men that give it, and a stalemate by the men that cannot move.
class Meeting {
 public:
  explicit Meeting(const Position& position);

  [[nodiscard]] bool is_finale() const { return is_finale_; }
  // Of a finale, just the men by which it is known.
  [[nodiscard]] const Board& men() const { return men_; }

  bool operator==(const Meeting&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const Meeting& meeting) {
    return H::combine(std::move(state), meeting.men_, meeting.turn_);
  }

 private:
  Board men_;
  Color turn_;
  Bitboard castling_rooks_;
  bool allows_en_passant_;
  bool is_finale_;
};

}  // namespace miner
