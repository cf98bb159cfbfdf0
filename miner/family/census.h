// The ways of counting a family's positions. Published statistics differ mostly in this.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "absl/functional/function_ref.h"
#include "chess/history/reachability.h"
#include "miner/family/family_tiles.h"

namespace miner {

enum class Convention : std::uint8_t {
  kClasses,   // One for each set of mirror images and rotations.
  kFull,      // Every distinct position.
  kTriangle,  // The Black king in a1-d1-d4; with pawns, on the a- to d-files.
};

inline constexpr std::array kAllConventions = {Convention::kClasses, Convention::kFull,
                                               Convention::kTriangle};

[[nodiscard]] constexpr const char* ConventionName(Convention convention) {
  constexpr std::array kNames = {"classes", "full", "triangle"};
  return kNames[static_cast<std::size_t>(convention)];
}

struct Counting {
  Convention convention = Convention::kClasses;
  bool label_like_men = false;  // Exchanging two like men gives another position.
  // Positions with no history this long are left out; a class, if none of its positions has one.
  int reachable_plies = 0;
};

using UnreachableCounts = std::map<Reachability, std::uint64_t>;

// What one placement of the men counts for, together with its images in the family.
struct CensusTile {
  struct Layer {
    Tile kings;
    std::uint64_t weight;
  };

  Board men;
  std::vector<Layer> layers;
  Tile classes;  // One placement for each class that the layers count.
  UnreachableCounts unreachable;

  // How many positions these king placements stand for.
  [[nodiscard]] std::uint64_t Count(const Tile& kings) const;
};

// Visits each class of placements of the men once, on many threads.
absl::Status TakeCensus(const FamilyTiles& tiles, const Counting& counting, Rules rules,
                        absl::FunctionRef<absl::Status(const CensusTile&)> visit,
                        Progress* progress = nullptr);

// The first image of `position` that the census counts, if any.
[[nodiscard]] std::optional<Position> CountedImage(const Family& family, const Counting& counting,
                                                   Rules rules, const Position& position);

}  // namespace miner
