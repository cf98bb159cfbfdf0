#include "solver/retrograde.h"

#include "chess/status.h"
#include "solver/attack.h"
#include "solver/for_blocks.h"
#include "solver/kernels/tile_moves.h"
#include "solver/seeding.h"

namespace miner {
namespace {

// Room for the moves of four queens.
thread_local std::array<Neighbour, kMostPieces * 27 + 1> neighbours;

// The retrograde loop. At each ply a position is lost if it has no move into the attacker's unwon
// positions, and won if it has a move into the defender's lost ones. Only words with a successor
// that changed are looked at. A thread writes the planes of its own blocks alone.
class Retrograde {
 public:
  explicit Retrograde(Attack& attack)
      : attack_(attack), index_(attack.index), pawns_(attack.task.slice.AllPawns()) {}

  absl::Status Run(absl::FunctionRef<void(Plies)> report) {
    Plies last_due(2);
    for (const BlockAgenda& agenda : attack_.agendas)
      last_due = std::max(last_due, agenda.last_ply());
    // Wins that went straight into the plane were not announced; every position is tried once.
    const Plies first_sweep(attack_.WinsAtOnce() && attack_.CountsPlies() ? 2 : 1);
    for (ply_ = Plies(0); ply_ <= last_due || news_.load(); ply_ = ply_.Next()) {
      if (attack_.HasPlyLimit() && ply_ > kFiftyMoves) break;
      if (attack_.CountsPlies() && ply_.count() >> DepthPlanes::kMostDigits != 0) {
        return absl::ResourceExhaustedError("a depth is too great for the table format");
      }
      news_ = false;
      if (ply_ == first_sweep) attack_.may_lose = attack_.pending_words;
      EachBlock(&Retrograde::FindLosses);
      if (!attack_.CountsPlies()) EachBlock(&Retrograde::PublishLosses);
      EachBlock(&Retrograde::FindWins);
      if (attack_.CountsPlies()) EachBlock(&Retrograde::PublishLosses);
      MINER_RETURN_IF_ERROR(attack_.log.KeepWithinBudget());
      report(ply_);
    }
    return absl::OkStatus();
  }

 private:
  void EachBlock(void (Retrograde::*step)(std::size_t)) {
    ForBlocks(attack_.blocks(), attack_.task.threaded, [&](std::size_t first, std::size_t last) {
      for (std::size_t block = first; block < last; ++block) (this->*step)(block);
    });
  }

  [[nodiscard]] bool IsAtLimit() const { return attack_.HasPlyLimit() && ply_ == kFiftyMoves; }

  void Announce() {
    if (!news_.load(std::memory_order_relaxed)) news_.store(true, std::memory_order_relaxed);
  }

  // Calls `look(tile, words)` for each tile of the block that is marked and still open, and clears
  // the marks. The rows of the next tile are fetched meanwhile.
  template <typename Look>
  void TakeMarks(std::size_t block, WordSets& marks, const WordSets& open,
                 std::array<const Tile*, 2> planes, Look look) const {
    std::array<std::pair<std::size_t, Bitboard>, kBlockTiles> marked;
    std::size_t count = 0;
    for (std::size_t tile = block * kBlockTiles, end = attack_.EndOf(block); tile < end; ++tile) {
      if (marks[tile] == 0) continue;
      // A mark on a tile that is its own image stands for the images of its words too.
      const std::uint64_t words = index_.IsSymmetric(tile) ? open[tile] : marks[tile] & open[tile];
      marks[tile] = 0;
      marked[count] = {tile, Bitboard(words)};
      if (marked[count].second.Any()) ++count;
    }
    for (std::size_t next = 0; next < count + kLookAhead; ++next) {
      if (next < count) {
        for (const Tile* plane : planes) {
          if (plane != nullptr) Prefetch(plane[marked[next].first], marked[next].second);
        }
      }
      if (next >= kLookAhead)
        look(marked[next - kLookAhead].first, marked[next - kLookAhead].second);
    }
  }
  static constexpr std::size_t kLookAhead = 2;

  static void Prefetch(const Tile& tile, Bitboard words) {
    for (std::size_t row = 0; row < 64; row += 8) {
      // A row that is not wanted fetches the first again: cheaper than a branch.
      __builtin_prefetch(
          &tile.words[((words.bits() >> row) & 0xFF) != 0 ? row : words.First().index()]);
    }
  }

  // Marks the words from which `mover` can reach the given words of a tile.
  void MarkPredecessors(std::size_t tile, Bitboard words, Color mover, WordSets& marks) {
    const auto mark = [&, shared = attack_.task.threaded](std::size_t at, Bitboard added) {
      if (!shared) {
        marks[at] |= added.bits();
      } else if (const std::atomic_ref mark(marks[at]);
                 (added.bits() & ~mark.load(std::memory_order_relaxed)) != 0) {
        mark.fetch_or(added.bits(), std::memory_order_relaxed);
      }
    };
    mark(tile, OwnPredecessors(words, mover));
    index_.ForEachQuietMove(tile, mover, pawns_, [&](Location from, Bitboard path) {
      const Bitboard free = words & ~path;
      mark(from.tile, from.symmetry.IsIdentity() ? free : from.symmetry(free));
    });
    Announce();
  }

  // Within a tile: by a king step, or a pass.
  static Bitboard OwnPredecessors(Bitboard words, Color mover) {
    if (mover == Color::kBlack) return words;
    const Bitboard three = words | (Bitboard(words.bits() << 1) & ~Bitboard::File(0)) |
                           (Bitboard(words.bits() >> 1) & ~Bitboard::File(7));
    return three | Bitboard(three.bits() << 8 | three.bits() >> 8);
  }

  void FindLosses(std::size_t block) {
    BlockAgenda& agenda = attack_.agendas[block];
    if (PackedTiles known = agenda.known_losses.Take(ply_); !known.empty()) {
      agenda.losses = std::move(known);
    }
    agenda.releases.Take(ply_).ForEach([&](std::size_t tile, PackedTile released) {
      released.XorInto(attack_.pending[tile]);
      attack_.pending_words[tile] |= released.words.bits();
      attack_.may_lose[tile] |= released.words.bits();
    });
    TakeMarks(block, attack_.may_lose, attack_.pending_words, {attack_.pending, attack_.unwon},
              [&](std::size_t tile, Bitboard words) { TryLosses(tile, words, agenda); });
  }

  void TryLosses(std::size_t tile, Bitboard words, BlockAgenda& agenda) {
    const Color defender = attack_.defender();
    TilePart losses;
    losses.words = words;
    KeepWithoutKingStep(losses, attack_.pending[tile], attack_.unwon[tile], defender);
    if (losses.words.Empty()) return;
    if (const Tile* passes = attack_.stalemates[defender]) {
      const Tile holding = passes[tile] & attack_.unwon[tile];
      const Neighbour pass{&holding, {}, {}, {}};
      DropPieceMoves(losses, {&pass, 1});
    }
    if (index_.HasPieces(defender)) {
      std::size_t count = 0;
      index_.ForEachQuietMove(tile, defender, pawns_, [&](Location to, Bitboard path) {
        neighbours[count] = {&attack_.unwon[to.tile], path, {}, to.symmetry};
        if (attack_.unwon_words[to.tile] != 0) ++count;
      });
      DropPieceMoves(losses, std::span(neighbours).first(count));
    }
    if (losses.words.Empty()) return;
    attack_.pending_words[tile] &= ~TakeFrom(attack_.pending[tile], losses).bits();
    agenda.losses.Add(tile, losses.tile, losses.words);
    attack_.log.Add(tile, defender, false, ply_, losses.tile, losses.words);
    if (IsAtLimit()) agenda.known_losses.Add(ply_, tile, losses.tile, losses.words);
  }

  void PublishLosses(std::size_t block) {
    BlockAgenda& agenda = attack_.agendas[block];
    if (std::exchange(agenda.has_fresh_losses, !agenda.losses.empty())) {
      std::fill(&attack_.fresh_losses[block * kBlockTiles],
                attack_.fresh_losses.data() + attack_.EndOf(block), 0);
    }
    agenda.losses.ForEach([&](std::size_t tile, PackedTile losses) {
      losses.XorInto(attack_.lost[tile]);
      attack_.fresh_losses[tile] |= losses.words.bits();
      MarkPredecessors(tile, losses.words, attack_.attacker, attack_.may_win);
    });
    agenda.losses.clear();
  }

  void FindWins(std::size_t block) {
    BlockAgenda& agenda = attack_.agendas[block];
    agenda.known_wins.Take(ply_).ForEach([&](std::size_t tile, PackedTile wins) {
      wins.XorInto(attack_.unwon[tile]);
      MarkPredecessors(tile, wins.words, attack_.defender(), attack_.may_lose);
    });
    agenda.exit_wins.Take(ply_).ForEach([&](std::size_t tile, PackedTile due) {
      TilePart wins{due.Unpacked(), due.words};
      RecordWins(tile, wins, agenda);
    });
    TakeMarks(block, attack_.may_win, attack_.unwon_words, {attack_.unwon, nullptr},
              [&](std::size_t tile, Bitboard words) { TryWins(tile, words, agenda); });
  }

  void TryWins(std::size_t tile, Bitboard words, BlockAgenda& agenda) {
    const Color attacker = attack_.attacker;
    TilePart wins{{}, words};
    std::size_t count = 0;
    index_.ForEachQuietMove(tile, attacker, pawns_, [&](Location to, Bitboard path) {
      Bitboard fresh(attack_.fresh_losses[to.tile]);
      if (!to.symmetry.IsIdentity() && fresh.Any()) fresh = to.symmetry.Inverse()(fresh);
      neighbours[count] = {&attack_.lost[to.tile], path, fresh & words, to.symmetry};
      count += (fresh & words & ~path).Any() ? 1U : 0U;
    });
    AddPieceMoves(wins.tile, std::span(neighbours).first(count));
    if (const Bitboard fresh(attack_.fresh_losses[tile]); fresh.Any()) {
      AddKingSteps(wins.tile, attack_.lost[tile], attacker,
                   OwnPredecessors(fresh, attacker) & words);
      if (const Tile* passes = attack_.stalemates[attacker]) {
        wins.tile |= passes[tile] & attack_.lost[tile];
      }
    }
    RecordWins(tile, wins, agenda);
  }

  void RecordWins(std::size_t tile, TilePart& wins, BlockAgenda& agenda) {
    if (attack_.grade == Grade::kLesser) wins.tile &= attack_.not_fully_won[tile];
    attack_.unwon_words[tile] &= ~TakeFrom(attack_.unwon[tile], wins).bits();
    if (wins.words.Empty()) return;
    attack_.log.Add(tile, attack_.attacker, true, ply_, wins.tile, wins.words);
    if (IsAtLimit()) agenda.known_wins.Add(ply_, tile, wins.tile, wins.words);
    MarkPredecessors(tile, wins.words, attack_.defender(), attack_.may_lose);
  }

  Attack& attack_;
  const TileIndex& index_;
  Bitboard pawns_;
  Plies ply_;
  std::atomic<bool> news_ = false;  // Whether the latest ply decided anything.
};

void PointAtPlanes(Attack& attack, const Workspace& workspace, Grade grade) {
  attack.grade = grade;
  attack.not_fully_won = workspace.Results(Plane::Unwon(attack.attacker, Grade::kFull));
  attack.fully_lost = workspace.Results(Plane::Lost(attack.defender(), Grade::kFull));
  attack.unwon = workspace.Results(Plane::Unwon(attack.attacker, grade));
  attack.lost = workspace.Results(Plane::Lost(attack.defender(), grade));
  attack.pending = workspace.Pending();
  if (attack.task.rules != Rules::kNullMove) return;
  for (const Color color : kColors) attack.stalemates[color] = workspace.Stalemates(color);
}

}  // namespace

absl::Status SolveSlice(const SliceTask& task, BlockSource& below, Workspace& workspace,
                        DepthLog& log, absl::FunctionRef<void(double)> report) {
  const TileIndex& index = TileIndex::For(task.slice.material);
  const ByColor<std::vector<Exit>> exits = {{ExitsOf(task.slice, Color::kWhite, task.rules),
                                             ExitsOf(task.slice, Color::kBlack, task.rules)}};
  workspace.Prepare(index.size(), task.rules);
  const double share = 2.0 / static_cast<double>(Plane::Count(task.rules));
  double done = 0;
  for (const Color attacker : kColors) {
    Attack attack{task, index, exits, log, attacker};
    for (const Grade grade : {Grade::kFull, Grade::kLesser}) {
      if (grade > LastGrade(task.rules)) break;
      PointAtPlanes(attack, workspace, grade);
      MINER_RETURN_IF_ERROR(Seed(attack, below));
      // The number of plies is unknown, but the early ones are the busy ones.
      MINER_RETURN_IF_ERROR(Retrograde(attack).Run(
          [&](Plies ply) { report(done + share * ply.count() / (ply.count() + 20.0)); }));
      done += share;
    }
  }
  return absl::OkStatus();
}

}  // namespace miner
