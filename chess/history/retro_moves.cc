#include "chess/history/retro_moves.h"

#include "chess/play/legal_moves.h"

namespace miner {
namespace {

// Each method offers some last moves, and returns true as soon as one is accepted.
class RetroGenerator {
 public:
  RetroGenerator(const Position& position, Rules rules,
                 absl::FunctionRef<bool(const RetroMove&)> accept)
      : position_(position),
        board_(position.board()),
        empty_(~board_.Occupied()),
        us_(Opposite(position.turn())),
        them_(position.turn()),
        rules_(rules),
        accept_(accept) {}

  [[nodiscard]] bool Generate() const {
    if (const std::optional<Square> skipped = position_.en_passant()) {
      return Offer(
          {.role = Role::kPawn, .from = Back(*skipped), .to = *skipped->Offset(0, Forward(us_))});
    }
    if (MovesOfMen(std::nullopt) || Castlings() || Pass()) return true;
    if (board_.Of(them_).Count() == 16) return false;
    for (const Role victim : kPieceRoles) {
      if (MovesOfMen(victim)) return true;
    }
    return HasRoomForPawn(them_) && (MovesOfMen(Role::kPawn) || EnPassantCaptures());
  }

 private:
  [[nodiscard]] Square Back(Square square) const { return *square.Offset(0, -Forward(us_)); }
  [[nodiscard]] Bitboard OurRank(int rank) const { return Bitboard::Rank(RelativeRank(us_, rank)); }
  [[nodiscard]] bool HasRoomForPawn(Color color) const {
    return board_.Of(Piece{color, Role::kPawn}).Count() < 8;
  }

  // The men that a right to castle shows never to have moved.
  [[nodiscard]] Bitboard Unmoved() const {
    const Bitboard rooks = position_.castling_rooks() & board_.Of(us_);
    return rooks.Any() ? rooks.With(board_.King(us_)) : rooks;
  }

  [[nodiscard]] Bitboard PawnOrigins(Square to, bool captures) const {
    if (captures) return PawnAttacks(them_, to) & empty_ & ~OurRank(0);
    Bitboard origins = Bitboard::Of(Back(to)) & empty_ & ~OurRank(0);
    if (origins.Any() && OurRank(3).Has(to)) origins |= Bitboard::Of(Back(Back(to))) & empty_;
    return origins;
  }

  [[nodiscard]] bool MovesOfMen(std::optional<Role> victim) const {
    Bitboard arrivals = board_.Of(us_) & ~Unmoved();
    if (victim == Role::kPawn) arrivals &= ~Bitboard::BackRanks();
    for (const Role role : kRoles) {
      for (const Square to : board_.Of(role) & arrivals) {
        const Move move{.role = role, .to = to, .captured = victim};
        const Bitboard origins = role == Role::kPawn ? PawnOrigins(to, victim.has_value())
                                                     : Attacks({us_, role}, to, ~empty_) & empty_;
        if (OfferFrom(origins, move) || Promotions(move)) return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool Promotions(Move move) const {
    if (!OurRank(7).Has(move.to) || move.role == Role::kKing || !HasRoomForPawn(us_)) return false;
    if (rules_ == Rules::kQueenOnly && move.role != Role::kQueen) return false;
    move.promotion = move.role;
    move.role = Role::kPawn;
    return OfferFrom(PawnOrigins(move.to, move.IsCapture()), move);
  }

  [[nodiscard]] bool EnPassantCaptures() const {
    for (const Square to : board_.Of(Piece{us_, Role::kPawn}) & OurRank(5)) {
      if (!empty_.Has(Back(to)) || !empty_.Has(*to.Offset(0, Forward(us_)))) continue;
      const Move move{
          .role = Role::kPawn, .to = to, .captured = Role::kPawn, .kind = Move::Kind::kEnPassant};
      if (OfferFrom(PawnOrigins(to, /*captures=*/true), move)) return true;
    }
    return false;
  }

  [[nodiscard]] bool Castlings() const {
    const Square king = board_.King(us_);
    if (!OurRank(0).Has(king) || (king.file() != 2 && king.file() != 6)) return false;
    const Square home = Square::At(4, king.rank());
    const Square corner = Square::At(king.file() == 6 ? 7 : 0, king.rank());
    const Square rook = Between(home, king).First();
    if (board_.At(rook) != Piece{us_, Role::kRook} || !empty_.Has(home) || !empty_.Has(corner)) {
      return false;
    }
    Setup before = SetupBefore();
    before.board.Clear(Bitboard::Of(king).With(rook));
    before.board.Put({us_, Role::kKing}, home);
    before.board.Put({us_, Role::kRook}, corner);
    before.castling_rooks |= Bitboard::Of(corner);
    return OfferIfLegal({.from = home, .to = king, .kind = Move::Kind::kCastling}, before);
  }

  [[nodiscard]] bool Pass() const {
    return rules_ == Rules::kNullMove && OfferIfLegal(Move::Pass(), SetupBefore());
  }

  [[nodiscard]] Setup SetupBefore() const {
    return {.board = board_, .turn = us_, .castling_rooks = position_.castling_rooks()};
  }

  [[nodiscard]] bool OfferIfLegal(const Move& move, const Setup& setup) const {
    const absl::StatusOr<Position> before = Position::FromSetup(setup);
    if (!before.ok()) return false;
    return IsLegal(*before, move, rules_) && accept_({move, *before});
  }

  [[nodiscard]] bool OfferFrom(Bitboard origins, Move move) const {
    for (const Square from : origins) {
      move.from = from;
      if (Offer(move)) return true;
    }
    return false;
  }

  // The move leaves its king safe, as the position shows, so it is legal if the earlier position
  // is.
  [[nodiscard]] bool Offer(const Move& move) const {
    Setup setup = SetupBefore();
    setup.board.Clear(move.to);
    setup.board.Put({us_, move.role}, move.from);
    if (move.kind == Move::Kind::kEnPassant) {
      setup.board.Put({them_, Role::kPawn}, Back(move.to));
      setup.en_passant = move.to;
    } else if (move.captured) {
      setup.board.Put({them_, *move.captured}, move.to);
    }
    std::optional<Position> before = Position::FromBoard(setup.board, us_);
    if (!before) return false;
    if (setup.en_passant || setup.castling_rooks.Any()) return OfferIfLegal(move, setup);
    return accept_({move, *before});
  }

  const Position& position_;
  const Board& board_;
  Bitboard empty_;
  Color us_;  // The side that has just moved.
  Color them_;
  Rules rules_;
  absl::FunctionRef<bool(const RetroMove&)> accept_;
};

}  // namespace

bool AnyRetroMove(const Position& position, Rules rules, EnPassantRight right,
                  absl::FunctionRef<bool(const RetroMove&)> accept) {
  const auto accept_with_right = [&](const RetroMove& retro) {
    const bool gives_other_right = right == EnPassantRight::kAsGiven &&
                                   retro.move.role == Role::kPawn &&
                                   retro.before.After(retro.move) != position;
    return !gives_other_right && accept(retro);
  };
  return RetroGenerator(position, rules, accept_with_right).Generate();
}

std::vector<RetroMove> RetroMoves(const Position& position, Rules rules, EnPassantRight right) {
  std::vector<RetroMove> found;
  AnyRetroMove(position, rules, right, [&](const RetroMove& retro) {
    found.push_back(retro);
    return false;
  });
  return found;
}

}  // namespace miner
