// The game in which some positions have a declared result, by solving again with the plain solver
// every phase from which they might be reached.
#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "chess/board/material.h"
#include "tests/plain/plain_phase.h"

namespace miner {

class PlainForbidding final : public Oracle {
 public:
  // `usual` has the values of the other phases.
  PlainForbidding(Oracle& usual, Declared declared)
      : usual_(usual), declared_(std::move(declared)) {}

  [[nodiscard]] Rules rules() const override { return usual_.rules(); }
  absl::StatusOr<Value> Probe(const Position& position, Metric metric) override;

 private:
  // The White pawns, the Black pawns and the castling rooks.
  using Key = std::tuple<Material, Bitboard, Bitboard, Bitboard>;

  Oracle& usual_;
  Declared declared_;
  std::map<Key, std::unique_ptr<PlainPhase>> phases_;
};

// By a generous count: no side has more men later, or a pawn behind all its earlier ones.
[[nodiscard]] bool MightComeBefore(const Board& earlier, const Board& later);

}  // namespace miner
