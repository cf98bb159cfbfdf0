#include "solver/retrograde/fan_sweep.h"

#include <memory>
#include <span>

#include "platform/status.h"
#include "platform/threads/per_thread.h"
#include "solver/kernels/fan_moves.h"
#include "solver/kernels/tile_sets.h"
#include "solver/tiles/for_blocks.h"

namespace miner {
namespace {

// The work on one fan, known a fan ahead.
struct FanPlan {
  FanWords words;
  Tile stored_targets;  // The same sets, in the orientation of each stored tile.
  Tile stored_asked;
  const Fan* fan;
};

// Kept by the thread: it is large, and should stay in the thread's cache.
struct FanScratch {
  FanMoves moves;
  std::array<SpacedTile, 64> turned_targets;
  std::array<FanPlan, 2> plans;
};

// The sets of a fan's tiles, in its orientation. Returns the squares that have any.
Bitboard GatherWords(const Fan& fan, Bitboard squares, WordSets& sets, Tile& gathered) {
  std::uint64_t* const data = sets.data();
  std::uint64_t any = 0;
#pragma GCC unroll 8
  for (std::size_t square = 0; square < 64; ++square) {
    any |= gathered.words[square] =
        std::atomic_ref(data[fan.locations[square].tile()]).load(std::memory_order_relaxed);
  }
  if (any == 0) return {};
  TurnWordsBack(gathered, fan.turns);
  return KeepWords(gathered, squares);
}

// Nothing for a fan with a piece on a pawn.
Bitboard FreeSquares(const Sweep& sweep, const Fan& fan) {
  if (sweep.set.mover.role == Role::kKing) return fan.squares;
  return (sweep.pawns & fan.taken).Any() ? Bitboard() : fan.squares & ~sweep.pawns;
}

// One thread's part in a sweep.
class Sweeper {
 public:
  Sweeper(const Sweep& sweep, const SweptPlanes& planes, OriginVisit visit)
      : sweep_(sweep), planes_(planes), visit_(visit) {
    moves_.mover = sweep.set.mover;
    moves_.with_king = sweep.with_king;
  }

  void Run(std::span<const Fan> fans) {
    std::size_t planned = 0;
    for (const Fan& fan : fans) {
      if (!MakePlan(fan, scratch_.plans[planned & 1])) continue;
      if (++planned > 1) CarryOut(scratch_.plans[planned & 1]);
      moves_.ahead.FetchRest();
    }
    if (planned > 0) CarryOut(scratch_.plans[(planned - 1) & 1]);
  }

 private:
  static FanScratch& ScratchOfThread() {
    return OfThisThread([] { return FanScratch(); });
  }

  [[nodiscard]] Tile Spread(const Tile& sets) const {
    return SpreadWords(sets, moves_.mover, moves_.with_king);
  }

  bool FindWordsFromTargets(const Fan& fan, Bitboard free, FanWords& words) const {
    words.target_squares = GatherWords(fan, free, planes_.target_words, words.targets);
    if (words.target_squares.Empty() ||
        GatherWords(fan, free & fan.distinct, planes_.asked, words.asked).Empty()) {
      return false;
    }
    words.asked &= Spread(words.targets);
    words.asked_squares = words.asked.WhiteKings();
    return words.asked_squares.Any();
  }

  bool FindWordsFromAsked(const Fan& fan, Bitboard free, FanWords& words) const {
    words.asked_squares = GatherWords(fan, free & fan.distinct, planes_.asked, words.asked);
    if (words.asked_squares.Empty()) return false;
    GatherWords(fan, free, planes_.target_words, words.targets);
    words.targets &= Spread(words.asked);
    words.target_squares = words.targets.WhiteKings();
    return true;
  }

  bool MakePlan(const Fan& fan, FanPlan& plan) {
    const Bitboard free = FreeSquares(sweep_, fan);
    if (free.Empty() ||
        !(planes_.lead == Lead::kTargets ? FindWordsFromTargets(fan, free, plan.words)
                                         : FindWordsFromAsked(fan, free, plan.words))) {
      return false;
    }
    plan.fan = &fan;
    plan.words.blocked = ~free;
    TurnWords(plan.stored_targets = plan.words.targets, fan.turns);
    TurnWords(plan.stored_asked = plan.words.asked, fan.turns);
    for (const Square square : plan.words.target_squares) {
      moves_.ahead.Add(planes_.targets[fan.locations[square.index()].tile()],
                       plan.stored_targets.BlackKings(square));
    }
    for (const Square square : plan.words.asked_squares) {
      moves_.ahead.Add(planes_.visited[fan.locations[square.index()].tile()],
                       plan.stored_asked.BlackKings(square));
    }
    return true;
  }

  void CarryOut(const FanPlan& plan) {
    GatherTargets(plan);
    FindOrigins(moves_, plan.words);
    for (const Square square : plan.words.asked_squares) {
      moves_.ahead.Fetch(1);
      const PackedLocation location = plan.fan->locations[square.index()];
      const Tile* origins = &moves_.origins[square.index()].tile;
      Tile turned;
      if (!location.symmetry().IsIdentity()) {
        TransformRows(*origins, Bitboard::All(), location.symmetry(), turned);
        origins = &turned;
      }
      visit_(location.tile(), *origins, plan.stored_asked.BlackKings(square));
    }
  }

  void GatherTargets(const FanPlan& plan) {
    moves_.targets.fill(&kEmptyTile);
    for (const Square square : plan.words.target_squares) {
      const PackedLocation location = plan.fan->locations[square.index()];
      const Bitboard words = plan.stored_targets.BlackKings(square);
      const Tile*& target = moves_.targets[square.index()];
      target = &planes_.targets[location.tile()];
      if (location.symmetry().IsIdentity() && (planes_.lead == Lead::kAsked || HasEveryRow(words)))
        continue;
      Tile& turned = scratch_.turned_targets[square.index()].tile;
      TransformRows(*target, words, location.symmetry().Inverse(), turned);
      target = &turned;
    }
  }

  const Sweep& sweep_;
  const SweptPlanes& planes_;
  OriginVisit visit_;
  FanScratch& scratch_ = ScratchOfThread();
  FanMoves& moves_ = scratch_.moves;
};

template <typename Work>
void ShareOutFans(const Sweep& sweep, Work work) {
  ForBlocks(
      sweep.set.fans.size(), sweep.threaded,
      [&](std::size_t first, std::size_t last) {
        work(std::span(sweep.set.fans).subspan(first, last - first));
      },
      sweep.progress);
}

void MarkInFan(const Sweep& sweep, const Fan& fan, WordSets& changed, WordSets& marks) {
  const Bitboard free = FreeSquares(sweep, fan);
  Tile words;
  if (free.Empty() || GatherWords(fan, free, changed, words).Empty()) return;
  Tile spread = SpreadWords(words, sweep.set.mover, sweep.with_king);
  TurnWords(spread, fan.turns);
  const bool is_shared = sweep.threaded && sweep.set.overlap;
  for (const Square square : KeepWords(spread, free & fan.distinct)) {
    std::uint64_t& marked = marks[fan.locations[square.index()].tile()];
    if (is_shared) {
      std::atomic_ref(marked).fetch_or(spread.words[square.index()], std::memory_order_relaxed);
    } else {
      marked |= spread.words[square.index()];
    }
  }
}

}  // namespace

absl::InlinedVector<Piece, kMostPieces + 1> SweptMen(const Material& material, Color color) {
  absl::InlinedVector<Piece, kMostPieces + 1> men;
  for (const Role role : kPieceRoles) {
    if (material.Count(Piece{color, role}) > 0) men.push_back({color, role});
  }
  if (men.empty() || material.Count(men.front()) > 1) men.insert(men.begin(), {color, Role::kKing});
  return men;
}

absl::Status SliceFans::Build(const TileIndex& index, bool threaded, const Progress* progress) {
  const Material& material = index.material();
  if (built_for_ == std::pair(material, index.colourings())) return absl::OkStatus();
  built_for_.reset();
  for (const Color color : kColors) {
    fans_[color].clear();
    movers_[color].clear();
    for (const Piece mover : SweptMen(material, color)) {
      fans_[color].push_back(FanSet::Of(index, mover, threaded, progress));
      MINER_RETURN_IF_ERROR(CheckNotStopped(progress));
    }
    for (const FanSet& set : fans_[color]) movers_[color].push_back(&set);
  }
  built_for_ = {material, index.colourings()};
  return absl::OkStatus();
}

void VisitOrigins(const Sweep& sweep, const SweptPlanes& planes, OriginVisit visit) {
  ShareOutFans(sweep, [&](std::span<const Fan> fans) { Sweeper(sweep, planes, visit).Run(fans); });
}

void MarkOrigins(const Sweep& sweep, WordSets& changed, WordSets& marks) {
  ShareOutFans(sweep, [&](std::span<const Fan> fans) {
    for (const Fan& fan : fans) MarkInFan(sweep, fan, changed, marks);
  });
}

}  // namespace miner
