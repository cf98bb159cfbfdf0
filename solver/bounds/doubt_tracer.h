// Finds out what a query hangs on: it carries the open positions from the query's own slices down
// to those that lack a table.
#pragma once

#include <map>
#include <vector>

#include "solver/bounds/bounds.h"
#include "solver/bounds/shortlist.h"
#include "solver/bounds/slice_workers.h"

namespace miner {

struct OpenTile {
  Tile kings;
  Board men;
  Color to_move;
};

struct DoubtTrace {
  std::uint64_t doubts = 0;        // The query's own open positions, once for each attacker.
  std::vector<Want> lacking = {};  // The doubts that lack a table.
  std::vector<Want> carried = {};  // The others, whose tables may gain from any new one.
  std::uint64_t price = 0;         // Of one pass over those,
  std::uint64_t large_price = 0;   // and over the large ones among them.
  // By attacker, what those lead to in small slices.
  ByColor<std::map<Slice, std::vector<OpenTile>>> below_large = {};
  bool is_cut_short = false;  // By the budget. Only `doubts` is then complete.
};

class DoubtTracer {
 public:
  // The query must outlive it.
  DoubtTracer(BoundStore& store, SliceWorkers& workers, const Query& query);

  // Whether some slice of the query is too large to be looked at.
  [[nodiscard]] bool is_beyond_solver() const { return is_beyond_solver_; }
  [[nodiscard]] std::uint64_t own_price() const { return own_price_; }

  // It stops carrying where less than the price so far would be left of `most_tiles`. What it
  // spends is added to `spent`.
  absl::StatusOr<DoubtTrace> Trace(std::uint64_t most_tiles, std::uint64_t& spent);

 private:
  absl::Status Descend(DoubtStack::Layer& layer, DoubtStack& below, std::uint64_t most_tiles,
                       DoubtTrace& found);
  absl::StatusOr<std::uint64_t> AddOwnPositions(Doubt& doubt);

  BoundStore& store_;
  SliceWorkers& workers_;
  const Query& query_;
  std::vector<SeenSlice> seen_;     // The query's slices.
  std::vector<std::size_t> roots_;  // Those still in doubt: twice the number, and the attacker.
  bool is_beyond_solver_ = false;
  std::uint64_t own_price_ = 0;  // Of one pass over the query's slices.
  std::uint64_t weight_of_position_ = 1;
};

}  // namespace miner
