// The test for duals in a draw: whether White still holds with the forbidden positions lost.
//
// White's ways of holding a draw are endless, but the positions from which Black can drive him into
// a given few are not. So the search runs backwards from the forbidden positions, and gathers those
// where Black has a move into what is gathered, or White no drawing move that stays out of it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "chess/history/retro_moves.h"
#include "heuristics/moves/junctions.h"
#include "solver/values/slice.h"

namespace miner {

class ForcedReturns {
 public:
  ForcedReturns(Oracle& oracle, const ForbiddenPositions& forbidden)
      : oracle_(oracle), forbidden_(forbidden) {}

  // For a state that White holds, at or after the start. Nothing if the meter runs out. After an
  // error the search has lost track, and must not be asked again.
  absl::StatusOr<std::optional<bool>> MustReturn(const RouteState& state, Meter& meter);

  // Where Black can force a forbidden position: his move, or the one by which White delays most.
  [[nodiscard]] std::optional<Move> ChoiceAt(const RouteState& state) const;

 private:
  absl::Status GatherForbidden();
  absl::Status GatherBefore(const RouteState& state);
  absl::Status Consider(const RouteState& state, const Move& move);
  [[nodiscard]] bool MayArise(const Position& position);

  Oracle& oracle_;
  const ForbiddenPositions& forbidden_;
  absl::flat_hash_map<RouteState, std::optional<Move>> gathered_;
  std::vector<RouteState> order_;  // The same, nearest first.
  std::size_t looked_before_ = 0;  // So many of them have had their last moves tried.
  absl::flat_hash_map<Slice, bool> may_arise_;
};

}  // namespace miner
