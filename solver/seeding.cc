#include "solver/seeding.h"

#include "chess/status.h"
#include "solver/exit_values.h"
#include "solver/for_blocks.h"
#include "solver/mobility.h"

namespace miner {
namespace {

class Seeder {
 public:
  Seeder(Attack& attack, BlockSource& below)
      : attack_(attack),
        task_(attack.task),
        attackers_exits_(attack.exits[attack.attacker], task_.rules, task_.metric, attack.grade,
                         below),
        defenders_exits_(attack.exits[attack.defender()], task_.rules, task_.metric, attack.grade,
                         below) {}

  absl::Status SeedBlock(std::size_t block) {
    BlockAgenda& agenda = attack_.agendas[block];
    for (std::size_t tile = block * kBlockTiles; tile < attack_.EndOf(block); ++tile) {
      SeedTile(tile, agenda);
    }
    // What the full grade found at the fifty-move limit is hidden until that ply comes again.
    agenda.known_wins.ForEachAt(kFiftyMoves, [&](std::size_t tile, PackedTile wins) {
      wins.XorInto(attack_.unwon[tile]);
      attack_.unwon_words[tile] |= wins.words.bits();
    });
    MINER_RETURN_IF_ERROR(attackers_exits_.status());
    return defenders_exits_.status();
  }

 private:
  void SeedTile(std::size_t tile, BlockAgenda& agenda) {
    if (const std::optional<Board> men = attack_.index.Men(tile, task_.slice)) {
      const ByColor<Tile> legal = {
          {LegalKings(*men, Color::kWhite), LegalKings(*men, Color::kBlack)}};
      SeedAttacker(tile, *men, legal, agenda);
      SeedDefender(tile, *men, legal, agenda);
    } else {
      attack_.unwon[tile] = attack_.doomed[tile] = attack_.pending[tile] = Tile{};
    }
    attack_.unwon_words[tile] = attack_.unwon[tile].WhiteKings().bits();
    attack_.pending_words[tile] = attack_.pending[tile].WhiteKings().bits();
  }

  void SeedAttacker(std::size_t tile, const Board& men, const ByColor<Tile>& legal,
                    BlockAgenda& agenda) {
    const Color attacker = attack_.attacker;
    Tile& unwon = attack_.unwon[tile];
    unwon = attack_.grade == Grade::kFull ? legal[attacker] : attack_.not_fully_won[tile];
    if (Tile* stalemates = attack_.stalemates[attacker]) {
      const Tile& safe = legal[attack_.defender()];
      stalemates[tile] = WithoutExit(men, attack_.exits[attacker],
                                     WithoutQuietMove(men, attacker, legal[attacker] & safe, safe));
    }

    DepthPlanes depths;
    Tile wins = attackers_exits_.Winning(men, task_.metric == Metric::kDtm ? &depths : nullptr);
    if (attack_.WinsAtOnce()) {
      // Their DTZ of 1 needs no entry in the log.
      unwon -= wins;
      return;
    }
    depths.ForEachDepth(wins &= unwon, [&](int depth, const Tile& kings) {
      agenda.exit_wins.Add(Plies(depth + 1), tile, kings, kings.WhiteKings());
    });
  }

  void SeedDefender(std::size_t tile, const Board& men, const ByColor<Tile>& legal,
                    BlockAgenda& agenda) {
    const Color defender = attack_.defender();
    const Tile& safe = legal[attack_.attacker];
    DepthPlanes depths;
    Tile& pending = attack_.pending[tile];
    pending = legal[defender];
    pending -= defenders_exits_.Saving(men, task_.metric == Metric::kDtm ? &depths : nullptr);
    attack_.doomed[tile] = pending;
    if (attack_.grade == Grade::kLesser) pending -= attack_.fully_lost[tile];

    // Where plies are not counted, the loop finds the mates: they have no move that holds.
    const Tile stuck =
        WithoutQuietMove(men, defender, attack_.CountsPlies() ? pending : pending & safe, safe);
    if (Tile* stalemates = attack_.stalemates[defender]) stalemates[tile] = Tile{};
    if (stuck.Any()) {
      const Tile moveless = WithoutExit(men, attack_.exits[defender], stuck);
      SeedEndsOfGames(tile, moveless - safe, moveless & safe, agenda);
      if (attack_.WinsAtOnce() && attack_.CountsPlies()) {
        LoseAt(Plies(1), tile, stuck - moveless, agenda);
      }
    }
    if (depths.digits() == 0) return;
    depths.ForEachDepth(pending & depths.NonZero(), [&](int depth, const Tile& kings) {
      pending -= kings;
      agenda.releases.Add(Plies(depth + 1), tile, kings, kings.WhiteKings());
    });
  }

  void SeedEndsOfGames(std::size_t tile, Tile losses, const Tile& stalemates, BlockAgenda& agenda) {
    if (task_.rules == Rules::kStalemateWins ||
        (task_.rules == Rules::kStalemateHalf && attack_.grade == Grade::kLesser)) {
      losses |= stalemates;
    } else if (Tile* passes = attack_.stalemates[attack_.defender()]) {
      passes[tile] = stalemates;
    } else {
      attack_.pending[tile] -= stalemates;
      attack_.doomed[tile] -= stalemates;
    }
    LoseAt(Plies(0), tile, losses, agenda);
  }

  void LoseAt(Plies ply, std::size_t tile, const Tile& losses, BlockAgenda& agenda) {
    const Bitboard words = losses.WhiteKings();
    if (words.Empty()) return;
    attack_.pending[tile] -= losses;
    agenda.known_losses.Add(ply, tile, losses, words);
    attack_.log.Add(tile, attack_.defender(), false, ply, losses, words);
  }

  Attack& attack_;
  const SliceTask& task_;
  ExitValues attackers_exits_;
  ExitValues defenders_exits_;
};

}  // namespace

absl::Status Seed(Attack& attack, BlockSource& below) {
  for (WordSets* sets : {&attack.unwon_words, &attack.pending_words, &attack.won_words,
                         &attack.losses[0].words, &attack.losses[1].words}) {
    sets->assign(attack.index.size(), 0);
  }
  return TryBlocks(attack.blocks(), attack.task.threaded, [&](std::size_t first, std::size_t last) {
    Seeder seeder(attack, below);
    for (std::size_t block = first; block < last; ++block) {
      MINER_RETURN_IF_ERROR(seeder.SeedBlock(block));
    }
    return absl::OkStatus();
  });
}

}  // namespace miner
