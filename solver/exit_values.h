// What one side's zeroing moves are worth, tile by tile, read from the solved slices below.
#pragma once

#include <span>
#include <vector>

#include "absl/status/status.h"
#include "solver/depth_planes.h"
#include "solver/exits.h"
#include "solver/slice_reader.h"

namespace miner {

// Belongs to one thread. The tiles it returns may include illegal placements.
class ExitValues {
 public:
  // Depths are available under Metric::kDtm.
  ExitValues(std::span<const Exit> exits, Rules rules, Metric metric, Grade grade,
             BlockSource& source);

  // The placements with an exit that wins. Under DTM also the least depth that one leads to.
  [[nodiscard]] Tile Winning(const Board& men, DepthPlanes* least);

  // The placements with an exit that does not lose. Under DTM also, for the others, the greatest
  // depth that an exit leads to, or zero if none loses by just this grade.
  [[nodiscard]] Tile Saving(const Board& men, DepthPlanes* greatest);

  // Once this is an error, everything returned is void.
  [[nodiscard]] const absl::Status& status() const { return status_; }

 private:
  struct Child {
    SliceReader after;
    std::vector<SliceReader> after_en_passant;
  };

  Tile Gather(const Board& men, Plane::Kind kind, DepthPlanes* depths);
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
  Grade grade_;
  absl::Status status_;
};

}  // namespace miner
