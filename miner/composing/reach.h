// Brings the tables of some positions into reach as far as a budget allows, and tells what is left.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "heuristics/moves/goal.h"
#include "heuristics/moves/tolerance.h"
#include "solver/planning/solving_budget.h"
#include "solver/proofs/prover.h"

namespace miner {

// In tiles, on top of what the given position needs: about twenty pawnless tables of five men.
inline constexpr std::uint64_t kDefaultExploringBudget = 750'000;

struct MissingTable {
  Material material;
  std::uint64_t positions = 0;  // Those that could not be looked at for want of it.
  // About the budget that would add it. Nothing if it is beyond the solver or the memory.
  std::optional<std::uint64_t> budget = std::nullopt;
};

class Reach {
 public:
  // Solves the position's own slice; or if that takes more than `most_own_tiles`, proves its result
  // or refuses. The budget is for the rest, and counts tiles whether or not the store has them, so
  // that results repeat.
  static absl::StatusOr<Reach> Around(Tablebase& tablebase, const Position& position,
                                      const Purpose& search, std::uint64_t budget,
                                      std::uint64_t most_own_tiles = kMostTilesUnasked);

  // What is to be asked about the positions in reach.
  [[nodiscard]] Oracle& oracle() { return prover_ ? static_cast<Oracle&>(*prover_) : tablebase_; }
  [[nodiscard]] bool IsByProofs() const { return prover_ != nullptr; }

  // Solves for these positions, a material at a time: their own first, then the cheapest. Says for
  // each whether it may now be probed.
  absl::StatusOr<std::vector<bool>> Extend(std::span<const Position> positions);

  // The cheapest first.
  [[nodiscard]] std::vector<MissingTable> Missing() const;

 private:
  Reach(Tablebase& tablebase, const Slice& own, std::uint64_t own_tiles, std::uint64_t budget);

  static absl::StatusOr<Reach> ByProofs(Tablebase& tablebase, const Position& position,
                                        const Purpose& search, std::uint64_t budget,
                                        std::uint64_t own_budget, const absl::Status& refusal);
  absl::StatusOr<std::vector<bool>> ExtendProofs(std::span<const Position> positions);

  absl::StatusOr<std::uint64_t> PriceOf(std::span<const Slice> slices);
  absl::StatusOr<std::vector<Slice>> AdmitCheapest(std::span<const Slice> slices);
  // All slices of one material or none; but of the position's own material, as many as fit.
  absl::Status Add(const std::vector<Slice>& slices);

  Tablebase& tablebase_;
  Material own_material_;
  std::uint64_t own_tiles_;
  SolvingBudget budget_;
  std::set<Slice> solved_;
  std::map<Material, std::uint64_t> skipped_;  // Positions.
  std::map<Material, std::uint64_t> wanted_;   // Tiles.
  std::unique_ptr<Prover> prover_;             // Where no table holds the position.
};

// The goal that a position offers White: `wanted` if it is given and is just White's result, else
// a win or a draw. Any other case is an error that tells the result.
absl::StatusOr<Goal> GoalAt(Oracle& oracle, const Position& position, std::optional<Goal> wanted);

// Whether White's result is the goal, and no better.
absl::StatusOr<bool> HasResult(Oracle& oracle, Goal goal, const Position& position);

}  // namespace miner
