#include "miner/statistics/statistics.h"

#include "miner/statistics/extremes.h"
#include "platform/status.h"
#include "tbb/enumerable_thread_specific.h"

namespace miner {
namespace {

struct StatisticsTally {
  explicit StatisticsTally(std::size_t examples)
      : deepest(ValueCounts::kOutcomes.size(), Extremes(examples)) {}

  void Add(const CensusTile& tile, const std::vector<ValuedTile>& parts) {
    for (const auto& [reason, count] : tile.unreachable) unreachable[reason] += count;
    for (const ValuedTile& part : parts) {
      counts.Add(part.value, tile.Count(part.kings));
      if (part.value.outcome == Outcome::kDraw) continue;
      deepest[ValueCounts::Index(part.value.outcome)].Offer(part.value.depth.count(), tile,
                                                            part.kings);
    }
  }

  void Add(const StatisticsTally& other) {
    counts.Add(other.counts);
    for (const auto& [reason, count] : other.unreachable) unreachable[reason] += count;
    for (std::size_t i = 0; i < deepest.size(); ++i) deepest[i].Merge(other.deepest[i]);
  }

  ValueCounts counts;
  UnreachableCounts unreachable;
  std::vector<Extremes> deepest;
};

absl::StatusOr<SideStatistics> GatherSide(Tablebase& tablebase, const StatisticsRequest& request,
                                          Color to_move, Progress* progress) {
  Family family = request.family;
  family.to_move = to_move;
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(family));
  MINER_RETURN_IF_ERROR(tiles.Solve(tablebase, request.metric));

  StatisticsTally sum(request.examples);
  tbb::enumerable_thread_specific<StatisticsTally> tallies(sum);
  const auto tally = [&](const CensusTile& tile) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(const std::vector<ValuedTile> parts,
                           tablebase.ProbeTile(tile.men, to_move, request.metric));
    tallies.local().Add(tile, parts);
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(TakeCensus(tiles, request.counting, tablebase.rules(), tally, progress));
  for (const StatisticsTally& part : tallies) sum.Add(part);

  SideStatistics side{sum.counts, sum.unreachable, {}};
  for (const Outcome outcome : ValueCounts::kOutcomes) {
    std::vector<Position> positions = sum.deepest[ValueCounts::Index(outcome)].Positions(
        family, request.counting, tablebase.rules());
    if (!positions.empty()) side.deepest[outcome] = std::move(positions);
  }
  return side;
}

}  // namespace

absl::StatusOr<Statistics> GatherStatistics(Tablebase& tablebase, const StatisticsRequest& request,
                                            Progress* progress) {
  Statistics statistics{.request = request, .rules = tablebase.rules()};
  for (const Color color : kColors) {
    MINER_ASSIGN_OR_RETURN(statistics.to_move[color],
                           GatherSide(tablebase, request, color, progress));
  }
  return statistics;
}

}  // namespace miner
