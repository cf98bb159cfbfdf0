#include "miner/mining/survey.h"

#include <algorithm>
#include <limits>

#include "platform/status.h"
#include "solver/work/parallel.h"
#include "tbb/enumerable_thread_specific.h"

namespace miner {

namespace {

// Among the depths of contenders.
constexpr int kUnknownDepth = std::numeric_limits<int>::max();

std::optional<Plies> CutOf(const Histogram& wins, std::uint64_t most) {
  std::optional<Plies> cut;
  std::uint64_t count = 0;
  for (auto level = wins.rbegin(); level != wins.rend(); ++level) {
    count += level->second;
    if (cut && count > most) break;
    cut = Plies(level->first);
  }
  return cut;
}

std::uint64_t TotalFrom(const Histogram& histogram, Plies least) {
  return Total(Histogram(histogram.lower_bound(least.count()), histogram.end()));
}

}  // namespace

absl::StatusOr<Survey> Survey::Take(const FamilyTiles& tiles, Oracle& oracle, Progress* progress) {
  Survey survey(tiles, oracle);
  struct Share {
    ValueCounts counts;
    Histogram contenders;
    std::uint64_t possible_draws = 0;
    std::deque<DeepestWin> deepest;
  };
  tbb::enumerable_thread_specific<Share> shares;
  const auto tally = [&](const Board& men, const Tile& kings) {
    Share& share = shares.local();
    Plies deepest;
    const auto add = [&](const Knowledge& known, const Tile& part) {
      const auto count = static_cast<std::uint64_t>((part & kings).Count());
      if (count == 0) return;
      if (const std::optional<Value> value = known.Exact(Metric::kDtz)) {
        share.counts.Add(*value, count);
        if (value->outcome == Outcome::kWin) deepest = std::max(deepest, value->depth);
        return;
      }
      known.outcome() ? share.counts.AddWithoutDepth(known.at_least, count)
                      : share.counts.AddOpen(count);
      if (known.Allows(Outcome::kDraw)) share.possible_draws += count;
      if (known.Allows(Outcome::kWin))
        share.contenders[known.most.value_or(Plies(kUnknownDepth)).count()] += count;
    };
    absl::Status status = oracle.LookAtTile(men, tiles.family().to_move, Metric::kDtz, add);
    if (deepest > Plies()) share.deepest.push_back({men, deepest});
    return status;
  };
  MINER_RETURN_IF_ERROR(tiles.Visit(tally, progress));
  survey.deepest_.reserve(shares.size());
  for (Share& share : shares) {
    survey.counts_.Add(share.counts);
    AddHistogram(survey.contenders_, share.contenders);
    survey.possible_draws_ += share.possible_draws;
    survey.deepest_.push_back(std::move(share.deepest));
  }
  return survey;
}

std::optional<Plies> Survey::CutFor(std::uint64_t most) const {
  return CutOf(counts_.Depths(Outcome::kWin), most);
}

Plies Survey::CutOfContenders(std::uint64_t most) const {
  Histogram wins = counts_.Depths(Outcome::kWin);
  AddHistogram(wins, contenders_);
  wins.erase(kUnknownDepth);
  return CutOf(wins, most).value_or(Plies());
}

std::uint64_t Survey::CountContendersFrom(Plies least) const {
  return TotalFrom(contenders_, least);
}

std::uint64_t Survey::CountWinsFrom(Plies least) const {
  return TotalFrom(counts_.Depths(Outcome::kWin), least);
}

absl::StatusOr<std::vector<PlacedTile>> Survey::WinsFrom(Plies least) const {
  std::vector<PlacedTile> wins;
  for (const std::deque<DeepestWin>& list : deepest_) {
    for (const DeepestWin& win : list) {
      if (win.depth >= least) wins.push_back({Tile{}, win.men});
    }
  }
  SortTiles(wins);
  MINER_RETURN_IF_ERROR(ForEachInParallel(wins.size(), [&](std::uint64_t i) -> absl::Status {
    const Tile visited = tiles_->VisitedKings(wins[i].men);
    const auto add = [&](const Knowledge& known, const Tile& part) {
      const Value value = known.Exact(Metric::kDtz).value_or(Value());
      if (value.outcome == Outcome::kWin && value.depth >= least) wins[i].kings |= part & visited;
    };
    return oracle_->LookAtTile(wins[i].men, tiles_->family().to_move, Metric::kDtz, add);
  }));
  return wins;
}

}  // namespace miner
