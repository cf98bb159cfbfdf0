// How a mate or a stalemate is built: what denies each square to the king, and who takes part.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

#include "chess/play/position.h"

namespace miner {

class MatePicture {
 public:
  // In the order in which composers name them. docs/ideas.md defines each.
  enum class Trait : std::uint8_t { kMidBoard, kIdeal, kModel, kPure, kMirror, kPin };
  static constexpr std::array kTraits = {Trait::kMidBoard, Trait::kIdeal,  Trait::kModel,
                                         Trait::kPure,     Trait::kMirror, Trait::kPin};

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
  constexpr std::array kNames = {"mid-board", "ideal", "model", "pure", "mirror", "pin"};
  return kNames[static_cast<std::size_t>(trait)];
}

// For a king's square and the eight beside it, the kinds of men that stand there or guard it. It
// is the same wherever on the board the picture stands, and however it is turned.
using Net = std::array<std::uint16_t, 9>;
[[nodiscard]] Net NetAround(const Board& board, Color king);

// The same mate or stalemate, with the king on another square.
[[nodiscard]] bool IsEcho(const Position& a, const Position& b);

}  // namespace miner
