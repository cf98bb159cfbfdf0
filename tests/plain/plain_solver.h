// A slow solver that shares no code with the real one, so that each can check the other. It solves
// a placement of the pawns when it first meets it, and keeps everything in memory.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "chess/board/material.h"
#include "solver/probing/move_values.h"
#include "tests/plain/plain_phase.h"

namespace miner {

class PlainSolver final : public Oracle {
 public:
  explicit PlainSolver(Rules rules = Rules::kCodex) : rules_(rules) {}

  // One for the whole test program, so that no ending is solved twice.
  static PlainSolver& Shared(Rules rules = Rules::kCodex);

  [[nodiscard]] Rules rules() const override { return rules_; }

  // Takes at most four men that are no pawns, and no DTM under the fifty-move rule.
  absl::StatusOr<Value> Probe(const Position& position, Metric metric) override;

 private:
  // The White pawns, the Black pawns and the castling rooks.
  using Key = std::tuple<Metric, Material, Bitboard, Bitboard, Bitboard>;

  Rules rules_;
  std::recursive_mutex mutex_;
  std::map<Key, std::unique_ptr<PlainPhase>> phases_;
};

}  // namespace miner
