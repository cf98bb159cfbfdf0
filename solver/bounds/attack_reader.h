// Where an attacker's sure and possible wins differ.
#pragma once

#include "solver/bounds/claim_reader.h"

namespace miner {

// As ClaimReader, it belongs to one thread and reports to `status`.
class AttackReader {
 public:
  AttackReader(BoundStore& store, const Slice& slice, SeenSlice seen, Color attacker, Metric metric,
               absl::Status& status);

  // The legal placements that are surely won by the attacker, and those that may be.
  [[nodiscard]] Tile Sure(const Board& men, Color to_move) { return Won(sure_, men, to_move); }
  [[nodiscard]] Tile Possible(const Board& men, Color to_move) {
    return Won(possible_, men, to_move);
  }
  // Those of which the metric's value is not known.
  [[nodiscard]] Tile Open(const Board& men, Color to_move);

  // A sure win takes at most so long, and a possible one at least. `visit` is given the placements
  // of `kings` that the table of depths has as won, by depth; the others are returned.
  using DepthVisit = absl::FunctionRef<void(Plies, const Tile&)>;
  Tile VisitDepths(Aim aim, const Board& men, Color to_move, const Tile& kings, DepthVisit visit);

  // The same for one position without rights.
  [[nodiscard]] bool IsSure(const Position& position) { return IsWon(sure_, position); }
  [[nodiscard]] bool IsPossible(const Position& position) { return IsWon(possible_, position); }
  [[nodiscard]] std::optional<Plies> DepthAt(Aim aim, const Position& position);

 private:
  Tile Won(ClaimReader& reader, const Board& men, Color to_move) const;
  bool IsWon(ClaimReader& reader, const Position& position) const {
    return reader.IsGained(position) != (position.turn() == attacker_);
  }
  [[nodiscard]] ClaimReader* DepthsOf(Aim aim);

  Color attacker_;
  ClaimReader sure_;
  ClaimReader possible_;
  std::vector<ClaimReader> depths_;  // By aim, under DTZ.
};

}  // namespace miner
