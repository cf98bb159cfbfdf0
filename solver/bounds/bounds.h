// Bounds on the values of positions, from only those slices that a question needs. They are kept on
// disk apart from the exact tables, so that a larger budget goes on from a smaller.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "solver/bounds/purpose.h"
#include "solver/planning/solving_budget.h"
#include "solver/values/knowledge.h"

namespace miner {

// Bounds need a game of three outcomes in which nobody passes.
[[nodiscard]] constexpr bool HasBounds(Rules rules) {
  return !HasLesserOutcomes(rules) && rules != Rules::kNullMove;
}

// Whether some positions are won, and by whom. The functions are called on many threads.
struct Query {
  using TileVisit = absl::FunctionRef<void(const Board& men, Color to_move, const Tile& kings)>;

  std::span<const Slice> slices;
  // Lists those of one of the slices.
  absl::FunctionRef<void(const Slice&, TileVisit)> positions;
  Metric metric = Metric::kResult;           // Or DTZ.
  ByColor<bool> attackers = {{true, true}};  // Whose wins matter.
  std::string_view task = {};                // For reports of progress, if any.
  std::optional<int> most_rounds = std::nullopt;
};

// A round of refinement. A position counts as a doubt for each side that may win it.
struct Spending {
  std::uint64_t doubts = 0;  // At its start. Kept only for a query that names a task.
  std::uint64_t tiles = 0;
};

// One job's handle on the bounds. While nothing is refined or saved, any threads may read. The same
// calls on the same store give the same answers, with any number of threads.
class Bounds {
 public:
  // The tablebase, whose rules must have bounds, must outlive it. Its stored tables are used, and
  // none is added.
  explicit Bounds(const Tablebase& tablebase);
  ~Bounds();

  [[nodiscard]] Rules rules() const;

  // Refining is from now on charged to this purpose.
  // It has the whole budget, on top of whatever the store holds. But work that was once finished
  // for the same purpose and budget spends nothing, for as long as its files are there.
  void ChargeTo(const Purpose& purpose, std::uint64_t budget);

  // The same for one stage of some work that is to end just as it would in an empty store. It sees
  // only exact tables and the bounds of the stages before. Other bounds merely spare it passes, for
  // which it is charged all the same.
  absl::Status BeginStage(const Purpose& purpose, std::uint64_t budget);
  // Spends no more in this stage, and leaves the bounds as its repetition will find them.
  absl::Status EndStage();
  // From now on the stages see all that the store has.
  absl::Status SeeAll();
  // Whether the store has bounds that this stage does not see, of slices that it has asked about.
  [[nodiscard]] bool IsMissingOut() const;
  // Whether a file has turned out to be damaged or gone. What was finished before then counts no
  // longer.
  [[nodiscard]] bool HasLostFiles() const;

  // Whether this work was finished before. If so, the next three say what it spent then.
  [[nodiscard]] bool IsRepeated() const;
  [[nodiscard]] std::uint64_t spent() const;
  [[nodiscard]] std::uint64_t left() const;
  [[nodiscard]] std::vector<Spending> History() const;
  // Whether refining could still add anything.
  [[nodiscard]] bool MayRefine() const;

  // Until the question is settled, or `most_tiles` or the budget would be passed. Each pass over a
  // slice, for one bound on one side's wins, costs half its tiles.
  absl::StatusOr<Settlement> Refine(const Query& query, std::uint64_t most_tiles = kNoLimit);

  // Whether the store of exact tables had its results, when that was first asked.
  [[nodiscard]] bool IsStored(const Slice& slice);

  // These solve nothing. The position may have no right to castle or to capture en passant, and
  // `men` no kings. The parts of a tile are disjoint, and together all its legal placements.
  absl::StatusOr<Knowledge> Look(const Position& position, Metric metric);
  absl::Status VisitTile(const Board& men, Color to_move, Metric metric, Oracle::TileVisit visit);

  // Long refining saves as it goes. What is left is saved here, or failing that when the handle
  // goes; and the work counts as finished, unless it was stopped or has failed.
  absl::Status Save();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace miner
