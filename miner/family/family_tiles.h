// Enumerates a family a tile at a time: one placement of the other men, all placements of the
// kings.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "miner/family/family.h"
#include "solver/bounds/purpose.h"
#include "solver/tablebase.h"
#include "solver/tiles/colourings.h"
#include "solver/values/tile_positions.h"

namespace miner {

class FamilyTiles {
 public:
  // Called on many threads at once, in no fixed order. `men` has no kings. An error ends the visit.
  using Visitor = absl::FunctionRef<absl::Status(const Board& men, const Tile& kings)>;

  // Solves nothing. Refuses a contradictory family, and one too large to enumerate.
  static absl::StatusOr<FamilyTiles> Of(const Family& family);

  [[nodiscard]] const Family& family() const { return family_; }
  [[nodiscard]] bool Empty() const { return slices_.empty(); }

  // The slices in which the visited positions lie, those on the same files together.
  [[nodiscard]] std::span<const Slice> slices() const { return slices_; }

  // Those of its bishops.
  [[nodiscard]] Colourings colourings() const { return colourings_; }

  // The part of the family that lies in some of its slices.
  [[nodiscard]] FamilyTiles Part(std::vector<Slice> slices) const;

  // As the tablebase's own, but a refusal names a constraint that would help.
  absl::StatusOr<Cost> Estimate(Tablebase& tablebase, Metric metric) const;
  absl::Status Solve(Tablebase& tablebase, Metric metric) const;

  // Visits every position of the family, except that of several that are mirror images or
  // rotations of each other only one is visited. No tile is empty.
  absl::Status Visit(Visitor visit, Progress* progress = nullptr,
                     std::string_view task = "counting positions") const;

  // Those of one of its slices, on this thread.
  void VisitSlice(const Slice& slice,
                  absl::FunctionRef<void(const Board& men, const Tile& kings)> visit) const;

  // The tile that Visit gives for `men`, and its division by value. No part is empty.
  [[nodiscard]] Tile VisitedKings(const Board& men) const;
  absl::StatusOr<std::vector<ValuedTile>> Values(Tablebase& tablebase, const Board& men,
                                                 Metric metric) const;

  // The placements of the men that Visit goes through, by number. Some numbers stand for none.
  [[nodiscard]] std::uint64_t CountPlacements() const {
    return slices_.size() * placements_per_slice_;
  }
  [[nodiscard]] std::optional<Board> PlacementAt(std::uint64_t index) const {
    return MenAt(slices_[index / placements_per_slice_], index % placements_per_slice_);
  }

  // The number of positions that Visit visits.
  [[nodiscard]] std::uint64_t CountPositions() const;

 private:
  struct PieceGroup {
    Piece piece;
    std::vector<Bitboard> placements;
  };

  explicit FamilyTiles(Family family) : family_(std::move(family)) {}

  // The placement numbered `index` of the pieces among a slice's pawns, if the family allows it.
  [[nodiscard]] std::optional<Board> MenAt(const Slice& slice, std::uint64_t index) const;
  [[nodiscard]] bool HasVisitedPosition(const Slice& slice) const;
  [[nodiscard]] Colourings SampleColourings() const;

  Family family_;
  std::vector<Slice> slices_;
  std::vector<PieceGroup> groups_;
  std::uint64_t placements_per_slice_ = 1;
  Colourings colourings_ = Colourings::Any();
};

// Tells it from every other family.
[[nodiscard]] Purpose PurposeOf(const Family& family);

}  // namespace miner
