#include "solver/retrograde/wins.h"

#include <algorithm>

#include "solver/kernels/tile_sets.h"
#include "solver/retrograde/listed_wins.h"
#include "solver/retrograde/listing.h"

namespace miner {
namespace {

class WinFinder {
 public:
  WinFinder(Attack& attack, Plies ply)
      : attack_(attack), ply_(ply), losses_(attack.LossesAt(Plies(ply.count() - 1))) {}

  void Find(const Movers& attackers) {
    if (ply_ <= attack_.last_due) {
      attack_.has_new_wins =
          attack_.AnyBlock([&](std::size_t block) { return TakeDueWins(block); });
    }
    if (losses_.are_few && attack_.MayList(ply_)) ListLosses(attack_, losses_);
    if (!losses_.any && attack_.MayList(ply_))
      return FindWinsByList(attack_, attackers, losses_.listed, ply_);
    UnlistLosses(attack_, losses_);
    if (!losses_.any) return;
    for (const FanSet* set : attackers) GainBy(attack_.SweepOf(*set, attackers));
    std::fill(losses_.words.begin(), losses_.words.end(), 0);
    losses_.any = losses_.are_few = false;
    attack_.has_new_wins = true;
  }

 private:
  bool TakeDueWins(std::size_t block) {
    BlockAgenda& agenda = attack_.agendas[block];
    const PackedTiles known = agenda.known_wins.Take(ply_);
    known.ForEach([&](std::size_t tile, PackedTile wins) {
      wins.XorInto(attack_.unwon[tile]);
      attack_.won_words[tile] |= wins.words.bits();
    });
    bool found = !known.empty();
    agenda.exit_wins.Take(ply_).ForEach([&](std::size_t tile, PackedTile due) {
      found = Win(tile, due.Unpacked(), due.words) || found;
    });
    return found;
  }

  void GainBy(const Sweep& sweep) {
    const Tile* const passes = sweep.with_king ? attack_.stalemates[attack_.attacker] : nullptr;
    const bool needs_lock =
        sweep.set.overlap || attack_.log.IsShared() || attack_.IsAtPlyLimit(ply_);
    const auto gain = [&](std::size_t tile, const Tile& origins, Bitboard words) {
      const tbb::spin_mutex::scoped_lock lock = attack_.Lock(tile, needs_lock);
      Win(tile, origins, words);
      if (passes != nullptr) {
        Win(tile, passes[tile] & losses_.tiles[tile], Bitboard(losses_.words[tile]));
      }
      if (!sweep.set.overlap) return;
      attack_.index.ForEachOwnSymmetry(tile, [&](Symmetry symmetry) {
        Win(tile, Transformed(origins, symmetry), symmetry(words));
      });
    };
    VisitOrigins(sweep,
                 {Lead::kTargets, losses_.tiles, losses_.words, attack_.unwon_words, attack_.unwon},
                 gain);
  }

  bool Win(std::size_t tile, const Tile& kings, Bitboard words) {
    Tile won;
    // The wins hidden at the fifty-move limit look unwon, but cannot be won again.
    const bool hides_wins = attack_.grade == Grade::kLesser;
    const TakenWords taken =
        hides_wins ? TakeOut(attack_.unwon[tile], kings & attack_.not_fully_won[tile], words, won)
                   : TakeOut(attack_.unwon[tile], kings, words, won);
    if (taken.taken.Empty()) return false;
    SetShared(attack_.unwon_words[tile], Bitboard(attack_.unwon_words[tile]) & ~taken.emptied);
    attack_.won_words[tile] |= taken.taken.bits();
    attack_.log.Add(tile, attack_.attacker, true, ply_, won, taken.taken);
    if (attack_.IsAtPlyLimit(ply_)) {
      attack_.agendas[tile / kBlockTiles].known_wins.Add(ply_, tile, won, taken.taken);
    }
    return true;
  }

  Attack& attack_;
  Plies ply_;
  PlyLosses& losses_;
};

}  // namespace

void FindWins(Attack& attack, const Movers& attackers, Plies ply) {
  WinFinder(attack, ply).Find(attackers);
}

}  // namespace miner
