// A pass solves one claim about a slice, or carries open positions through it. Of a large slice it
// takes only the parts that the job needs, one after another.
#pragma once

#include <span>
#include <vector>

#include "solver/bounds/bound_store.h"
#include "solver/planning/cost_model.h"

namespace miner {

[[nodiscard]] Footprint FootprintOfPass(const Slice& slice, Colourings part, Metric metric,
                                        Rules rules);
[[nodiscard]] Footprint FootprintOfLargest(const Slice& slice, std::span<const Colourings> parts,
                                           Metric metric, Rules rules);

// The least memory of the whole program in which a pass can be made at all.
[[nodiscard]] std::uint64_t LeastMemoryForPass(const Slice& slice, Metric metric, Rules rules);

// Whether bounds can take the slice at all.
[[nodiscard]] bool CanPass(const Slice& slice, Metric metric, Rules rules,
                           std::uint64_t memory_bytes);

[[nodiscard]] std::vector<Colourings> PartsOfPass(const BoundStore& store, const KnownSlice& known);

// What it costs of a budget. A whole solve is two attacks, so a pass is half of its tiles; and any
// slice takes a while to set up.
[[nodiscard]] std::uint64_t PriceOfPass(const Slice& slice, Colourings colourings, Rules rules,
                                        std::uint64_t memory_bytes);
[[nodiscard]] std::uint64_t PriceOfPass(const BoundStore& store, const KnownSlice& known);

}  // namespace miner
