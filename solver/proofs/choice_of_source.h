// The one policy that says whether a request goes by tables, by Syzygy files or by proofs.
#pragma once

#include <span>

#include "solver/planning/solving_budget.h"

namespace miner {

// The least that a request can do with, from the most demanding on.
enum class Need : std::uint8_t {
  kWholeTables,
  kLaterPhases,  // It reads much of what lies below its slices, but may leave positions open.
  kOwnDepths,    // Of all positions in its slices.
  kOneResult,    // It would like depths and best play too.
};

struct Demand {
  std::span<const Slice> slices;  // Of one material.
  absl::StatusOr<Cost> cost;      // Of their tables, or why those cannot be had.
  std::uint64_t most_tiles = kNoLimit;
  Need need = Need::kWholeTables;
  bool is_of_whole_slices = false;  // Otherwise it is about some positions in them.
  bool has_bishops_fixed = false;   // To some of their colourings.
};

struct SourceChoice {
  Source source = Source::kTables;
  // Why not the tables. If they are the source all the same, there is no other.
  absl::Status obstacle = {};
  // Bounds are likely to give all that tables would, for far less.
  bool has_shortcut = false;
};

// Solves nothing.
absl::StatusOr<SourceChoice> ChooseSource(const Tablebase& tablebase, const Demand& demand);

}  // namespace miner
