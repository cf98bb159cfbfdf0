#include "miner/mining/pool.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "miner/mining/only_move_runs.h"
#include "platform/status.h"

namespace miner {
namespace {

// The deepest level is taken whole though it is larger than the pool, unless it is larger than
// this.
constexpr std::uint64_t kLargestWholeLevel = 20'000;
constexpr std::uint64_t kLeadersPerDeepWin = 4;
constexpr std::size_t kShortestUsualRun = 3;
constexpr std::size_t kLongestUsualRun = 9;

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

// Most published studies have a short run, among very many positions; so each length takes only a
// part of the room that is left, and the shortest that is still a study takes the rest.
void AddLongestRuns(const std::vector<RunLevel>& levels, std::uint64_t size, Pool& pool) {
  const absl::flat_hash_set<Position> present(pool.positions.begin(), pool.positions.end());
  std::uint64_t room = size - std::min<std::uint64_t>(size, pool.positions.size());
  for (std::size_t run = levels.size(); run-- > 0 && room > 0;) {
    const RunLevel& level = levels[run];
    const std::uint64_t lengths_left = run - std::min<std::size_t>(run, kShortestUsualRun) + 1;
    const std::uint64_t taken =
        std::min<std::uint64_t>(level.sample.size(), (room + lengths_left - 1) / lengths_left /
                                                         (run > kLongestUsualRun ? 2 : 1));
    for (std::uint64_t i = 0; i < taken; ++i) {
      const Position& position = level.sample[i * level.sample.size() / taken];
      if (!present.contains(position)) pool.positions.push_back(position);
    }
    room -= taken;
    if (taken > 0) pool.cut.min_run = static_cast<int>(run);
    if (taken < level.positions) pool.cut.sampled = true;
  }
}

}  // namespace

absl::StatusOr<Pool> ChoosePool(const FamilyTiles& tiles, const Survey& survey, Oracle& oracle,
                                const MiningRequest& request, const MiningContext& context) {
  if (request.min_dtz) return DeepestWins(survey, request, request.pool);
  const std::uint64_t size = request.pool.value_or(kDefaultPool);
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
  MINER_ASSIGN_OR_RETURN(std::vector<RunLevel> levels,
                         FindOnlyMoveRuns(tiles, oracle, OutcomeOf(request.goal), size,
                                          context.memory_bytes, context.progress));
  if (request.max_moves)
    levels.resize(std::min(levels.size(), static_cast<std::size_t>(*request.max_moves)));
  AddLongestRuns(levels, size, pool);
  return pool;
}

}  // namespace miner
