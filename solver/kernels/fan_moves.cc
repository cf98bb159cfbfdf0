#include "solver/kernels/fan_moves.h"

#include <span>

#include "chess/board/attacks.h"
#include "solver/kernels/tile_sets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/kernels/fan_moves.cc"
#include "solver/kernels/each_target-inl.h"
#include "solver/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace miner::HWY_NAMESPACE {

// The words from which a king step or a pass of `mover` can lead into `words`.
HWY_INLINE Bitboard WithinKingStep(Bitboard words, Color mover) {
  return mover == Color::kBlack ? words : words | StepsTo(words);
}

// The lines that a piece moves along, as numbered in attack_tables::kRays.
HWY_INLINE std::span<const std::size_t> RaysOf(Role role) {
  static constexpr std::array<std::size_t, 4> kRays = {0, 1, 2, 3};
  if (role == Role::kQueen) return kRays;
  if (role == Role::kRook) return std::span(kRays).first(2);
  return std::span(kRays).last(role == Role::kBishop ? 2 : 0);
}

HWY_INLINE void Add(Vec value, Tile& tile, std::size_t word) {
  Put(hn::Or(Get(tile, word), value), tile, word);
}

HWY_INLINE Vec BlackKingSteps(Vec squares) {
  const Vec beside = hn::Or(hn::AndNot(Splat(Bitboard::File(0)), hn::ShiftLeft<1>(squares)),
                            hn::AndNot(Splat(Bitboard::File(7)), hn::ShiftRight<1>(squares)));
  const Vec three = hn::Or(beside, squares);
  return hn::Or(beside, hn::Or(hn::ShiftLeft<8>(three), hn::ShiftRight<8>(three)));
}

// Moves each lane up by `places`, and the last ones round to the front.
HWY_INLINE auto Rotation(std::size_t places) {
  return hn::IndicesFromVec(kTag,
                            hn::And(hn::Iota(kTag, kLanes - places), hn::Set(kTag, kLanes - 1)));
}

HWY_INLINE void AddWhiteKingSteps(Tile& origins, const Tile& targets, Bitboard words) {
  constexpr std::size_t kParts = 8 / kLanes;
  const auto up = Rotation(1);
  const auto down = Rotation(kLanes - 1);
  const auto is_first = hn::Eq(hn::Iota(kTag, 0), hn::Zero(kTag));
  const auto is_last = hn::Eq(hn::Iota(kTag, 0), hn::Set(kTag, kLanes - 1));
  MINER_FOR_ROWS(row, words) {
    // At the edge the one neighbouring row is read twice.
    const std::size_t above = row < 56 ? row + 8 : row - 8;
    const std::size_t below = row >= 8 ? row - 8 : row + 8;
    Vec vertical[kParts];
    Vec from_left[kParts + 1];  // Each a place later than the part it comes from.
    Vec from_right[kParts + 1];
    from_left[0] = from_right[kParts] = hn::Zero(kTag);
    MINER_FOR_LANES(lane) {
      const std::size_t part = lane / kLanes;
      vertical[part] = hn::Or(Get(targets, above + lane), Get(targets, below + lane));
      const Vec three = hn::Or(vertical[part], Get(targets, row + lane));
      from_left[part + 1] = hn::TableLookupLanes(three, up);
      from_right[part] = hn::TableLookupLanes(three, down);
    }
    MINER_FOR_LANES(lane) {
      const std::size_t part = lane / kLanes;
      const Vec beside = hn::Or(hn::IfThenElse(is_first, from_left[part], from_left[part + 1]),
                                hn::IfThenElse(is_last, from_right[part + 1], from_right[part]));
      Add(hn::Or(vertical[part], beside), origins, row + lane);
    }
  }
}

// For whole tiles. Reading the neighbours in a row by unaligned loads spares the rotations.
HWY_INLINE void SetWhiteKingSteps(Tile& origins, const Tile& targets) {
  const auto up = Rotation(1);
  const auto down = Rotation(kLanes - 1);
  MINER_FOR_LANES(lane) {
    const auto has_left = hn::Ne(hn::Iota(kTag, lane), hn::Zero(kTag));
    const auto has_right = hn::Ne(hn::Iota(kTag, lane), hn::Set(kTag, 7));
    Vec below = hn::Zero(kTag);    // The three squares of the row below.
    Vec partial = hn::Zero(kTag);  // The steps from that row, but for those into this one.
#pragma GCC unroll 8
    for (std::size_t word = lane; word < 64; word += 8) {
      const Vec own = Get(targets, word);
      Vec left =
          word == 0 ? hn::TableLookupLanes(own, up) : hn::LoadU(kTag, &targets.words[word - 1]);
      Vec right = word + kLanes == 64 ? hn::TableLookupLanes(own, down)
                                      : hn::LoadU(kTag, &targets.words[word + 1]);
      if (lane == 0) left = hn::IfThenElseZero(has_left, left);
      if (lane + kLanes == 8) right = hn::IfThenElseZero(has_right, right);
      const Vec beside = hn::Or(left, right);
      const Vec three = hn::Or(beside, own);
      if (word >= 8) Put(hn::Or(partial, three), origins, word - 8);
      partial = hn::Or(beside, below);
      below = three;
    }
    Put(partial, origins, 56 + lane);
  }
}

// Outside the rows of `words` the origins may be left out.
void SetKingSteps(Tile& origins, const Tile& targets, Color mover, Bitboard words) {
  if (HasEveryRow(words)) {
    if (mover == Color::kWhite) return SetWhiteKingSteps(origins, targets);
    MINER_FOR_VECTORS(word) Put(BlackKingSteps(Get(targets, word)), origins, word);
    return;
  }
  MINER_FOR_VECTORS(word) Put(hn::Zero(kTag), origins, word);
  if (mover == Color::kWhite) return AddWhiteKingSteps(origins, targets, words);
  MINER_FOR_ROWS(row, words)
  MINER_FOR_LANES(lane) Put(BlackKingSteps(Get(targets, row + lane)), origins, row + lane);
}

// Consecutive free squares of a rank, file or diagonal.
struct Stretch {
  std::array<const Tile*, 8> targets;
  std::array<Tile*, 8> origins;
  std::array<Word, 8> squares;
};

// A scan in each direction carries along the targets passed so far, less those that a king hides.
template <std::size_t kLength>
void ScanStretch(const Stretch& given, Bitboard words) {
  const Stretch stretch = given;  // A copy, which the stores below cannot be taken to change.
  MINER_FOR_ROWS(row, words) MINER_FOR_LANES(lane) {
    const std::size_t word = row + lane;
    const Vec white_king = Get(kOwnBit, word);
    Vec behind[kLength];
    Vec hidden[kLength];
    Vec carried = Get(*stretch.targets[0], word);
#pragma GCC unroll 8
    for (std::size_t at = 1; at < kLength - 1; ++at) {
      const Vec square = hn::Set(kTag, stretch.squares[at]);
      hidden[at] = hn::Or(square, hn::VecFromMask(kTag, hn::Eq(white_king, square)));
      behind[at] = carried;
      carried = hn::Or(hn::AndNot(hidden[at], carried), Get(*stretch.targets[at], word));
    }
    Add(carried, *stretch.origins[kLength - 1], word);
    carried = Get(*stretch.targets[kLength - 1], word);
#pragma GCC unroll 8
    for (std::size_t at = kLength - 2; at > 0; --at) {
      const Vec target = Get(*stretch.targets[at], word);
      Add(hn::Or(behind[at], carried), *stretch.origins[at], word);
      carried = hn::Or(hn::AndNot(hidden[at], carried), target);
    }
    Add(carried, *stretch.origins[0], word);
  }
}

template <std::size_t kCount>
void AddLeaps(Tile& origins, const std::array<const Tile*, 8>& given, Bitboard words) {
  const std::array<const Tile*, 8> targets = given;
  MINER_FOR_ROWS(row, words) MINER_FOR_LANES(lane) {
    Vec sum = Get(*targets[0], row + lane);
#pragma GCC unroll 8
    for (std::size_t at = 1; at < kCount; ++at) sum = hn::Or(sum, Get(*targets[at], row + lane));
    Add(sum, origins, row + lane);
  }
}

HWY_INLINE void FindOnLine(FanMoves& moves, const FanWords& words, Bitboard line) {
  using Scan = void (*)(const Stretch&, Bitboard);
  static constexpr std::array<Scan, 7> kScans = {ScanStretch<2>, ScanStretch<3>, ScanStretch<4>,
                                                 ScanStretch<5>, ScanStretch<6>, ScanStretch<7>,
                                                 ScanStretch<8>};
  const Bitboard ends = line & (words.target_squares | words.asked_squares);
  if (!ends.Several()) return;
  Stretch stretch;
  std::size_t length = 0;
  Word offered = 0;
  Word asked = 0;
  for (const Square square : ends | Between(ends.First(), ends.Last())) {
    offered |= words.targets.words[square.index()];
    asked |= words.asked.words[square.index()];
    stretch.targets[length] = moves.targets[square.index()];
    stretch.origins[length] = &moves.origins[square.index()].tile;
    stretch.squares[length++] = Bitboard::Of(square).bits();
  }
  kScans[length - 2](stretch, Bitboard(offered & asked));
}

HWY_INLINE void FindOnLines(FanMoves& moves, const FanWords& words, std::size_t ray) {
  const Bitboard targets = words.target_squares;
  const Bitboard asked = words.asked_squares;
  for (Bitboard rest = std::popcount(targets.bits()) < std::popcount(asked.bits()) ? targets
                                                                                   : asked;
       rest.Any();) {
    const Square square = rest.First();
    const Bitboard line =
        attack_tables::Line(ray, square, words.blocked).With(square) & ~words.blocked;
    rest &= ~line;
    moves.ahead.Fetch(2);
    FindOnLine(moves, words, line);
  }
}

HWY_INLINE void FindLeaps(FanMoves& moves, const FanWords& words, Square from) {
  using Leaps = void (*)(Tile&, const std::array<const Tile*, 8>&, Bitboard);
  static constexpr std::array<Leaps, 8> kLeaps = {AddLeaps<1>, AddLeaps<2>, AddLeaps<3>,
                                                  AddLeaps<4>, AddLeaps<5>, AddLeaps<6>,
                                                  AddLeaps<7>, AddLeaps<8>};
  std::array<const Tile*, 8> targets;
  std::size_t count = 0;
  for (const Square to : KnightAttacks(from) & words.target_squares) {
    targets[count++] = moves.targets[to.index()];
  }
  if (count == 0) return;
  kLeaps[count - 1](moves.origins[from.index()].tile, targets, words.asked.BlackKings(from));
}

void FindInFan(FanMoves& moves, const FanWords& words) {
  const Piece mover = moves.mover;
  for (const Square square : words.asked_squares) {
    moves.ahead.Fetch(1);
    const Bitboard steps = WithinKingStep(words.targets.BlackKings(square), mover.color) &
                           words.asked.BlackKings(square);
    SetKingSteps(moves.origins[square.index()].tile, *moves.targets[square.index()], mover.color,
                 moves.with_king ? steps : Bitboard());
    if (mover.role == Role::kKnight) FindLeaps(moves, words, square);
  }
  for (const std::size_t ray : RaysOf(mover.role)) FindOnLines(moves, words, ray);
}

// The ranks, files and diagonals, each from its lowest square.
template <typename Visit>
HWY_INLINE void ForEachLine(std::size_t ray, Visit visit) {
  for (std::size_t line = 0; line < 8; ++line) {
    if (ray == 0) visit(8 * line, 1, 8);
    if (ray == 1) visit(line, 8, 8);
    if (ray == 2) visit(line, 9, 8 - line);
    if (ray == 2 && line > 0) visit(8 * line, 9, 8 - line);
    if (ray == 3) visit(line, 7, line + 1);
    if (ray == 3 && line > 0) visit(8 * line + 7, 7, 8 - line);
  }
}

// Blockers are disregarded.
void SpreadAlong(const Tile& sets, std::size_t ray, Tile& spread) {
  ForEachLine(ray, [&](std::size_t first, std::size_t step, std::size_t length) {
    Word up = 0;
    Word down = 0;
    for (std::size_t at = first, back = first + (length - 1) * step; back > first;
         at += step, back -= step) {
      spread.words[at + step] |= up |= sets.words[at];
      spread.words[back - step] |= down |= sets.words[back];
    }
  });
}

// The board has a margin of empty squares, so that no leap needs a test.
HWY_INLINE void SpreadByLeaps(const Tile& sets, Tile& spread) {
  constexpr std::size_t kWidth = 16;
  constexpr std::size_t kCorner = 2 * kWidth + 8;
  alignas(64) std::array<Word, 12 * kWidth + 8> board = {};
  MINER_FOR_VECTORS(word) hn::StoreU(Get(sets, word), kTag, &board[kCorner + word + (word & 56)]);
  for (std::size_t word = 0; word < 64; word += kLanes) {
    const Word* const own = &board[kCorner + word + (word & 56)];
#pragma GCC unroll 4
    for (const std::size_t leap : {kWidth - 2, kWidth + 2, 2 * kWidth - 1, 2 * kWidth + 1}) {
      Add(hn::Or(hn::LoadU(kTag, own + leap), hn::LoadU(kTag, own - leap)), spread, word);
    }
  }
}

Tile Spread(const Tile& sets, Piece mover, bool with_king) {
  Tile spread = with_king ? sets : kEmptyTile;
  if (with_king && mover.color == Color::kWhite) {
    MINER_FOR_VECTORS(word) Add(BlackKingSteps(Get(sets, word)), spread, word);
  }
  if (mover.role == Role::kKnight) SpreadByLeaps(sets, spread);
  for (const std::size_t ray : RaysOf(mover.role)) SpreadAlong(sets, ray, spread);
  return spread;
}

}  // namespace miner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace miner {

HWY_EXPORT(SetKingSteps);
HWY_EXPORT(FindInFan);
HWY_EXPORT(Spread);

Tile KingSteps(const Tile& targets, Color mover) {
  Tile origins;
  HWY_DYNAMIC_DISPATCH(SetKingSteps)(origins, targets, mover, Bitboard::All());
  return origins;
}

void FindOrigins(FanMoves& moves, const FanWords& words) {
  HWY_DYNAMIC_DISPATCH(FindInFan)(moves, words);
}

Tile SpreadWords(const Tile& sets, Piece mover, bool with_king) {
  return HWY_DYNAMIC_DISPATCH(Spread)(sets, mover, with_king);
}

}  // namespace miner
#endif
