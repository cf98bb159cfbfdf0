// Reciprocal zugzwangs as John Beasley's files have them: orientation, order, and PGN.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "chess/board/material.h"
#include "chess/play/game.h"

namespace miner {

// Black to move loses. White to move draws or, in a full-point zugzwang, loses too.
struct Zugzwang {
  Position position;  // With White to move.
  bool full_point = false;
  std::string metric = "DTM";  // Published files also use "DTC".
  // By the side to move, in the winner's moves. White has one only in a full-point zugzwang.
  ByColor<std::optional<int>> depth = {};

  // Of a full-point zugzwang, which is one for either side.
  [[nodiscard]] Zugzwang ColorsReversed() const;
  // Such as "DTM 9 with BTM, draw WTM" or "DTM 13 with BTM, 14 WTM".
  [[nodiscard]] std::string Description() const;

  bool operator==(const Zugzwang&) const = default;
};

// The mirror image or rotation that such a file shows.
[[nodiscard]] Position ZugzwangOrientation(const Position& position);

// The squares of the men in the order that decides between two positions of one material: pawns,
// kings, then pieces from the queen down, White's before Black's. Here a8 is 0 and h1 is 63.
using SquareOrder = absl::InlinedVector<std::uint8_t, 8>;
[[nodiscard]] SquareOrder OrderOfMen(const Board& board);
// The men to which such squares belong.
[[nodiscard]] std::vector<Piece> MenInOrder(const Material& material);

// The order of such a file: materials as KPvK, KRvKB, ..., KBPvK, then White's pawns, Black's
// pawns, the White king and the other men, each from a8 to h1.
[[nodiscard]] bool MaterialPrecedes(const Material& a, const Material& b);

// Puts them in that order, each position once.
void SortZugzwangs(std::vector<Zugzwang>& zugzwangs);

// The entries of a file, oriented and in order. A full-point zugzwang is there a second time with
// colours reversed, unless that gives the same position.
[[nodiscard]] std::vector<Zugzwang> ZugzwangEntries(const std::vector<Zugzwang>& zugzwangs);

[[nodiscard]] Game ToGame(const Zugzwang& zugzwang);
// Nothing unless the game's only move is White's pass, and its result a draw or 0-1.
[[nodiscard]] std::optional<Zugzwang> AsZugzwang(const Game& game);

}  // namespace miner
