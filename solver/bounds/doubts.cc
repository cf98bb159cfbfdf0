#include "solver/bounds/doubts.h"

#include "platform/threads/shards.h"
#include "solver/tiles/tile_index.h"

namespace miner {

void Doubt::Add(Orientation orientation, const Board& men, Color to_move, const Tile& kings) {
  constexpr std::size_t kMostKeptTiles = 200'000;
  if (is_everywhere_) return;
  const Location location = TileIndex::For(known->slice().material).Locate(men, orientation);
  orientation.symmetry = orientation.symmetry.Then(location.symmetry);
  const Tile stored = orientation.Stored(kings);
  const std::size_t key = 2 * location.tile + static_cast<std::size_t>(orientation(to_move));
  const tbb::spin_mutex::scoped_lock lock(mutex_);
  if (is_everywhere_) return;
  const auto [entry, is_new] = places_.try_emplace(static_cast<std::uint32_t>(key),
                                                   static_cast<std::uint32_t>(tiles_.size()));
  if (is_new) {
    tiles_.push_back(stored);
  } else {
    tiles_[entry->second] |= stored;
  }
  if (tiles_.size() <= kMostKeptTiles) return;
  is_everywhere_ = true;
  places_ = {};
  tiles_ = std::vector<Tile>();
}

DoubtReader::DoubtReader(BoundStore& store, const Slice& slice, SeenSlice seen, const Doubt& doubt,
                         absl::Status& status)
    : prover_(seen.orientation(doubt.claim.prover)) {
  const Claim claim = doubt.claim.Turned(seen.orientation);
  if (doubt.metric != Metric::kResult) {
    depths_.emplace(store, slice, seen, claim.attacker(), doubt.metric, status);
    return;
  }
  for (const Claim read : {claim, Claim::LikelyWins(claim.attacker())})
    proved_and_likely_.emplace_back(store, slice, seen, read, status);
}

Tile DoubtReader::Open(const Board& men, Color to_move) {
  if (depths_) return depths_->Open(men, to_move);
  const std::size_t wider = to_move == prover_ ? 0 : 1;
  Tile open = proved_and_likely_[wider].Gained(men, to_move);
  if (open.Any()) open -= proved_and_likely_[1 - wider].Gained(men, to_move);
  return open;
}

std::size_t HeightOf(const Slice& slice) {
  int height = slice.material.MenCount();
  for (const Color color : kColors) {
    for (const Square pawn : slice.pawns[color]) height += 7 - RelativeRank(color, pawn.rank());
  }
  return static_cast<std::size_t>(height);
}

Doubt& DoubtStack::About(KnownSlice& known, Claim claim, Metric metric) {
  const std::size_t height = HeightOf(known.slice());
  Shard& shard = ShardFor(shards_, &known);
  const tbb::spin_mutex::scoped_lock lock(shard.mutex);
  const auto [entry, is_new] =
      shard.layers[height].try_emplace({&known, TableNumber(claim, metric)});
  Doubt& doubt = entry->second;
  if (is_new) std::tie(doubt.known, doubt.claim, doubt.metric) = std::tuple(&known, claim, metric);
  return doubt;
}

DoubtStack::Layer DoubtStack::TakeHighest() {
  std::size_t height = 0;
  for (const Shard& shard : shards_) {
    if (!shard.layers.empty()) height = std::max(height, shard.layers.rbegin()->first);
  }
  Layer highest;
  for (Shard& shard : shards_) {
    if (auto part = shard.layers.extract(height)) highest.merge(part.mapped());
  }
  return highest;
}

}  // namespace miner
