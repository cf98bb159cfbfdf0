// White's lone move, for whole tiles. That is the only move to keep the goal; or in a win, of at
// most four that do, the one that is four plies quicker than the others, which may then be
// time-wasters. Promotions of one pawn on one square are one move: the highest that works.
// On bounds the depths must be exact; and the one move that is proved to work counts too, though
// others are open.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>

#include "heuristics/moves/goal.h"
#include "miner/ideas/numbered_tile.h"
#include "miner/ideas/play_source.h"
#include "miner/ideas/tile_move.h"
#include "solver/probing/tile_answer.h"

namespace miner {

// Thread-safe, but for the two functions that say otherwise.
class LoneMoves {
 public:
  LoneMoves(const PlaySource& source, const TileGraph& graph, Goal goal, bool allows_time_wasters)
      : source_(source),
        graph_(graph),
        goal_(goal),
        reads_depths_(NeedsDepths(goal, allows_time_wasters)) {}

  // Only its depth tells a time-waster from a dual, and a draw has none.
  [[nodiscard]] static bool NeedsDepths(Goal goal, bool allows_time_wasters) {
    return allows_time_wasters && goal == Goal::kWin;
  }

  [[nodiscard]] bool AllowRivals() const { return reads_depths_ || source_.IsOnBounds(); }

  // Not thread-safe. Solves what these nodes need, once they are expanded.
  absl::Status Prepare(std::span<const std::uint32_t> nodes);
  // Nor is this. What has been read of the tables serves one phase.
  void Forget() { memos_.clear(); }

  struct Found {
    NumberedTile moves;  // By the number of the TileMove.
    Tile only;           // Where no other move can keep the goal.
  };
  absl::StatusOr<Found> At(std::uint32_t node);

 private:
  struct Depths {
    std::array<std::uint8_t, 4096> plies;  // Of Black's losses, by the kings. They stop at 255.
    Tile open;                             // Where bounds do not give them.
  };
  // Read by the first thread that asks, or by several at once.
  template <typename T>
  class Recalled {
   public:
    ~Recalled() { delete known_.load(); }
    template <typename Read>
    absl::StatusOr<const T*> Get(Read read);

   private:
    std::atomic<const T*> known_ = nullptr;
  };
  struct Memo {
    Recalled<TileAnswer> kept;
    Recalled<Depths> depths;
  };

  absl::StatusOr<Depths> ReadDepths(std::uint32_t node);
  absl::StatusOr<TileAnswer> WhereItWorks(std::uint32_t node, const TileMove& move,
                                          const Tile& kept);
  absl::Status AddQuickest(std::uint32_t node, std::span<const Tile> works, Tile among,
                           NumberedTile& lone);

  const PlaySource& source_;
  const TileGraph& graph_;
  Goal goal_;
  bool reads_depths_;
  std::deque<Memo> memos_;  // By node, with Black to move.
};

// The placements in which White has the goal, and no more.
absl::StatusOr<TileAnswer> KingsWithGoal(Oracle& oracle, Goal goal, const Board& men,
                                         Color to_move);

}  // namespace miner
