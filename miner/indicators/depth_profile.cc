#include "miner/indicators/depth_profile.h"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <random>

#include "absl/container/flat_hash_set.h"
#include "heuristics/lines/solution_finder.h"
#include "miner/family/tile_sample.h"
#include "platform/status.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

constexpr std::uint64_t kProfileSeed = 1925;
// The chance that a number is below the floor of its estimate.
constexpr double kRiskOfFloor = 1e-4;

// The least mean at which so many independent hits of a sample are not a fluke.
double LeastMeanFor(std::uint64_t hits) {
  return hits == 0 ? 0 : boost::math::gamma_p_inv(static_cast<double>(hits), kRiskOfFloor);
}

// One placement at random from each stretch of `stride`.
std::vector<Board> SampleMen(const FamilyTiles& tiles, std::uint64_t stride) {
  std::mt19937_64 random(kProfileSeed);  // NOLINT(cert-msc32-c,cert-msc51-cpp): it must repeat.
  std::vector<Board> sample;
  for (std::uint64_t first = 0; first < tiles.CountPlacements(); first += stride) {
    const std::uint64_t index = first + random() % stride;
    if (index >= tiles.CountPlacements()) break;
    if (const std::optional<Board> men = tiles.PlacementAt(index)) sample.push_back(*men);
  }
  return sample;
}

}  // namespace

std::uint64_t DepthProfile::TileDepths::WinsFrom(Plies least) const {
  std::uint64_t count = 0;
  for (const auto& [depth, number] : wins) count += depth >= least ? number : 0;
  return count;
}

absl::StatusOr<DepthProfile> DepthProfile::Take(FamilyTiles tiles, Tablebase& tablebase,
                                                std::uint64_t most_placements) {
  DepthProfile profile(std::move(tiles));
  const FamilyTiles& family = profile.family_;
  MINER_RETURN_IF_ERROR(family.Solve(tablebase, Metric::kDtz));
  profile.stride_ = std::max<std::uint64_t>(
      1, (family.CountPlacements() + most_placements - 1) / most_placements);
  const std::vector<Board> placements = SampleMen(family, profile.stride_);
  profile.tiles_.resize(placements.size());
  MINER_RETURN_IF_ERROR(ForEachInParallel(placements.size(), [&](std::uint64_t i) -> absl::Status {
    TileDepths& tile = profile.tiles_[i];
    tile.men = placements[i];
    if (!family.VisitedKings(tile.men).Any()) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(const auto parts, family.Values(tablebase, tile.men, Metric::kDtz));
    for (const ValuedTile& part : parts) {
      const auto count = static_cast<std::uint32_t>(part.kings.Count());
      tile.positions += count;
      if (part.value.outcome == Outcome::kWin) tile.wins.emplace_back(part.value.depth, count);
    }
    return absl::OkStatus();
  }));
  for (const TileDepths& tile : profile.tiles_) {
    profile.positions_ += tile.positions;
    for (const auto& [depth, count] : tile.wins) profile.wins_[depth.count()] += count;
  }
  std::erase_if(profile.tiles_, [](const TileDepths& tile) { return tile.wins.empty(); });
  profile.tiles_.shrink_to_fit();
  return profile;
}

Count DepthProfile::Scaled(std::uint64_t seen, std::uint64_t added_if_sampled) const {
  return stride_ == 1 ? Count{seen} : Count{(seen + added_if_sampled) * stride_, true};
}

Histogram DepthProfile::Wins() const {
  Histogram wins = wins_;
  for (auto& [depth, count] : wins) count *= stride_;
  return wins;
}

std::uint64_t DepthProfile::SeenFrom(Plies least) const {
  return Total(Histogram(wins_.lower_bound(least.count()), wins_.end()));
}

Count DepthProfile::WinsFrom(Plies least) const { return Scaled(SeenFrom(least), 1); }

// Each tile gives its share of the sample, and only those with a share are probed again.
absl::StatusOr<std::vector<Position>> DepthProfile::SampleWins(Tablebase& tablebase, Plies least,
                                                               std::uint64_t wanted) const {
  const std::uint64_t total = SeenFrom(least);
  wanted = std::min(wanted, total);
  std::vector<Position> sample;
  std::uint64_t passed = 0;
  for (const TileDepths& tile : tiles_) {
    if (sample.size() == wanted) break;
    passed += tile.WinsFrom(least);
    const std::uint64_t share = (passed * wanted + total / 2) / total - sample.size();
    if (share == 0) continue;
    PlacedTile deep{Tile{}, tile.men};
    MINER_ASSIGN_OR_RETURN(const auto parts, family_.Values(tablebase, tile.men, Metric::kDtz));
    for (const ValuedTile& part : parts) {
      if (part.value.outcome == Outcome::kWin && part.value.depth >= least)
        deep.kings |= part.kings;
    }
    const auto drawn = SamplePositions({&deep, 1}, Color::kWhite, share, kProfileSeed + passed);
    sample.insert(sample.end(), drawn.begin(), drawn.end());
  }
  return sample;
}

absl::StatusOr<Filtered> DepthProfile::Filter(Tablebase& tablebase, SolutionFinder& finder,
                                              Plies least, int unique_moves,
                                              std::uint64_t most_positions) const {
  MINER_ASSIGN_OR_RETURN(const auto sample, SampleWins(tablebase, least, most_positions));
  std::vector<MainLine> lines(sample.size());
  MINER_RETURN_IF_ERROR(ForEachInParallel(sample.size(), [&](std::uint64_t i) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(lines[i], finder.Find(sample[i]));
    return absl::OkStatus();
  }));
  const Count all = WinsFrom(least);
  const auto count = [&](auto passes) {
    std::uint64_t hits = 0;
    absl::flat_hash_set<Board> tiles;
    for (std::size_t i = 0; i < sample.size(); ++i) {
      if (lines[i].key == Standing::kCook || !passes(lines[i])) continue;
      ++hits;
      tiles.insert(sample[i].board().WithoutKings());
    }
    if (!all.estimated && all.number == sample.size()) return Count{hits};
    // Where the tiles are a sample too, the positions of one tile are no separate evidence.
    const double mean = LeastMeanFor(stride_ == 1 ? hits : tiles.size());
    const double scale = static_cast<double>(SeenFrom(least) * stride_) /
                         static_cast<double>(std::max<std::size_t>(1, sample.size()));
    return Count{(all.number * (hits + 1) + sample.size()) / (sample.size() + 1), true,
                 std::max(hits, static_cast<std::uint64_t>(mean * scale))};
  };
  return Filtered{count([](const MainLine& /*line*/) { return true; }),
                  count([unique_moves](const MainLine& line) {
                    return line.unique_moves >= unique_moves || line.undecided;
                  })};
}

}  // namespace miner
