// Chooses the tables to solve in one round of refinement.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "solver/bounds/doubts.h"
#include "solver/bounds/worth_solving.h"

namespace miner {

// A doubt, less its positions.
struct Want {
  KnownSlice* known;
  Claim claim;
  Metric metric;
  std::uint64_t weight;
  bool follows_own_pawn_move;

  [[nodiscard]] static Want Of(const Doubt& doubt) {
    return {doubt.known, doubt.claim, doubt.metric, doubt.weight, doubt.follows_own_pawn_move};
  }
};

// Some of a slice's tables.
class TableSet {
 public:
  [[nodiscard]] bool Has(Claim claim, Metric metric) const {
    return (bits_ & Bit(claim, metric)) != 0;
  }
  void Add(Claim claim, Metric metric) { bits_ |= Bit(claim, metric); }
  void Remove(Claim claim, Metric metric) { bits_ &= ~Bit(claim, metric); }

 private:
  static unsigned Bit(Claim claim, Metric metric) { return 1U << TableNumber(claim, metric); }

  unsigned bits_ = 0;
};

struct Shortlist {
  absl::flat_hash_map<KnownSlice*, TableSet> tables = {};
  std::uint64_t price = 0;
  // What the wanted tables that it lacks would cost, by themselves, if the solver has room for
  // them.
  std::uint64_t price_of_rest = 0;
};

struct ShortlistLimits {
  std::uint64_t allowance;  // It ends once it costs this much,
  std::uint64_t most;       // and never costs more than this.
  std::uint64_t memory_bytes;
  bool is_broad;  // So many positions are asked about that every pawn will queen somewhere.
  bool allows_large;
};

// For doubts that lack a table: those that weigh most for their size, each with as wide a scope as
// can be afforded.
absl::StatusOr<Shortlist> MakeShortlist(BoundStore& store, std::vector<Want> wants,
                                        const ShortlistLimits& limits);

}  // namespace miner
