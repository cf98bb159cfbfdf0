// Whether composers' studies gather among a family's deepest wins more often than chance would have
// it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "chess/notation/study.h"
#include "miner/family/family.h"
#include "solver/tablebase.h"

namespace miner {

// A study, by the first position of its main line that is a win of the family.
struct StudyInFamily {
  StudyHeading heading;
  Position position;
  Plies dtz;
  std::uint64_t rank = 0;  // One more than the number of deeper wins.
};

struct Overlap {
  Family family;
  std::uint64_t wins = 0;
  // The deepest wins, in whole DTZ levels: at most as many as were asked for, or the deepest level.
  std::uint64_t top = 0;
  Plies min_dtz = {};
  std::vector<StudyInFamily> studies = {};  // Deepest first, and one for each position.
  std::uint64_t studies_in_top = 0;
  double expected_in_top = 0;
  double p_value = 1;  // The chance of at least so many, if studies were wins drawn at random.
};

// Whether a position of the game's main line is in the family, in some orientation.
[[nodiscard]] bool PassesThrough(const Game& game, const Family& family);

absl::StatusOr<Overlap> MeasureOverlap(Tablebase& tablebase, const Family& family,
                                       std::span<const Game> studies, std::uint64_t top,
                                       Progress* progress = nullptr);

// The chance that `drawn` of `all` things, taken at random, include at least `hits` of `marked`
// ones.
[[nodiscard]] double ChanceOfAtLeast(std::uint64_t hits, std::uint64_t drawn, std::uint64_t marked,
                                     std::uint64_t all);

}  // namespace miner
