// A yes-or-no question about all the placements of a tile, some of which may be open.
#pragma once

#include "absl/status/statusor.h"
#include "solver/oracle.h"

namespace miner {

struct TileAnswer {
  Tile sure;
  Tile possible;  // Takes in the sure ones.

  [[nodiscard]] Tile Open() const { return possible - sure; }
};

// Where the result for the side to move passes the test.
template <typename Test>
absl::StatusOr<TileAnswer> AskOfTile(Oracle& oracle, const Board& men, Color to_move, Test passes) {
  TileAnswer answer{};
  const auto add = [&](const Knowledge& known, const Tile& kings) {
    bool any = passes(known.at_least);
    bool all = any;
    // Only tables know of lesser outcomes, and they leave nothing open.
    for (const Outcome outcome : {Outcome::kDraw, Outcome::kWin}) {
      if (outcome <= known.at_least || outcome > known.at_most) continue;
      any = any || passes(outcome);
      all = all && passes(outcome);
    }
    if (any) answer.possible |= kings;
    if (all) answer.sure |= kings;
  };
  if (absl::Status status = oracle.LookAtTile(men, to_move, Metric::kResult, add); !status.ok())
    return status;
  return answer;
}

}  // namespace miner
