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

void AddSteps(Tile& origins, const Tile& targets, Color mover, Bitboard words) {
  Tile steps;
  Steps(steps, targets, mover, words);
  MINER_FOR_ROWS(word, words) Put(hn::Or(Get(origins, word), Get(steps, word)), origins, word);
}

HWY_INLINE Word TurnedWord(const Neighbour& neighbour, Square white_king) {
  const Bitboard stored = neighbour.tile->BlackKings(neighbour.symmetry(white_king));
  return (neighbour.symmetry.Inverse()(stored) & ~neighbour.path).bits();
}

// The Black king is masked here; the callers keep the White king off the path by their words.
HWY_INLINE Bitboard DropRows(Tile& tile, const Tile& targets, Bitboard path, Bitboard words) {
  const Vec blocked = Splat(path);
  const Vec wanted = Splat(words);
  Word left = 0;
  MINER_FOR_ROWS(word, words) {
    const Vec moves =
        hn::IfThenElseZero(Among(wanted, word), hn::AndNot(blocked, Get(targets, word)));
    const Vec rest_of_word = hn::AndNot(moves, Get(tile, word));
    Put(rest_of_word, tile, word);
    left |= NonZero(rest_of_word, word);
  }
  return Bitboard(left);
}

HWY_INLINE Bitboard DropWords(Tile& tile, const Neighbour& neighbour, Bitboard words) {
  Word left = 0;
  for (const Square king : words) {
    Word& word = tile.words[king.index()];
    word &= ~TurnedWord(neighbour, king);
    left |= Word{word != 0} << king.index();
  }
  return Bitboard(left);
}

void DropMoves(TilePart& part, std::span<const Neighbour> neighbours) {
  Bitboard words = part.words;
  for (const Neighbour& neighbour : neighbours) {
    const Bitboard free = words & ~neighbour.path;
    Bitboard left;
    if (neighbour.symmetry.IsIdentity()) {
      left = DropRows(part.tile, *neighbour.tile, neighbour.path, free);
    } else if (std::popcount(free.bits()) <= kFewWords) {
      left = DropWords(part.tile, neighbour, free);
    } else {
      left = DropRows(part.tile, Transformed(*neighbour.tile, neighbour.symmetry.Inverse()),
                      neighbour.path, free);
    }
    words &= left | neighbour.path;
    if (words.Empty()) break;
  }
  part.words = words;
}

HWY_INLINE void AddRows(Tile& origins, const Tile& targets, Bitboard path, Bitboard words) {
  const Vec blocked = Splat(path);
  MINER_FOR_ROWS(word, words) {
    const Vec moves =
        hn::IfThenZeroElse(Among(blocked, word), hn::AndNot(blocked, Get(targets, word)));
    Put(hn::Or(Get(origins, word), moves), origins, word);
  }
}

void AddMoves(Tile& origins, std::span<const Neighbour> neighbours) {
  for (const Neighbour& neighbour : neighbours) {
    const Bitboard free = neighbour.words & ~neighbour.path;
    if (neighbour.symmetry.IsIdentity()) {
      AddRows(origins, *neighbour.tile, neighbour.path, free);
    } else if (std::popcount(free.bits()) <= kFewWords) {
      for (const Square king : free) origins.words[king.index()] |= TurnedWord(neighbour, king);
    } else {
      AddRows(origins, Transformed(*neighbour.tile, neighbour.symmetry.Inverse()), neighbour.path,
              free);
    }
  }
}

Bitboard Take(Tile& open, TilePart& part) {
  const Bitboard words = part.words;
  const Vec wanted = Splat(words);
  Word taken = 0;
  MINER_FOR_ROWS(word, words) {
    const Vec both = hn::And(Get(open, word), Get(part.tile, word));
    Put(hn::IfThenElseZero(Among(wanted, word), both), part.tile, word);
    taken |= NonZero(both, word);
  }
  part.words &= Bitboard(taken);
  // Rows that lose nothing are not written, so that their cache lines stay clean.
  Word left = 0;
  MINER_FOR_ROWS(word, part.words) {
    const Vec rest_of_word = hn::Xor(Get(open, word), Get(part.tile, word));
    Put(rest_of_word, open, word);
    left |= NonZero(rest_of_word, word);
  }
  return part.words & ~Bitboard(left);
}

}  // namespace miner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace miner {

HWY_EXPORT(KeepStuck);
HWY_EXPORT(AddSteps);
HWY_EXPORT(DropMoves);
HWY_EXPORT(AddMoves);
HWY_EXPORT(Take);

Tile KingSteps(const Tile& targets, Color mover) {
  Tile origins{};
  AddKingSteps(origins, targets, mover, Bitboard::All());
  return origins;
}

void KeepWithoutKingStep(TilePart& part, const Tile& candidates, const Tile& targets, Color mover) {
  HWY_DYNAMIC_DISPATCH(KeepStuck)(part, candidates, targets, mover);
}

void DropPieceMoves(TilePart& part, std::span<const Neighbour> neighbours) {
  HWY_DYNAMIC_DISPATCH(DropMoves)(part, neighbours);
}

void AddKingSteps(Tile& origins, const Tile& targets, Color mover, Bitboard words) {
  HWY_DYNAMIC_DISPATCH(AddSteps)(origins, targets, mover, words);
}

void AddPieceMoves(Tile& origins, std::span<const Neighbour> neighbours) {
  HWY_DYNAMIC_DISPATCH(AddMoves)(origins, neighbours);
}

Bitboard TakeFrom(Tile& open, TilePart& part) { return HWY_DYNAMIC_DISPATCH(Take)(open, part); }

}  // namespace miner
#endif
