#include "chess/play/legal_moves.h"

#include <algorithm>

namespace miner {
namespace {

class MoveGenerator {
 public:
  MoveGenerator(const Position& position, Rules rules, Bitboard destinations, MoveList& moves)
      : position_(position),
        board_(position.board()),
        us_(position.turn()),
        them_(Opposite(us_)),
        king_(board_.King(us_)),
        checkers_(position.Checkers()),
        rules_(rules),
        destinations_(destinations & ~board_.Of(us_)),
        moves_(moves) {}

  void Generate() {
    AddKingMoves();
    if (checkers_.Several()) return;
    if (checkers_.Empty()) AddCastlings();
    for (const Role role : kPieceRoles) {
      for (const Square from : board_.Of(Piece{us_, role})) {
        const Bitboard reach = Attacks({us_, role}, from, board_.Occupied());
        for (const Square to : KeepingKingSafe(from, reach)) moves_.push_back(Make(role, from, to));
      }
    }
    for (const Square from : board_.Of(Piece{us_, Role::kPawn})) AddPawnMoves(from);
    AddEnPassant();
    if (rules_ == Rules::kNullMove && moves_.empty() && checkers_.Empty()) {
      moves_.push_back(Move::Pass());
    }
  }

 private:
  [[nodiscard]] Move Make(Role role, Square from, Square to) const {
    Move move{.role = role, .from = from, .to = to};
    if (board_.Of(them_).Has(to)) move.captured = board_.At(to)->role;
    return move;
  }

  // Where in `reach` the man on `from` may go: it must capture or block whatever its absence lets
  // attack.
  [[nodiscard]] Bitboard KeepingKingSafe(Square from, Bitboard reach) const {
    reach &= destinations_;
    if (reach.Empty()) return reach;
    const Bitboard threats = board_.Attackers(king_, them_, board_.Occupied().Without(from));
    if (threats.Empty()) return reach;
    return threats.Several() ? Bitboard() : reach & (threats | Between(king_, threats.First()));
  }

  [[nodiscard]] bool IsSafeForKing(Square square) const {
    return board_.Attackers(square, them_, board_.Occupied().Without(king_)).Empty();
  }

  void AddKingMoves() {
    for (const Square to : KingAttacks(king_) & destinations_) {
      if (IsSafeForKing(to)) moves_.push_back(Make(Role::kKing, king_, to));
    }
  }

  void AddCastlings() {
    for (const Square rook : position_.castling_rooks() & board_.Of(us_)) {
      const int step = rook.file() > king_.file() ? 1 : -1;
      const Square to = Square::At(king_.file() + 2 * step, king_.rank());
      if (destinations_.Has(to) && (Between(king_, rook) & board_.Occupied()).Empty() &&
          IsSafeForKing(to) && IsSafeForKing(Square::At(king_.file() + step, king_.rank()))) {
        moves_.push_back({.from = king_, .to = to, .kind = Move::Kind::kCastling});
      }
    }
  }

  void AddPawnMoves(Square from) {
    Bitboard reach = PawnAttacks(us_, from) & board_.Of(them_);
    const Square ahead = Square::At(from.file(), from.rank() + Forward(us_));
    if (!board_.Occupied().Has(ahead)) {
      reach |= Bitboard::Of(ahead);
      if (from.rank() == RelativeRank(us_, 1)) {
        reach |= Bitboard::Of(Square::At(from.file(), RelativeRank(us_, 3))) & ~board_.Occupied();
      }
    }
    for (const Square to : KeepingKingSafe(from, reach)) {
      Move move = Make(Role::kPawn, from, to);
      if (!Bitboard::BackRanks().Has(to)) {
        moves_.push_back(move);
        continue;
      }
      for (const Role role : PromotionsUnder(rules_)) {
        move.promotion = role;
        moves_.push_back(move);
      }
    }
  }

  void AddEnPassant() {
    if (!position_.en_passant() || !destinations_.Has(*position_.en_passant())) return;
    for (const Square from : position_.EnPassantCapturers()) {
      moves_.push_back({.role = Role::kPawn,
                        .from = from,
                        .to = *position_.en_passant(),
                        .captured = Role::kPawn,
                        .kind = Move::Kind::kEnPassant});
    }
  }

  const Position& position_;
  const Board& board_;
  Color us_;
  Color them_;
  Square king_;
  Bitboard checkers_;
  Rules rules_;
  Bitboard destinations_;
  MoveList& moves_;
};

}  // namespace

MoveList LegalMoves(const Position& position, Rules rules) {
  MoveList moves;
  MoveGenerator(position, rules, Bitboard::All(), moves).Generate();
  return moves;
}

MoveList LegalMovesTo(const Position& position, Bitboard destinations) {
  MoveList moves;
  MoveGenerator(position, Rules::kCodex, destinations, moves).Generate();
  return moves;
}

bool IsLegal(const Position& position, const Move& move, Rules rules) {
  const MoveList moves = LegalMoves(position, rules);
  return std::find(moves.begin(), moves.end(), move) != moves.end();
}

bool HasLegalMove(const Position& position) {
  // Nearly every king has a flight, which is much quicker to see than all the moves.
  const Board& board = position.board();
  const Square king = board.King(position.turn());
  for (const Square flight : KingAttacks(king) & ~board.Of(position.turn())) {
    if (board.Attackers(flight, Opposite(position.turn()), board.Occupied().Without(king)).Empty())
      return true;
  }
  return !LegalMoves(position).empty();
}

bool IsCheckmate(const Position& position) { return position.InCheck() && !HasLegalMove(position); }

bool IsStalemate(const Position& position) {
  return !position.InCheck() && !HasLegalMove(position);
}

}  // namespace miner
