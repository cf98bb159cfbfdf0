#include "solver/retrograde/seeding.h"

#include "platform/status.h"
#include "solver/kernels/tile_sets.h"
#include "solver/retrograde/calendar_file.h"
#include "solver/retrograde/exit_values.h"
#include "solver/tiles/for_blocks.h"
#include "solver/tiles/mobility.h"

namespace miner {
namespace {

class TileSeeder {
 public:
  TileSeeder(Attack& attack, std::size_t tile, const Seeds& seeds)
      : attack_(attack),
        task_(attack.task),
        agenda_(attack.agendas[tile / kBlockTiles]),
        tile_(tile),
        seeds_(seeds) {}

  void SeedAttacker() {
    const ExitSums& exits = seeds_.exits[attack_.attacker];
    const Tile& open = attack_.grade == Grade::kFull ? seeds_.legal[attack_.attacker]
                                                     : attack_.not_fully_won[tile_];
    // A DTZ of 1 needs no entry in the log.
    attack_.unwon_words[tile_] =
        SetDifference(attack_.unwon[tile_], open, attack_.WinsAtOnce() ? exits.winning : kEmptyTile)
            .bits();
    if (attack_.WinsAtOnce()) return;
    exits.least.ForEachDepth(exits.winning & open, [&](int depth, const Tile& kings) {
      agenda_.exit_wins.Add(Plies(depth + 1), tile_, kings, kings.WhiteKings());
    });
  }

  void SeedDefender() {
    const Color defender = attack_.defender();
    const ExitSums& exits = seeds_.exits[defender];
    Tile& pending = attack_.pending[tile_];
    const Bitboard words = SetDifference(pending, seeds_.legal[defender], exits.saving);
    attack_.doomed[tile_] = pending;
    if (Tile* stalemates = attack_.stalemates[defender]) stalemates[tile_] = kEmptyTile;
    // Where plies are not counted, the loop finds the mates: they have no move that holds.
    if (attack_.grade == Grade::kFull && !attack_.CountsPlies() &&
        HasFreePiece(seeds_.men, defender)) {
      attack_.pending_words[tile_] = words.bits();
      return;
    }
    if (attack_.grade == Grade::kLesser) pending -= attack_.fully_lost[tile_];
    SeedStuckPositions();
    if (exits.greatest.digits() > 0) {
      exits.greatest.ForEachDepth(
          pending & exits.greatest.NonZero(), [&](int depth, const Tile& kings) {
            pending -= kings;
            agenda_.releases.Add(Plies(depth + 1), tile_, kings, kings.WhiteKings());
          });
    }
    attack_.pending_words[tile_] = pending.WhiteKings().bits();
  }

 private:
  void SeedStuckPositions() {
    const Color defender = attack_.defender();
    const Tile& safe = seeds_.legal[attack_.attacker];
    const Tile& pending = attack_.pending[tile_];
    const Tile stuck = WithoutQuietMove(seeds_.men, defender,
                                        attack_.CountsPlies() ? pending : pending & safe, safe);
    if (!stuck.Any()) return;
    const Tile moveless = WithoutExit(seeds_.men, attack_.exits[defender], stuck);
    SeedEndsOfGames(moveless - safe, moveless & safe);
    if (attack_.WinsAtOnce() && attack_.CountsPlies()) LoseAt(Plies(1), stuck - moveless);
  }

  void SeedEndsOfGames(Tile losses, const Tile& stalemates) {
    if (task_.rules == Rules::kStalemateWins ||
        (task_.rules == Rules::kStalemateHalf && attack_.grade == Grade::kLesser)) {
      losses |= stalemates;
    } else if (Tile* passes = attack_.stalemates[attack_.defender()]) {
      passes[tile_] = stalemates;
    } else {
      attack_.pending[tile_] -= stalemates;
      attack_.doomed[tile_] -= stalemates;
    }
    LoseAt(Plies(0), losses);
  }

  void LoseAt(Plies ply, const Tile& losses) {
    const Bitboard words = losses.WhiteKings();
    if (words.Empty()) return;
    attack_.pending[tile_] -= losses;
    agenda_.known_losses.Add(ply, tile_, losses, words);
    attack_.log.Add(tile_, attack_.defender(), false, ply, losses, words);
  }

  Attack& attack_;
  const SliceTask& task_;
  BlockAgenda& agenda_;
  std::size_t tile_;
  const Seeds& seeds_;
};

class BlockSeeder {
 public:
  BlockSeeder(ByColor<Attack>& attacks, BlockSource& below)
      : attacks_(attacks),
        exit_values_{
            {ValuesOf(attacks[Color::kWhite], below), ValuesOf(attacks[Color::kBlack], below)}} {}

  absl::Status Seed(std::size_t block) {
    for (std::size_t tile = block * kBlockTiles; tile < attacks_[Color::kWhite].EndOf(block);
         ++tile) {
      SeedBoth(tile);
    }
    for (const Color attacker : kColors) {
      Attack& attack = attacks_[attacker];
      // What the full grade found at the fifty-move limit is hidden until that ply comes again.
      attack.agendas[block].known_wins.ForEachAt(kFiftyMoves,
                                                 [&](std::size_t tile, PackedTile wins) {
                                                   wins.XorInto(attack.unwon[tile]);
                                                   attack.unwon_words[tile] |= wins.words.bits();
                                                 });
      MINER_RETURN_IF_ERROR(exit_values_[attacker].status());
      if (CalendarFile* const file = attack.task.calendar_file)
        MINER_RETURN_IF_ERROR(file->KeepWithinBudget(attack.agendas[block]));
    }
    return absl::OkStatus();
  }

 private:
  static ExitValues ValuesOf(const Attack& attack, BlockSource& below) {
    return {
        attack.exits[attack.attacker], attack.task.rules, attack.task.metric, attack.grade, below,
        attack.task.held_blocks};
  }

  void SeedBoth(std::size_t tile) {
    const std::optional<Board> men =
        attacks_[Color::kWhite].index.Men(tile, attacks_[Color::kWhite].task.slice);
    for (const Color attacker : kColors) PrepareTile(attacks_[attacker], tile, men.has_value());
    if (!men) return;
    seeds_.men = *men;
    for (const Color mover : kColors) {
      seeds_.legal[mover] = LegalKings(*men, mover);
      exit_values_[mover].Sum(*men, seeds_.exits[mover]);
    }
    for (const Color attacker : kColors) SeedTile(attacks_[attacker], tile, seeds_);
  }

  ByColor<Attack>& attacks_;
  ByColor<ExitValues> exit_values_;
  Seeds seeds_;
};

}  // namespace

void PrepareTile(const Attack& attack, std::size_t tile, bool has_men) {
  for (Tile* plane : {attack.unwon, attack.doomed, attack.pending}) {
    if (has_men) PrefetchRows(plane[tile], Bitboard::All());
    if (!has_men) plane[tile] = kEmptyTile;
  }
}

void SeedTile(Attack& attack, std::size_t tile, const Seeds& seeds) {
  TileSeeder seeder(attack, tile, seeds);
  seeder.SeedAttacker();
  seeder.SeedDefender();
}

absl::Status Seed(ByColor<Attack>& attacks, BlockSource& below) {
  const Attack& either = attacks[Color::kWhite];
  return TryBlocks(either.blocks(), either.task.threaded, [&](std::size_t first, std::size_t last) {
    BlockSeeder seeder(attacks, below);
    for (std::size_t block = first; block < last; ++block) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(either.task.progress));
      MINER_RETURN_IF_ERROR(seeder.Seed(block));
    }
    return absl::OkStatus();
  });
}

}  // namespace miner
