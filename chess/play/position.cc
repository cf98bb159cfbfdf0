#include "chess/play/position.h"

#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace miner {
namespace {

using Faults = std::vector<std::string>;

bool HasOneKingEach(const Board& board) {
  const Bitboard white = board.Of(Piece{Color::kWhite, Role::kKing});
  const Bitboard black = board.Of(Piece{Color::kBlack, Role::kKing});
  return white.Any() && black.Any() && !white.Several() && !black.Several();
}

bool CanTakeKing(const Board& board, Color turn) {
  return board.Attackers(board.King(Opposite(turn)), turn).Any();
}

void FindFaultsOfMen(const Setup& setup, Faults& faults) {
  const Board& board = setup.board;
  for (const Color color : kColors) {
    const int kings = board.Of(Piece{color, Role::kKing}).Count();
    if (kings == 0) faults.push_back(absl::StrCat(ColorName(color), " has no king"));
    if (kings > 1) faults.push_back(absl::StrCat(ColorName(color), " has ", kings, " kings"));
    if (const int men = board.Of(color).Count(); men > 16) {
      faults.push_back(absl::StrCat(ColorName(color), " has ", men, " men"));
    }
    if (const int pawns = board.Of(Piece{color, Role::kPawn}).Count(); pawns > 8) {
      faults.push_back(absl::StrCat(ColorName(color), " has ", pawns, " pawns"));
    }
  }
  for (const Square square : board.Of(Role::kPawn) & Bitboard::BackRanks()) {
    faults.push_back(absl::StrCat("a pawn stands on ", square.Name()));
  }
  if (!HasOneKingEach(board)) return;
  if (KingAttacks(board.King(Color::kWhite)).Has(board.King(Color::kBlack))) {
    faults.emplace_back("the kings stand side by side");
  } else if (CanTakeKing(board, setup.turn)) {
    faults.push_back(absl::StrCat(ColorName(Opposite(setup.turn)), " is in check with ",
                                  ColorName(setup.turn), " to move"));
  }
}

void FindFaultsOfCastling(const Setup& setup, Faults& faults) {
  for (const Square corner : setup.castling_rooks) {
    const Color color = corner.rank() == 0 ? Color::kWhite : Color::kBlack;
    const Square home = Square::At(4, RelativeRank(color, 0));
    const bool is_corner = corner.rank() == home.rank() && corner.file() % 7 == 0;
    if (!is_corner || setup.board.At(corner) != Piece{color, Role::kRook} ||
        setup.board.At(home) != Piece{color, Role::kKing}) {
      faults.push_back(absl::StrCat("castling needs ", ColorName(color), "'s king on ", home.Name(),
                                    " and rook on ", corner.Name()));
    }
  }
}

bool FollowsDoubleStep(const Setup& setup, Square skipped) {
  const Color stepper = Opposite(setup.turn);
  if (skipped.rank() != RelativeRank(stepper, 2)) return false;
  const Square origin = Square::At(skipped.file(), RelativeRank(stepper, 1));
  const Square arrival = Square::At(skipped.file(), RelativeRank(stepper, 3));
  return !setup.board.At(origin) && !setup.board.At(skipped) &&
         setup.board.At(arrival) == Piece{stepper, Role::kPawn};
}

}  // namespace

Position::Position(const Setup& setup) : setup_(setup) {
  if (setup_.en_passant && EnPassantCapturers().Empty()) setup_.en_passant.reset();
}

absl::StatusOr<Position> Position::FromSetup(const Setup& setup) {
  Faults faults;
  FindFaultsOfMen(setup, faults);
  FindFaultsOfCastling(setup, faults);
  if (setup.en_passant && !FollowsDoubleStep(setup, *setup.en_passant)) {
    faults.push_back(absl::StrCat("no pawn can just have passed the en-passant square ",
                                  setup.en_passant->Name()));
  }
  if (!faults.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("illegal position: ", absl::StrJoin(faults, "; ")));
  }
  return Position(setup);
}

std::optional<Position> Position::FromBoard(const Board& board, Color turn) {
  if (!HasOneKingEach(board) || (board.Of(Role::kPawn) & Bitboard::BackRanks()).Any() ||
      CanTakeKing(board, turn)) {
    return std::nullopt;
  }
  return Position(Setup{.board = board, .turn = turn});
}

Bitboard Position::EnPassantCapturers() const {
  if (!setup_.en_passant) return {};
  const Square target = *setup_.en_passant;
  const Square victim = Square::At(target.file(), RelativeRank(turn(), 4));
  const Color enemy = Opposite(turn());
  Bitboard capturers;
  for (const Square from : PawnAttacks(enemy, target) & board().Of(Piece{turn(), Role::kPawn})) {
    const Bitboard occupied = board().Occupied().Without(from).Without(victim).With(target);
    if (board().Attackers(board().King(turn()), enemy, occupied).Without(victim).Empty()) {
      capturers |= Bitboard::Of(from);
    }
  }
  return capturers;
}

Position Position::After(const Move& move) const {
  Position after = *this;
  Setup& next = after.setup_;
  next.turn = Opposite(turn());
  next.en_passant.reset();
  next.halfmove_clock = move.IsZeroing() ? 0 : halfmove_clock() + 1;
  if (turn() == Color::kBlack) ++next.move_number;
  if (move.IsPass()) return after;

  const int rank = move.from.rank();
  const Bitboard touched = Bitboard::Of(move.from).With(move.to);
  next.board.Clear(touched);
  next.board.Put({turn(), move.promotion.value_or(move.role)}, move.to);
  next.castling_rooks &= ~touched;
  if (move.role == Role::kKing) next.castling_rooks &= ~Bitboard::Rank(RelativeRank(turn(), 0));
  if (move.kind == Move::Kind::kCastling) {
    const bool king_side = move.to.file() > move.from.file();
    next.board.Clear(Square::At(king_side ? 7 : 0, rank));
    next.board.Put({turn(), Role::kRook}, Square::At(king_side ? 5 : 3, rank));
  } else if (move.kind == Move::Kind::kEnPassant) {
    next.board.Clear(Square::At(move.to.file(), rank));
  } else if (move.role == Role::kPawn && std::abs(move.to.rank() - rank) == 2) {
    next.en_passant = Square::At(move.to.file(), rank + Forward(turn()));
    after = Position(next);  // Which drops a right that no pawn can use.
  }
  return after;
}

}  // namespace miner
