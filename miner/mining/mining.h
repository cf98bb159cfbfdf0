// Mines a family: counts it, takes a pool of its most promising positions, drops those that are no
// studies, and ranks the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "heuristics/moves/tolerance.h"
#include "miner/family/family.h"
#include "miner/family/value_counts.h"
#include "miner/ideas/idea_request.h"
#include "miner/mining/candidate.h"
#include "solver/tablebase.h"

namespace miner {

enum class Ranking : std::uint8_t {
  kOnlyMoves,  // Only moves, then unique moves, then DTZ.
  kDtz,        // DTZ, then only moves, then unique moves.
  kSolution,   // The score of the whole solution, across phases.
};

[[nodiscard]] constexpr const char* RankingName(Ranking ranking) {
  if (ranking == Ranking::kOnlyMoves) return "only-moves";
  return ranking == Ranking::kDtz ? "dtz" : "solution";
}

[[nodiscard]] constexpr Ranking DefaultRanking(Goal goal) {
  return goal == Goal::kDraw ? Ranking::kSolution : Ranking::kOnlyMoves;
}

inline constexpr std::uint64_t kDefaultPool = 1000;
// Where whole solutions are ranked, and no idea is asked for.
inline constexpr std::uint64_t kDefaultPoolOfRuns = 5000;
inline constexpr std::uint64_t kDefaultFamilyBudget = 12'000'000;
inline constexpr std::uint64_t kLargestPool = 2'000'000;

struct MiningRequest {
  Family family;
  Goal goal = Goal::kWin;  // Of the side to move. A draw needs Ranking::kSolution.
  Ranking ranking = Ranking::kOnlyMoves;
  std::optional<int> min_dtz = std::nullopt;
  std::optional<std::uint64_t> pool =
      std::nullopt;  // See PoolSizeOf; but all, if min_dtz is given.
  bool keep_cooked = false;
  bool keep_unreachable = false;
  std::vector<Theme> themes = {};                     // A candidate must show them all.
  std::optional<Tolerance> tolerance = std::nullopt;  // See ToleranceOf.
  // In tiles. With it, positions may be left open; so may they where whole tables are refused.
  std::optional<std::uint64_t> budget = std::nullopt;
  IdeaRequest idea = {};  // It draws the pool.
  std::optional<int> max_moves =
      std::nullopt;  // These three are about a candidate's first main line.
  bool ends_clearly = false;
  bool no_queen_ending = false;
  Grouping grouping = Grouping::kFinale;
  bool best_defence = false;  // In that line each move of Black's is the longest, or nearly so.
};

// Whatever is asked about a whole line is ranked by it.
[[nodiscard]] inline Ranking DefaultRanking(const MiningRequest& request) {
  const bool is_about_lines = request.idea.IsAsked() || request.max_moves || request.ends_clearly ||
                              request.no_queen_ending || request.best_defence;
  return is_about_lines && !request.min_dtz ? Ranking::kSolution : DefaultRanking(request.goal);
}

// The request's own, or else the strict one; but whole solutions are ranked through minor duals.
[[nodiscard]] constexpr Tolerance ToleranceOf(const MiningRequest& request) {
  return request.tolerance.value_or(request.ranking == Ranking::kSolution ? Tolerance()
                                                                          : Tolerance::Strict());
}

[[nodiscard]] constexpr Outcome OutcomeOf(Goal goal) {
  return goal == Goal::kWin ? Outcome::kWin : Outcome::kDraw;
}

[[nodiscard]] inline std::uint64_t PoolSizeOf(const MiningRequest& request) {
  const bool is_of_runs = request.ranking == Ranking::kSolution && !request.idea.IsAsked();
  return request.pool.value_or(is_of_runs ? kDefaultPoolOfRuns : kDefaultPool);
}

// Where the pool was cut off.
struct PoolCut {
  std::optional<int> min_dtz = std::nullopt;  // It holds the wins at least this deep,
  std::optional<int> min_run = std::nullopt;  // and the runs of only moves at least this long;
  bool sampled = false;                       // but if so, only a sample of the last level.
  // What else has drawn positions into it. An idea draws them all; finales only in stored runs.
  enum class DrawnBy : std::uint8_t { kNothing, kFinales, kThemes, kIdea };
  DrawnBy drawn_by = DrawnBy::kNothing;
};

// What became of the pool. Each position is counted under the first reason that applies.
struct Funnel {
  std::uint64_t pool = 0;
  std::uint64_t unreachable = 0;
  std::uint64_t cooked = 0;     // Counted even where they are kept.
  std::uint64_t undecided = 0;  // The test of the key ran out of budget. These are kept.
  std::uint64_t without_theme = 0;
  // The result is another once the Codex allows castling or en passant. Comes before `cooked`.
  std::uint64_t upset_by_rights = 0;
  std::uint64_t unproved = 0;      // Bounds could not show the key to be unique or cooked. Dropped.
  std::uint64_t without_idea = 0;  // The judge finds a dual on the way to it.
  std::uint64_t unwanted = 0;      // For its length, its end, a queen ending or a weak defence.
};

// How a family was solved by bounds.
struct BoundsUse {
  std::optional<std::uint64_t> budget = std::nullopt;  // Without one, nothing is left open.
  std::uint64_t spent = 0;
  std::uint64_t contenders =
      0;  // The positions, open in result or depth, that might be in the pool.
  bool is_beyond_solver = false;  // No budget would settle the open ones.
  // An estimate, from how the last doubling of the work did.
  std::optional<std::uint64_t> open_at_double_budget = std::nullopt;
  // Where play was followed to an idea or a theme: the fraction of its positions at which it had to
  // stop, since they are open or did not fit in memory.
  std::optional<double> unseen_play = std::nullopt;
};

struct MiningResult {
  MiningRequest request;
  Rules rules = Rules::kCodex;
  ValueCounts counts = {};  // Of the whole family, in DTZ.
  PoolCut cut = {};
  Funnel funnel = {};
  std::vector<Candidate> candidates = {};          // All of them, best first.
  std::optional<BoundsUse> bounds = std::nullopt;  // Unless whole tables were solved.
  // The positions of the family that meet the idea's ends, line and needs, if it has any. On
  // bounds, those for which that is proved.
  std::optional<std::uint64_t> matches = std::nullopt;
};

struct MiningContext {
  std::uint64_t memory_bytes = TablebaseOptions().memory_bytes;
  Progress* progress = nullptr;
  // Where much solving is needed and part of the family is cheap, gets that part's result first.
  std::function<void(const MiningResult&)> early_result = nullptr;
};

// Names the option that contradicts another.
absl::Status CheckMiningRequest(const MiningRequest& request);

// The result does not depend on the number of threads.
absl::StatusOr<MiningResult> MineFamily(Tablebase& tablebase, const MiningRequest& request,
                                        const MiningContext& context = {});

struct FamilyEstimate {
  Family family;
  std::uint64_t positions = 0;
  Cost cost = {};
  std::uint64_t memory_allowed = 0;
  double ranking_seconds = 0;  // Roughly, on top of the solving. From EstimateMining only.
  bool by_bounds = false;      // Then the cost is the most that the run may take. Likewise.
  double open_share = 0;       // Of the positions. A rough guess.

  [[nodiscard]] bool FitsInMemory() const { return cost.memory_bytes <= memory_allowed; }
  // If need be, with some of its planes on disk.
  [[nodiscard]] bool CanRun() const { return cost.least_memory_bytes <= memory_allowed; }
};

// Solves nothing.
absl::StatusOr<FamilyEstimate> EstimateFamily(Tablebase& tablebase, const Family& family,
                                              std::uint64_t memory_bytes);
// The same, with the time that it takes to choose the request's pool and examine it.
absl::StatusOr<FamilyEstimate> EstimateMining(Tablebase& tablebase, const MiningRequest& request,
                                              std::uint64_t memory_bytes);

}  // namespace miner
