// The one policy of reach: whether tables may be solved, and if not, which refusal applies.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <set>
#include <span>

#include "solver/tablebase.h"
#include "solver/values/refusal.h"

namespace miner {

inline constexpr std::uint64_t kDefaultSolvingBudget = kFiveMenTiles;
inline constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();

// Nobody expects a question about one position to run for hours. Tiles, not seconds, so that every
// machine draws the line alike; all endings of five men are well within it.
inline constexpr std::uint64_t kMostTilesUnasked = 20'000'000;

struct ReachLimits {
  std::uint64_t tiles = kNoLimit;
  std::uint64_t memory_bytes = kNoLimit;
  std::filesystem::path data_dir = {};  // If given, its disk must have room.
  bool may_page = false;  // Whether planes that do not fit the memory may lie on that disk.
};

// Every decision on reach ends here: over budget, too little memory or a full disk, in that order.
// What is beyond the solver has no cost, and is refused by its plan.
[[nodiscard]] absl::Status CheckReach(const Cost& cost, const ReachLimits& limits);

// What the store lacks for the DTZ of a slice and for its moves.
struct Quote {
  Cost cost = {};
  absl::Status obstacle = {};  // A refusal that no budget would lift.

  // Whether somebody who waits at a board has it soon enough not to be asked first.
  [[nodiscard]] bool IsAtHand() const;
};

// Solves nothing.
absl::StatusOr<Quote> QuoteFor(Tablebase& tablebase, const Slice& slice);

// Bounds the solving that one study may cause. It counts tiles whether or not the store has them,
// so that a study gets the same verdict on every machine and on every run with the same Syzygy
// files.
class SolvingBudget {
 public:
  SolvingBudget(Tablebase& tablebase, std::uint64_t tiles) : tablebase_(tablebase), limit_(tiles) {}

  [[nodiscard]] std::uint64_t limit() const { return limit_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }

  // From now on a table of four pieces is over budget, however few its tiles. Each takes minutes.
  void SpareLargestTables() { spares_largest_ = true; }
  // And a slice of over five men gets only a small part of the budget.
  void SpareSlowTables() { spares_slow_ = true; }

  // Admits the slices and spends their price, or gives the Refusal: beyond the solver, over the
  // limit or `lower_limit` with the price in `needed`, or too little memory for what is not stored.
  absl::Status Require(std::span<const Slice> slices, std::uint64_t lower_limit = kNoLimit);

  // The same for a caller who has no use for the cause.
  absl::StatusOr<bool> Admit(std::span<const Slice> slices, std::uint64_t lower_limit = kNoLimit);

  // The budget that these slices need together with those admitted so far, with all below them.
  // Nothing if they are beyond the solver.
  absl::StatusOr<std::optional<std::uint64_t>> Price(std::span<const Slice> slices);

  // The same for one slice, as if nothing had been admitted.
  absl::StatusOr<std::optional<std::uint64_t>> PriceAlone(const Slice& slice);

  // Whether the slice is so small that a remark may solve it again, in DTM or under other rules.
  // Syzygy files are no help with either.
  absl::StatusOr<bool> AllowsRemark(const Slice& slice);

 private:
  absl::StatusOr<Cost> CostWithAdmitted(std::span<const Slice> slices);

  Tablebase& tablebase_;
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  bool spares_largest_ = false;
  bool spares_slow_ = false;
  std::set<Slice> admitted_;
};

}  // namespace miner
