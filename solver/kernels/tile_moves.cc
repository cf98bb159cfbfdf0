#include "solver/kernels/tile_moves.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/kernels/tile_moves.cc"
#include "hwy/foreach_target.h"
#include "solver/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace miner::HWY_NAMESPACE {

// Up to this many words, turning them one by one beats turning a whole tile.
constexpr int kFewWords = 10;

HWY_INLINE Vec BlackKingSteps(Vec squares) {
  const Vec beside = hn::Or(hn::AndNot(Splat(Bitboard::File(0)), hn::ShiftLeft<1>(squares)),
                            hn::AndNot(Splat(Bitboard::File(7)), hn::ShiftRight<1>(squares)));
  const Vec three = hn::Or(beside, squares);
  return hn::Or(beside, hn::Or(hn::ShiftLeft<8>(three), hn::ShiftRight<8>(three)));
}

HWY_INLINE Vec AboveOrBelow(const Tile& tile, std::size_t word) {
  // At the edge the one neighbouring row is read twice.
  return hn::Or(Get(tile, word < 56 ? word + 8 : word - 8),
                Get(tile, word >= 8 ? word - 8 : word + 8));
}

// Writes the rows of `words` only.
HWY_INLINE void Steps(Tile& origins, const Tile& targets, Color mover, Bitboard words) {
  if (mover == Color::kBlack) {
    MINER_FOR_ROWS(word, words) Put(BlackKingSteps(Get(targets, word)), origins, word);
    return;
  }
  // Each word with those above and below it, in rows set apart by zeros.
  alignas(64) std::array<Word, 8 + 8 * 16> columns;
  MINER_FOR_ROWS(word, words) {
    const Vec vertical = AboveOrBelow(targets, word);
    Put(vertical, origins, word);
    hn::Store(hn::Or(vertical, Get(targets, word)), kTag, &columns[8 + row + word]);
    columns[7 + 2 * row] = columns[16 + 2 * row] = 0;
  }
  MINER_FOR_ROWS(word, words) {
    const Vec beside = hn::Or(hn::LoadU(kTag, &columns[7 + row + word]),
                              hn::LoadU(kTag, &columns[9 + row + word]));
    Put(hn::Or(Get(origins, word), beside), origins, word);
  }
}

void KeepStuck(TilePart& part, const Tile& candidates, const Tile& targets, Color mover) {
  const Bitboard words = part.words;
  Steps(part.tile, targets, mover, words);
  Word left = 0;
  MINER_FOR_ROWS(word, words) {
    const Vec stuck = hn::AndNot(Get(part.tile, word), Get(candidates, word));
    Put(stuck, part.tile, word);
    left |= NonZero(stuck, word);
  }
  part.words &= Bitboard(left);
}

void FindSteps(TilePart& part, const Tile& targets, Color mover) {
  Steps(part.tile, targets, mover, part.words);
}

HWY_INLINE Word TurnedWord(const Successor& successor, Square white_king) {
  const Bitboard stored = successor.tile->BlackKings(successor.symmetry(white_king));
  return (successor.symmetry.Inverse()(stored) & ~successor.path).bits();
}

// The placements of one vector that have a move along `path` into `targets`.
HWY_INLINE Vec MovesInto(const Tile& targets, Vec path, std::size_t word) {
  return hn::IfThenZeroElse(Among(path, word), hn::AndNot(path, Get(targets, word)));
}

// For successors in the tile's own orientation. No branch depends on what is read, so that the
// reads overlap.
HWY_INLINE Bitboard DropRows(Tile& tile, std::span<const Successor> successors, Bitboard words) {
  Word left = 0;
  for (Word rest = words.bits(); rest != 0;) {
    const auto row = static_cast<std::size_t>(std::countr_zero(rest)) & 56;
    rest &= ~(Word{0xFF} << row);
    std::array<Vec, 8 / kLanes> moves;
    MINER_FOR_LANES(lane) moves[lane / kLanes] = hn::Zero(kTag);
    for (const Successor& successor : successors) {
      const Vec path = Splat(successor.path);
      MINER_FOR_LANES(lane) {
        moves[lane / kLanes] =
            hn::Or(moves[lane / kLanes], MovesInto(*successor.tile, path, row + lane));
      }
    }
    MINER_FOR_LANES(lane) {
      const Vec kept = hn::AndNot(moves[lane / kLanes], Get(tile, row + lane));
      Put(kept, tile, row + lane);
      left |= NonZero(kept, row + lane);
    }
  }
  return words & Bitboard(left);
}

HWY_INLINE Bitboard DropTurned(Tile& tile, const Successor& successor, Bitboard words) {
  if (std::popcount(words.bits()) > kFewWords) {
    const Tile turned = Transformed(*successor.tile, successor.symmetry.Inverse());
    const Successor upright{&turned, successor.path, {}};
    return DropRows(tile, {&upright, 1}, words);
  }
  Word left = 0;
  for (const Square king : words & ~successor.path) {
    Word& word = tile.words[king.index()];
    word &= ~TurnedWord(successor, king);
    left |= Word{word != 0} << king.index();
  }
  return words & (Bitboard(left) | successor.path);
}

void DropMoves(TilePart& part, std::span<const Successor> successors) {
  // The first few moves usually leave few rows to ask the others about.
  for (std::size_t batch = 4; !successors.empty() && part.words.Any(); batch = 12) {
    std::size_t upright = 0;
    while (upright < std::min(batch, successors.size()) &&
           successors[upright].symmetry.IsIdentity())
      ++upright;
    part.words = upright > 0 ? DropRows(part.tile, successors.first(upright), part.words)
                             : DropTurned(part.tile, successors.front(), part.words);
    successors = successors.subspan(std::max<std::size_t>(upright, 1));
  }
}

void AddMoves(Tile& origins, const Tile& targets, Bitboard path) {
  const Vec blocked = Splat(path);
  MINER_FOR_VECTORS(word)
  Put(hn::Or(Get(origins, word), MovesInto(targets, blocked, word)), origins, word);
}

void Overlaps(const Tile& tile, Bitboard words, std::span<TileOverlap> others) {
  for (Word rest = words.bits(); rest != 0;) {
    const auto row = static_cast<std::size_t>(std::countr_zero(rest)) & 56;
    rest &= ~(Word{0xFF} << row);
    std::array<Vec, 8 / kLanes> own;
    MINER_FOR_LANES(lane) own[lane / kLanes] = Get(tile, row + lane);
    for (TileOverlap& other : others) {
      Word shared = 0;
      MINER_FOR_LANES(lane)
      shared |= NonZero(hn::And(own[lane / kLanes], Get(*other.tile, row + lane)), lane);
      other.words |= shared << row;
    }
  }
}

}  // namespace miner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace miner {

HWY_EXPORT(KeepStuck);
HWY_EXPORT(FindSteps);
HWY_EXPORT(DropMoves);
HWY_EXPORT(AddMoves);
HWY_EXPORT(Overlaps);

Tile KingSteps(const Tile& targets, Color mover) {
  TilePart origins;
  origins.words = Bitboard::All();
  FindKingSteps(origins, targets, mover);
  return origins.tile;
}

void KeepWithoutKingStep(TilePart& part, const Tile& candidates, const Tile& targets, Color mover) {
  HWY_DYNAMIC_DISPATCH(KeepStuck)(part, candidates, targets, mover);
}

void DropPieceMoves(TilePart& part, std::span<const Successor> successors) {
  HWY_DYNAMIC_DISPATCH(DropMoves)(part, successors);
}

void FindKingSteps(TilePart& part, const Tile& targets, Color mover) {
  HWY_DYNAMIC_DISPATCH(FindSteps)(part, targets, mover);
}

void AddPieceMoves(Tile& origins, const Successor& successor) {
  const auto add = HWY_DYNAMIC_DISPATCH(AddMoves);
  if (successor.symmetry.IsIdentity()) return add(origins, *successor.tile, successor.path);
  add(origins, Transformed(*successor.tile, successor.symmetry.Inverse()), successor.path);
}

void FindOverlaps(const Tile& tile, Bitboard words, std::span<TileOverlap> others) {
  HWY_DYNAMIC_DISPATCH(Overlaps)(tile, words, others);
}

}  // namespace miner
#endif
