// A family is a material, a side to move and constraints: a set of distinct legal positions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "chess/board/material.h"
#include "chess/play/position.h"
#include "chess/play/symmetry.h"

namespace miner {

struct PawnFiles {
  enum class Kind : std::uint8_t {
    kAny,
    kSame,       // Each White pawn faces one Black pawn further up its file.
    kDifferent,  // No file holds pawns of both colours.
    kListed,
  };

  Kind kind = Kind::kAny;
  // File letters in alphabetical order, such as "aac".
  ByColor<std::string> listed = {};  // One for each pawn, under kListed.
  std::string facing = {};           // Here some White pawn has a Black one further up.

  bool operator==(const PawnFiles&) const = default;
};

// One man stands on one of these squares. Fixes of like men bind different men.
struct Fix {
  Piece piece;
  Bitboard squares;

  bool operator==(const Fix&) const = default;
};

// The square colours of each side's pair of bishops; without a pair, of White's and Black's bishop.
enum class Bishops : std::uint8_t { kAny, kOpposite, kSame };

struct Family {
  Material material = {};
  Color to_move = Color::kWhite;
  PawnFiles pawn_files = {};
  std::vector<Fix> fixes = {};
  Bishops bishops = Bishops::kAny;
  bool no_passed_pawns = false;
  bool no_blocked_pawns = false;  // No two pawns stand head to head.
  bool no_check = false;          // The side to move is not in check either.

  bool operator==(const Family&) const = default;
};

// The position's material and pawn files, with White to move. Facing pawns keep facing.
[[nodiscard]] Family FamilyLike(const Position& position);

// With the pawns just where they stand on the board.
[[nodiscard]] Family WithPawnsFixed(Family family, const Board& board);

// Names the option that contradicts the material or another option. A family that passes may still
// be empty.
absl::Status CheckFamily(const Family& family);

// The squares that the fixes leave to a king.
[[nodiscard]] Bitboard KingSquares(const Family& family, Color color);

// Whether the constraints allow this placement of the material's pawns, of its pieces, or of both.
// Kings are not looked at.
[[nodiscard]] bool AllowsPawns(const Family& family, const ByColor<Bitboard>& pawns);
[[nodiscard]] bool AllowsPieces(const Family& family, const Board& men);
[[nodiscard]] bool AllowsMen(const Family& family, const Board& men);

[[nodiscard]] bool Contains(const Family& family, const Position& position);

// The position's mirror images and rotations that the family contains, the position itself first
// if it is one of them.
[[nodiscard]] std::vector<Position> ImagesIn(const Family& family, const Position& position);

// The squares further up the file than `square`, as `color` sees it.
[[nodiscard]] constexpr Bitboard SquaresAhead(Color color, Square square) {
  const Bitboard below(Bitboard::Of(square).bits() - 1);
  return Bitboard::File(square.file()) & (color == Color::kWhite ? ~below.With(square) : below);
}

}  // namespace miner
