// How a mate or a stalemate is built: what denies each square to the king, and who takes part.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

#include "chess/play/position.h"

namespace miner {

// A mate or a stalemate.
[[nodiscard]] bool IsFinale(const Position& position);
// Both in one move.
[[nodiscard]] bool CanMate(const Position& position);
[[nodiscard]] bool CanStalemate(const Position& position);

class MatePicture {
 public:
  // In the order in which composers name them. docs/ideas.md defines each.
  enum class Trait : std::uint8_t { kMidBoard, kIdeal, kModel, kPure, kMirror, kPin, kSelfBlock };
  static constexpr std::array kTraits = {Trait::kMidBoard, Trait::kIdeal,  Trait::kModel,
                                         Trait::kPure,     Trait::kMirror, Trait::kPin,
                                         Trait::kSelfBlock};

  // The side to move must be mated or stalemated.
  [[nodiscard]] static MatePicture Of(const Position& position);

  [[nodiscard]] bool Has(Trait trait) const { return traits_[static_cast<std::size_t>(trait)]; }
  void Add(Trait trait) { traits_[static_cast<std::size_t>(trait)] = true; }
  [[nodiscard]] bool Includes(const MatePicture& other) const {
    return (other.traits_ & ~traits_).none();
  }

  bool operator==(const MatePicture&) const = default;

 private:
  std::bitset<kTraits.size()> traits_;
};

[[nodiscard]] constexpr const char* TraitName(MatePicture::Trait trait) {
  constexpr std::array kNames = {"mid-board", "ideal", "model",     "pure",
                                 "mirror",    "pin",   "self-block"};
  return kNames[static_cast<std::size_t>(trait)];
}

// These two take a mate or a stalemate. The mated king's own men on squares that would otherwise
// be flights; a stalemate has none.
[[nodiscard]] Bitboard SelfBlocks(const Position& position);
// The king, and the men that check it, deny it a square, pin, are pinned or stop a pawn.
[[nodiscard]] Bitboard MenTakingPart(const Position& position);

// For a king's square and the eight beside it, the kinds of men that stand there or guard it. It
// is the same wherever on the board the picture stands, and however it is turned.
using Net = std::array<std::uint16_t, 9>;
[[nodiscard]] Net NetAround(const Board& board, Color king);

// The same mate or stalemate, with the king on another square.
[[nodiscard]] bool IsEcho(const Position& a, const Position& b);

}  // namespace miner
