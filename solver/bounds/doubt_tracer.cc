#include "solver/bounds/doubt_tracer.h"

#include <algorithm>

#include "platform/status.h"
#include "solver/bounds/carrying.h"
#include "solver/bounds/pass.h"

namespace miner {
namespace {

void NoteBelowLarge(Doubt& doubt, DoubtTrace& found) {
  const Slice& slice = doubt.known->slice();
  const TileIndex& index = TileIndex::For(slice.material);
  std::vector<OpenTile>& tiles = found.below_large[doubt.claim.attacker()][slice];
  doubt.ForEachTile([&](std::size_t tile, Color to_move, const Tile& kings) {
    tiles.push_back({kings, index.Men(tile, slice).value(), to_move});
  });
}

}  // namespace

DoubtTracer::DoubtTracer(BoundStore& store, SliceWorkers& workers, const Query& query)
    : store_(store), workers_(workers), query_(query), seen_(query.slices.size()) {
  std::uint64_t tiles = 1;
  for (std::size_t number = 0; number < query.slices.size(); ++number) {
    const Slice& slice = query.slices[number];
    if (TileIndex::PieceCount(slice.material) > kManyPieces) {
      is_beyond_solver_ = true;
      continue;
    }
    seen_[number] = store.Find(slice);
    if (IsLarge(slice)) {
      Colourings asked;
      query.positions(slice, [&asked](const Board& men, Color /*to_move*/, const Tile& /*kings*/) {
        asked = asked | Colourings::Of(men);
      });
      seen_[number].known->Need(asked.Stored(slice.material, seen_[number].orientation));
    }
    own_price_ += PriceOfPass(store, *seen_[number].known);
    tiles += TileIndex::TileCount(slice.material);
    for (const Color attacker : kColors) {
      if (query.attackers[attacker])
        roots_.push_back(2 * number + static_cast<std::size_t>(attacker));
    }
  }
  // As much as leaves room for all the positions that so many tiles can hold.
  weight_of_position_ += (std::uint64_t{1} << 48) / tiles;
}

absl::StatusOr<DoubtTrace> DoubtTracer::Trace(std::uint64_t most_tiles, std::uint64_t& spent) {
  DoubtStack doubts;
  for (const std::size_t root : roots_) {
    const SeenSlice seen = seen_[root / 2];
    const Claim sure = Claim::SureWins(seen.orientation(kColors[root % 2]));
    doubts.About(*seen.known, sure, query_.metric).roots.push_back(root);
    if (query_.metric == Metric::kResult)
      doubts.About(*seen.known, sure.Contrary(), query_.metric).roots.push_back(root);
  }
  DoubtTrace found;
  std::vector<std::size_t> open_roots;
  for (DoubtStack::Layer layer; !(layer = doubts.TakeHighest()).empty();) {
    const std::uint64_t before = found.price;
    MINER_RETURN_IF_ERROR(Descend(layer, doubts, most_tiles, found));
    spent += found.price - before;
    for (const auto& [key, doubt] : layer)
      open_roots.insert(open_roots.end(), doubt.roots.begin(), doubt.roots.end());
  }
  std::sort(open_roots.begin(), open_roots.end());
  roots_.assign(open_roots.begin(), std::unique(open_roots.begin(), open_roots.end()));
  return found;
}

absl::Status DoubtTracer::Descend(DoubtStack::Layer& layer, DoubtStack& below,
                                  std::uint64_t most_tiles, DoubtTrace& found) {
  absl::erase_if(layer, [](const auto& entry) {
    return entry.second.known->IsSettled(entry.second.claim.attacker(), entry.second.metric);
  });
  for (auto& [key, doubt] : layer) doubt.known->Need(Colourings::FromBits(doubt.colourings));
  std::vector<Doubt*> doubts;
  std::vector<const KnownSlice*> slices;
  std::uint64_t price = found.price;
  for (auto& [key, doubt] : layer) {
    if (doubt.is_below_large) NoteBelowLarge(doubt, found);
    if (doubt.roots.empty() && !doubt.HasTables()) continue;
    doubts.push_back(&doubt);
    slices.push_back(doubt.known);
    if (!doubt.HasTables()) continue;
    // Of the two doubts about one position, only one has it.
    price += PriceOfPass(store_, *doubt.known) /
             (doubt.weight == 0 && query_.metric == Metric::kResult ? 2 : 1);
  }
  found.is_cut_short = found.is_cut_short || price > most_tiles / 2;
  std::atomic<std::uint64_t> own_doubts = 0;
  MINER_RETURN_IF_ERROR(
      workers_.Run(slices, [&](ThreadSpace& space, std::size_t number) -> absl::Status {
        Doubt& doubt = *doubts[number];
        MINER_ASSIGN_OR_RETURN(const std::uint64_t count, AddOwnPositions(doubt));
        own_doubts += count;
        if (doubt.weight == 0 || !doubt.HasTables() || found.is_cut_short) return absl::OkStatus();
        return Carry(space, doubt, below);
      }));
  found.doubts += own_doubts;
  for (const auto& [key, doubt] : layer) {
    if (doubt.weight == 0 || found.is_cut_short) continue;
    (doubt.HasTables() ? found.carried : found.lacking).push_back(Want::Of(doubt));
    if (!doubt.HasTables()) continue;
    found.price += PriceOfPass(store_, *doubt.known);
    if (IsLarge(doubt.known->slice())) found.large_price += PriceOfPass(store_, *doubt.known);
  }
  return absl::OkStatus();
}

// Those that are open, and gives their number. A root that has none is dropped.
absl::StatusOr<std::uint64_t> DoubtTracer::AddOwnPositions(Doubt& doubt) {
  absl::Status status;
  std::uint64_t count = 0;
  std::erase_if(doubt.roots, [&](std::size_t root) {
    const Slice& slice = query_.slices[root / 2];
    const SeenSlice seen = seen_[root / 2];
    DoubtReader reader(store_, slice, seen, doubt, status);
    const std::uint64_t before = count;
    query_.positions(slice, [&](const Board& men, Color to_move, const Tile& kings) {
      const Tile open = reader.Open(men, to_move) & kings;
      const auto positions = static_cast<std::uint64_t>(open.Count());
      if (positions > 0 && doubt.HasTables()) doubt.Add(seen.orientation, men, to_move, open);
      count += positions;
    });
    return count == before;
  });
  MINER_RETURN_IF_ERROR(status);
  doubt.weight += count * weight_of_position_;
  return count;
}

}  // namespace miner
