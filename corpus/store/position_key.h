// One number for a position, its mirror images, its rotations if it has no pawns, and all of these
// with colours reversed. Castling and en-passant rights play no part. Keys are stored: changing
// them takes a new version of the corpus.
#pragma once

#include <cstdint>

#include "chess/play/position.h"

namespace miner {

enum class PositionKey : std::uint64_t {};

[[nodiscard]] PositionKey KeyOf(const Board& board, Color turn);
[[nodiscard]] inline PositionKey KeyOf(const Position& position) {
  return KeyOf(position.board(), position.turn());
}

// Spreads every bit of a number over all 64, reversibly.
[[nodiscard]] constexpr std::uint64_t Scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

}  // namespace miner
