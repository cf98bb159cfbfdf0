#include "solver/ply_steps.h"

#include <functional>
#include <numeric>

#include "solver/kernels/tile_moves.h"

namespace miner {
namespace {

constexpr std::size_t kMostQuietMoves = std::size_t{27} * kMostPieces;
// From this many words, a vector pass over a tile beats taking them one by one.
constexpr int kManyWords = 16;

// Moves back into the tiles that share one symmetry.
struct Predecessors {
  std::array<TileOverlap, kMostQuietMoves + 1> overlaps;
  std::array<Bitboard, kMostQuietMoves + 1> paths;
  std::size_t count = 0;
};

// Kept by the thread, since clearing them would cost more than most blocks do.
thread_local std::array<Successor, kMostQuietMoves + 1> successors;
thread_local std::array<Predecessors, kSymmetries.size()> predecessors;

void AddBits(const Attack& attack, std::uint64_t& word, std::uint64_t bits) {
  if (!attack.task.threaded) {
    word |= bits;
  } else if (const std::atomic_ref shared(word);
             (bits & ~shared.load(std::memory_order_relaxed)) != 0) {
    shared.fetch_or(bits, std::memory_order_relaxed);
  }
}

// The words from which a king step or a pass can lead into `words`.
Bitboard WithinKingStep(Bitboard words, Color mover) {
  if (mover == Color::kBlack) return words;
  const Bitboard three = words | (Bitboard(words.bits() << 1) & ~Bitboard::File(0)) |
                         (Bitboard(words.bits() >> 1) & ~Bitboard::File(7));
  return three | Bitboard(three.bits() << 8 | three.bits() >> 8);
}

void Prefetch(const Tile& tile, Bitboard words) {
  for (std::size_t row = 0; row < 64; row += 8) {
    // A row that is not wanted fetches the first again: cheaper than a branch.
    __builtin_prefetch(
        &tile.words[((words.bits() >> row) & 0xFF) != 0 ? row : words.First().index()]);
  }
}

// Calls `visit(tile, words)` for the marked words of a block that are still open, and clears the
// marks. The rows that the next tiles need from two planes are fetched meanwhile.
template <typename Visit>
void TakeMarks(const Attack& attack, std::size_t block, WordSets& marks, const WordSets& open,
               std::array<const Tile*, 2> planes, Visit visit) {
  constexpr std::size_t kLookAhead = 2;
  std::array<std::size_t, kBlockTiles> tiles;
  std::array<std::uint64_t, kBlockTiles> words;
  std::size_t count = 0;
  const std::size_t first = block * kBlockTiles;
  const std::size_t end = attack.EndOf(block);
  if (std::accumulate(&marks[first], marks.data() + end, std::uint64_t{0}, std::bit_or()) == 0)
    return;
  for (std::size_t tile = first; tile < end; ++tile) {
    const std::uint64_t marked = std::exchange(marks[tile], 0);
    // A mark on a tile that is its own image stands for the images of its words too.
    tiles[count] = tile;
    words[count] =
        attack.index.OwnSymmetries(tile) != 0 && marked != 0 ? open[tile] : marked & open[tile];
    count += words[count] != 0 ? 1U : 0U;
  }
  for (std::size_t next = 0; next < count + kLookAhead; ++next) {
    if (next < count) {
      for (const Tile* plane : planes) Prefetch(plane[tiles[next]], Bitboard(words[next]));
    }
    if (next >= kLookAhead) visit(tiles[next - kLookAhead], Bitboard(words[next - kLookAhead]));
  }
}

// Narrows `losses` to the pending positions of a tile in which every quiet move loses.
void DropEscapes(const Attack& attack, std::size_t tile, TilePart& losses) {
  const Color defender = attack.defender();
  KeepWithoutKingStep(losses, attack.pending[tile], attack.unwon[tile], defender);
  if (losses.words.Empty()) return;
  if (const Tile* passes = attack.stalemates[defender]) {
    const Tile holding = passes[tile] & attack.unwon[tile];
    const Successor pass{&holding, {}, {}};
    DropPieceMoves(losses, {&pass, 1});
  }
  if (!attack.index.HasPieces(defender)) return;
  Successor* const first = successors.data();
  Successor* last = first;
  const Tile* const unwon = attack.unwon;
  const std::uint64_t* const unwon_words = attack.unwon_words.data();
  attack.index.ForEachQuietMove(tile, defender, attack.task.slice.AllPawns(),
                                [&](Location to, Bitboard path) {
                                  *last = {&unwon[to.tile], path, to.symmetry};
                                  last += unwon_words[to.tile] != 0 ? 1 : 0;
                                });
  DropPieceMoves(losses, {first, last});
}

void TryLosses(Attack& attack, std::size_t tile, Bitboard words, Plies ply, BlockAgenda& agenda) {
  TilePart losses;
  losses.words = words;
  DropEscapes(attack, tile, losses);
  if (losses.words.Empty()) return;
  TilePacker packer;
  std::uint64_t emptied = 0;
  for (const Square king : losses.words) {
    const std::uint64_t lost = losses.tile.words[king.index()];
    packer.Add(king, lost);
    emptied |= std::uint64_t{(attack.pending[tile].words[king.index()] ^= lost) == 0}
               << king.index();
  }
  attack.pending_words[tile] &= ~emptied;
  agenda.losses.Add(tile, packer.packed());
  attack.log.Add(tile, attack.defender(), false, ply, packer.packed());
  if (attack.IsAtPlyLimit(ply)) agenda.known_losses.Add(ply, tile, packer.packed());
}

// `origins` are placements of `tile` that lead to a loss unless a king stands on `path`.
void Gain(Attack& attack, std::size_t tile, const Tile& origins, Bitboard words, Bitboard path) {
  const Tile& unwon = attack.unwon[tile];
  Tile& gained = attack.gained[tile];
  const auto wins = [&](std::size_t word) {
    return origins.words[word] & unwon.words[word] & ~path.bits();
  };
  words &= ~path;
  if (!attack.task.threaded) {
    for (const Square king : words) gained.words[king.index()] |= wins(king.index());
    attack.gained_words[tile] |= words.bits();
    return;
  }
  // Most wins are found several times. Sifting them without a branch leaves few atomic writes.
  std::uint64_t fresh = 0;
  for (const Square king : words) {
    const std::uint64_t known =
        std::atomic_ref(gained.words[king.index()]).load(std::memory_order_relaxed);
    fresh |= std::uint64_t{(wins(king.index()) & ~known) != 0} << king.index();
  }
  for (const Square king : Bitboard(fresh)) {
    std::atomic_ref(gained.words[king.index()])
        .fetch_or(wins(king.index()), std::memory_order_relaxed);
  }
  AddBits(attack, attack.gained_words[tile], fresh);
}

void GainByKing(Attack& attack, std::size_t tile, const Tile& losses, Bitboard words) {
  TilePart origins;
  origins.words = WithinKingStep(words, attack.attacker) & Bitboard(attack.unwon_words[tile]);
  if (origins.words.Empty()) return;
  FindKingSteps(origins, losses, attack.attacker);
  TileOverlap overlap{&attack.unwon[tile], 0};
  FindOverlaps(origins.tile, origins.words, {&overlap, 1});
  Gain(attack, tile, origins.tile, Bitboard(overlap.words) & origins.words, {});
  if (const Tile* passes = attack.stalemates[attack.attacker]) {
    Gain(attack, tile, passes[tile] & losses, words, {});
  }
}

// A quiet move can be played backwards, so the tiles that it comes from are those that it leads to.
void GainByPieces(Attack& attack, std::size_t tile, const Tile& losses, Bitboard words) {
  const Tile* const unwon = attack.unwon;
  const std::uint64_t* const unwon_words = attack.unwon_words.data();
  Predecessors* const groups = predecessors.data();
  std::uint64_t used = 0;
  attack.index.ForEachQuietMove(
      tile, attack.attacker, attack.task.slice.AllPawns(), [&](Location from, Bitboard path) {
        Predecessors& group = groups[from.symmetry.index()];
        group.overlaps[group.count] = {&unwon[from.tile], 0};
        group.paths[group.count] = path;
        const std::uint64_t relevant =
            from.symmetry.IsIdentity() ? words.bits() : ~std::uint64_t{0};
        const std::uint64_t is_open = (unwon_words[from.tile] & relevant) != 0 ? 1 : 0;
        group.count += is_open;
        used |= is_open << from.symmetry.index();
      });
  for (; used != 0; used &= used - 1) {
    const auto symmetry = Symmetry::FromIndex(static_cast<std::size_t>(std::countr_zero(used)));
    Predecessors& group = groups[symmetry.index()];
    const auto gain_from = [&](const Tile& turned) {
      const std::span overlaps(group.overlaps.data(), std::exchange(group.count, 0));
      FindOverlaps(turned, symmetry(words), overlaps);
      for (std::size_t move = 0; move < overlaps.size(); ++move) {
        const Bitboard shared(overlaps[move].words);
        if (shared.Empty()) continue;
        const auto from = static_cast<std::size_t>(overlaps[move].tile - unwon);
        const Bitboard path = symmetry(group.paths[move]);
        if (attack.task.threaded || shared.Count() < kManyWords) {
          Gain(attack, from, turned, shared, path);
        } else {
          // What is not unwon is sifted out when the tile is committed.
          AddPieceMoves(attack.gained[from], {&turned, path, {}});
          attack.gained_words[from] |= shared.bits();
        }
      }
    };
    symmetry.IsIdentity() ? gain_from(losses) : gain_from(Transformed(losses, symmetry));
  }
}

// Marks the words from which the defender can reach the given words of a tile.
void MarkPredecessors(Attack& attack, std::size_t tile, Bitboard words) {
  std::uint64_t* const marks = attack.may_lose.data();
  AddBits(attack, marks[tile], WithinKingStep(words, attack.defender()).bits());
  if (!attack.index.HasPieces(attack.defender())) return;
  attack.index.ForEachQuietMove(
      tile, attack.defender(), attack.task.slice.AllPawns(), [&](Location from, Bitboard path) {
        const Bitboard free = words & ~path;
        AddBits(attack, marks[from.tile],
                (from.symmetry.IsIdentity() ? free : from.symmetry(free)).bits());
      });
}

bool CommitTile(Attack& attack, std::size_t tile, Bitboard words, Plies ply, BlockAgenda& agenda) {
  Tile& gained = attack.gained[tile];
  for (std::uint32_t own = attack.index.OwnSymmetries(tile); own != 0; own &= own - 1) {
    gained |=
        Transformed(gained, Symmetry::FromIndex(static_cast<std::size_t>(std::countr_zero(own))));
  }
  // The wins hidden at the fifty-move limit look unwon, but cannot be won again.
  if (attack.grade == Grade::kLesser) gained &= attack.not_fully_won[tile];
  Tile& unwon = attack.unwon[tile];
  TilePacker packer;
  std::uint64_t emptied = 0;
  for (const Square king : words) {
    const std::uint64_t won =
        std::exchange(gained.words[king.index()], 0) & unwon.words[king.index()];
    packer.Add(king, won);
    emptied |= std::uint64_t{(unwon.words[king.index()] ^= won) == 0} << king.index();
  }
  if (packer.empty()) return false;
  attack.unwon_words[tile] &= ~emptied;
  attack.log.Add(tile, attack.attacker, true, ply, packer.packed());
  if (attack.IsAtPlyLimit(ply)) agenda.known_wins.Add(ply, tile, packer.packed());
  MarkPredecessors(attack, tile, packer.packed().words);
  return true;
}

}  // namespace

bool FindLosses(Attack& attack, std::size_t block, Plies ply) {
  BlockAgenda& agenda = attack.agendas[block];
  if (PackedTiles known = agenda.known_losses.Take(ply); !known.empty())
    agenda.losses = std::move(known);
  agenda.releases.Take(ply).ForEach([&](std::size_t tile, PackedTile released) {
    released.XorInto(attack.pending[tile]);
    attack.pending_words[tile] |= released.words.bits();
    attack.may_lose[tile] |= released.words.bits();
  });
  TakeMarks(attack, block, attack.may_lose, attack.pending_words, {attack.pending, attack.unwon},
            [&](std::size_t tile, Bitboard words) { TryLosses(attack, tile, words, ply, agenda); });
  return !agenda.losses.empty();
}

bool FindWins(Attack& attack, std::size_t block, Plies /*ply*/) {
  PackedTiles& losses = attack.agendas[block].losses;
  const bool has_losses = !losses.empty();
  losses.ForEach([&](std::size_t tile, PackedTile packed) {
    const Tile lost = packed.Unpacked();
    GainByKing(attack, tile, lost, packed.words);
    if (attack.index.HasPieces(attack.attacker)) GainByPieces(attack, tile, lost, packed.words);
  });
  losses.clear();
  return has_losses;
}

bool CommitWins(Attack& attack, std::size_t block, Plies ply) {
  BlockAgenda& agenda = attack.agendas[block];
  bool found = false;
  agenda.known_wins.Take(ply).ForEach([&](std::size_t tile, PackedTile wins) {
    wins.XorInto(attack.unwon[tile]);
    MarkPredecessors(attack, tile, wins.words);
    found = true;
  });
  agenda.exit_wins.Take(ply).ForEach([&](std::size_t tile, PackedTile due) {
    const std::uint64_t* word = due.data;
    for (const Square king : due.words) attack.gained[tile].words[king.index()] |= *word++;
    attack.gained_words[tile] |= due.words.bits();
  });
  TakeMarks(attack, block, attack.gained_words, attack.unwon_words, {attack.gained, attack.unwon},
            [&](std::size_t tile, Bitboard words) {
              found = CommitTile(attack, tile, words, ply, agenda) || found;
            });
  return found;
}

}  // namespace miner
