#include "miner/mining/pool.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "miner/mining/promise.h"
#include "platform/status.h"

namespace miner {
namespace {

// The deepest level is taken whole though it is larger than the pool, unless it is larger than
// this.
constexpr std::uint64_t kLargestWholeLevel = 20'000;
constexpr std::uint64_t kLeadersPerDeepWin = 12;
// Of the runs of one length, so many are weighed for each place in the pool.
constexpr std::uint64_t kWeighedPerPlace = 50;
constexpr std::uint64_t kMostWeighed = 1'000'000;

absl::StatusOr<Pool> DeepestWins(const Survey& survey, const MiningRequest& request,
                                 std::optional<std::uint64_t> size) {
  const Plies least = std::max(size ? survey.CutFor(*size).value_or(Plies()) : Plies(),
                               Plies(request.min_dtz.value_or(1)));
  std::uint64_t count = survey.CountWinsFrom(least);
  const bool sampled = size && count > std::max(*size, kLargestWholeLevel);
  if (sampled) count = *size;
  if (count > kLargestPool) {
    return absl::ResourceExhaustedError(
        absl::StrCat("⟨min_dtz⟩ ", least.count(), " leaves ", count, " wins, and at most ",
                     kLargestPool, " can be examined; raise ⟨min_dtz⟩, or add ⟨pool⟩"));
  }
  MINER_ASSIGN_OR_RETURN(const std::vector<PlacedTile> wins, survey.WinsFrom(least));
  return Pool{SamplePositions(wins, request.family.to_move, count),
              {.min_dtz = least.count(), .sampled = sampled}};
}

absl::Status AddPromisingRuns(const FamilyTiles& tiles, Oracle& oracle,
                              const MiningRequest& request, const MiningContext& context,
                              Pool& pool) {
  const std::uint64_t size = PoolSizeOf(request);
  const std::uint64_t weighed = std::min({kWeighedPerPlace * size, kMostWeighed,
                                          context.memory_bytes / kLongestRun / sizeof(Position)});
  const auto sample_size = [&](std::size_t run) {
    if (request.max_moves && std::cmp_greater_equal(run, *request.max_moves))
      return std::uint64_t{0};
    return run < kShortestUsualRun ? size : std::max(size, weighed);
  };
  MINER_ASSIGN_OR_RETURN(const OnlyMoveRuns runs,
                         FindOnlyMoveRuns(tiles, oracle, OutcomeOf(request.goal), sample_size,
                                          context.memory_bytes, context.progress));
  const absl::flat_hash_set<Position> present(pool.positions.begin(), pool.positions.end());
  MINER_ASSIGN_OR_RETURN(
      const auto starts,
      Promise(oracle, request.goal, runs).Best(size - present.size(), context.progress));
  if (starts.empty()) return absl::OkStatus();
  for (const Promise::Start& start : starts) {
    if (!present.contains(*start.position)) pool.positions.push_back(*start.position);
  }
  const std::size_t shortest = std::ranges::min(starts, {}, &Promise::Start::run).run;
  std::uint64_t as_long = 0;
  for (const RunLevel& level : std::span(runs.levels).subspan(shortest))
    as_long += level.sample.empty() ? 0 : level.positions;
  pool.cut.min_run = static_cast<int>(shortest);
  pool.cut.sampled = pool.cut.sampled || starts.size() < as_long;
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Pool> ChoosePool(const FamilyTiles& tiles, const Survey& survey, Oracle& oracle,
                                const MiningRequest& request, const MiningContext& context) {
  if (request.min_dtz) return DeepestWins(survey, request, request.pool);
  const std::uint64_t size = PoolSizeOf(request);
  if (request.ranking != Ranking::kSolution) return DeepestWins(survey, request, size);

  // A long manoeuvre may have time-wasters at every move, and so no run of only moves.
  Pool pool;
  const std::uint64_t deep_share = size / kLeadersPerDeepWin;
  const std::optional<Plies> deep_cut = survey.CutFor(deep_share);
  if (request.goal == Goal::kWin && !request.max_moves && deep_cut &&
      survey.CountWinsFrom(*deep_cut) <= deep_share) {
    MINER_ASSIGN_OR_RETURN(pool, DeepestWins(survey, request, deep_share));
  }
  if (survey.counts().Count(OutcomeOf(request.goal)) == 0) return pool;
  MINER_RETURN_IF_ERROR(AddPromisingRuns(tiles, oracle, request, context, pool));
  return pool;
}

}  // namespace miner
