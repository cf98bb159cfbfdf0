// A study as a row of small numbers, such that like studies have like rows. Rows are stored:
// changing them takes a new version of the corpus.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "chess/play/position.h"
#include "chess/play/symmetry.h"

namespace miner {

// The diagram's features come first (material, places of the men, pawn structure, king geometry),
// then those of the solution's path. All are scaled so that one step of a man counts about 4.
inline constexpr std::size_t kDiagramFeatures = 64;
inline constexpr std::size_t kPathFeatures = 16;
using Features = std::array<std::int8_t, kDiagramFeatures + kPathFeatures>;

// Of the study's image under `symmetry`.
[[nodiscard]] Features FeaturesOf(const Position& start, std::span<const Move> line,
                                  Symmetry symmetry = {});

}  // namespace miner
