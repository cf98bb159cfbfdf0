// What one side's zeroing moves are worth, tile by tile, read from the solved slices below.
#pragma once

#include <span>
#include <vector>

#include "absl/status/status.h"
#include "solver/tiles/depth_planes.h"
#include "solver/tiles/exits.h"
#include "solver/tiles/slice_reader.h"

namespace miner {

// May include illegal placements. The depths are given under DTM and DTC only.
struct ExitSums {
  Tile winning;       // The placements with an exit that wins,
  DepthPlanes least;  // and the least depth that one leads to.
  Tile saving;        // The placements with an exit that does not lose;
  DepthPlanes
      greatest;  // for the others, the greatest depth of an exit that loses by just this grade.
};

// Belongs to one thread.
class ExitValues {
 public:
  // It holds on to at most so many blocks of each slice below.
  ExitValues(std::span<const Exit> exits, Rules rules, Metric metric, Grade grade,
             BlockSource& source, std::size_t most_held);

  void Sum(const Board& men, ExitSums& sums);

  // Once this is an error, every sum is void.
  [[nodiscard]] const absl::Status& status() const { return status_; }

 private:
  struct Child {
    SliceReader after;
    std::vector<SliceReader> after_en_passant;
    bool has_depths;  // Without, its depths count as zero.
  };

  void Add(const ExitMove& move, const StoredTile& stored, Child& child, Plane::Kind kind,
           Tile& sum, DepthPlanes* depths);
  // For an exit without depths, into a tile that no other needs.
  void AddInPassing(const ExitMove& move, const StoredTile& stored, ExitSums& sums) const;
  std::optional<StoredTile> Find(SliceReader& reader, const Board& men);

  // Reads the depths of this grade and carries each digit back with `restore`.
  template <typename Restore>
  void ReadDepths(const StoredTile& stored, Color to_move, DepthPlanes& depths,
                  Restore restore) const;

  // A plane of the position after a double step, with the captures en passant taken into account.
  Tile WithEnPassant(const ExitMove& move, const StoredTile& stored, Child& child, Plane plane,
                     DepthPlanes* depths);

  std::span<const Exit> exits_;
  std::vector<Child> children_;  // By exit.
  Rules rules_;
  Metric metric_;
  Grade grade_;
  absl::Status status_;
};

}  // namespace miner
