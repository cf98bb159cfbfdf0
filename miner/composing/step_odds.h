// How often steps of each kind have held so far in one search. Most take-backs fail, and the
// engine's time goes furthest on the kinds that do not.
#pragma once

#include <compare>
#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "chess/play/move.h"
#include "chess/play/position.h"

namespace miner {

// Both are zero for a cure.
struct StepKind {
  std::uint16_t broad = 0;  // The mover, whether he takes, and the material that other moves keep.
  std::uint16_t fine = 0;   // That, and the checks, the sacrifice and the number of other moves.

  auto operator<=>(const StepKind&) const = default;
};
[[nodiscard]] StepKind KindOfStep(const Position& before, const Move& move);

class StepOdds {
 public:
  void Note(StepKind kind, bool holds);
  // As a logarithm. A fine kind starts from its broad one's record, and that from the benefit of
  // the doubt.
  [[nodiscard]] double ChanceOf(StepKind kind) const;

 private:
  struct Record {
    int tried = 0;
    int held = 0;
  };
  absl::flat_hash_map<std::uint16_t, Record> broad_;
  absl::flat_hash_map<std::uint16_t, Record> fine_;
};

}  // namespace miner
