#include "solver/retrograde/losses.h"

#include <algorithm>

#include "solver/kernels/tile_sets.h"
#include "solver/retrograde/listed_losses.h"
#include "solver/retrograde/listing.h"

namespace miner {
namespace {

bool HasLikePieces(const Movers& movers) {
  return std::any_of(movers.begin(), movers.end(), [](const FanSet* set) { return set->overlap; });
}

// The losses of a ply begin as candidates, which each kind of move then narrows down.
class LossFinder {
 public:
  LossFinder(Attack& attack, const Movers& defenders, Plies ply)
      : attack_(attack),
        defenders_(defenders),
        ply_(ply),
        losses_(attack.LossesAt(ply)),
        needs_reflecting_(HasLikePieces(defenders)),
        commits_at_once_(defenders.size() == 1) {}

  void Find(bool tries_all) {
    if (attack_.has_new_wins && !tries_all) {
      for (const FanSet* set : defenders_) {
        MarkOrigins(attack_.SweepOf(*set, defenders_), attack_.won_words, losses_.words);
      }
    }
    attack_.has_new_wins = false;
    const bool has_candidates =
        attack_.AnyBlock([&](std::size_t block) { return ChooseCandidates(block, tries_all); });
    if (has_candidates) {
      for (const FanSet* set : defenders_) DropEscapes(*set);
    }
    attack_.ForEachBlock([&](std::size_t block) { Commit(block); });
    CountLosses(losses_);
  }

 private:
  bool ChooseCandidates(std::size_t block, bool tries_all) {
    std::uint64_t* const marks = losses_.words.data();
    std::uint64_t* const pending_words = attack_.pending_words.data();
    attack_.agendas[block].releases.Take(ply_).ForEach([&](std::size_t tile, PackedTile released) {
      released.XorInto(attack_.pending[tile]);
      pending_words[tile] |= released.words.bits();
      marks[tile] |= released.words.bits();
    });
    const std::size_t first = block * kBlockTiles;
    const std::size_t end = attack_.EndOf(block);
    std::fill(&attack_.won_words[first], attack_.won_words.data() + end, 0);
    std::uint64_t all = 0;
    for (std::size_t tile = first; tile < end; ++tile) {
      const bool is_whole = tries_all || (needs_reflecting_ && attack_.index.HasOwnSymmetry(tile) &&
                                          marks[tile] != 0);
      marks[tile] = is_whole ? pending_words[tile] : marks[tile] & pending_words[tile];
      if (attack_.losable_words != nullptr) marks[tile] &= (*attack_.losable_words)[tile];
      all |= marks[tile];
    }
    return all != 0;
  }

  void DropEscapes(const FanSet& set) {
    const Sweep sweep = attack_.SweepOf(set, defenders_);
    // The first sweep, the king's, makes the candidates; the others work on them in place.
    const Tile* const candidates = sweep.with_king ? attack_.pending : losses_.tiles;
    const Tile* const passes = sweep.with_king ? attack_.stalemates[attack_.defender()] : nullptr;
    const auto drop = [&](std::size_t tile, const Tile& escapes, Bitboard /*words*/) {
      const tbb::spin_mutex::scoped_lock lock =
          attack_.Lock(tile, set.overlap || (commits_at_once_ && attack_.log.IsShared()));
      Tile& kept = losses_.tiles[tile];
      Bitboard words = KeepRest(kept, candidates[tile], escapes, Bitboard(losses_.words[tile]));
      if (passes != nullptr)
        words = KeepRest(kept, kept, passes[tile] & attack_.unwon[tile], words);
      SetShared(losses_.words[tile], words);
      if (commits_at_once_ && words.Any()) CommitTile(tile);
    };
    VisitOrigins(
        sweep, {Lead::kAsked, attack_.unwon, attack_.unwon_words, losses_.words, candidates}, drop);
  }

  void Commit(std::size_t block) {
    const std::size_t first = block * kBlockTiles;
    const std::size_t end = attack_.EndOf(block);
    const std::span words(&losses_.words[first], end - first);
    if (!commits_at_once_) CommitTiles(first, words);
    Calendar& calendar = attack_.agendas[block].known_losses;
    const PackedTiles known = calendar.Take(ply_);
    for (std::size_t tile = first; attack_.IsAtPlyLimit(ply_) && tile < end; ++tile) {
      const Bitboard lost(losses_.words[tile]);
      if (lost.Any()) calendar.Add(ply_, tile, losses_.tiles[tile], lost);
    }
    known.ForEach([&](std::size_t tile, PackedTile kings) {
      Tile all = WholeTile(tile, Symmetry());
      kings.XorInto(all);
      losses_.tiles[tile] = all;
      losses_.words[tile] |= kings.words.bits();
    });
  }

  void CommitTiles(std::size_t first, std::span<const std::uint64_t> words) {
    constexpr std::size_t kLookAhead = 3;
    std::array<std::size_t, kBlockTiles> tiles;
    std::size_t count = 0;
    for (std::size_t offset = 0; offset < words.size(); ++offset) {
      tiles[count] = first + offset;
      count += words[offset] != 0 ? 1U : 0U;
    }
    for (std::size_t next = 0; next < count + kLookAhead; ++next) {
      if (next < count) {
        for (const Tile* plane : {attack_.pending, losses_.tiles}) {
          PrefetchRows(plane[tiles[next]], Bitboard(losses_.words[tiles[next]]));
        }
      }
      if (next >= kLookAhead) CommitTile(tiles[next - kLookAhead]);
    }
  }

  void CommitTile(std::size_t tile) {
    Tile& lost = losses_.tiles[tile];
    if (needs_reflecting_) {
      attack_.index.ForEachOwnSymmetry(tile, [&](Symmetry symmetry) {
        lost = WholeTile(tile, Symmetry()) & WholeTile(tile, symmetry);
        losses_.words[tile] = lost.WhiteKings().bits();
      });
    }
    const Bitboard words(losses_.words[tile]);
    if (words.Empty()) return;
    Tile unused;
    attack_.pending_words[tile] &=
        ~TakeOut(attack_.pending[tile], lost, words, unused).emptied.bits();
    attack_.log.Add(tile, attack_.defender(), false, ply_, lost, words);
  }

  [[nodiscard]] Tile WholeTile(std::size_t tile, Symmetry symmetry) const {
    Tile image;
    TransformRows(losses_.tiles[tile], Bitboard(losses_.words[tile]), symmetry, image);
    return image;
  }

  Attack& attack_;
  const Movers& defenders_;
  Plies ply_;
  PlyLosses& losses_;
  bool needs_reflecting_;
  bool commits_at_once_;  // A lone sweep has the last word, while the tile is still in the cache.
};

}  // namespace

void FindLosses(Attack& attack, const Movers& defenders, Plies ply, bool tries_all) {
  const bool needs_sweep = attack.has_new_wins || tries_all || ply <= attack.last_due;
  if (!needs_sweep && attack.MayList(ply)) return FindLossesByList(attack, defenders, ply);
  UnlistWins(attack);
  if (needs_sweep || attack.has_new_wins) LossFinder(attack, defenders, ply).Find(tries_all);
}

}  // namespace miner
