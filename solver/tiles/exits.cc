#include "solver/tiles/exits.h"

namespace miner {
namespace {

Slice WithoutPawn(Slice slice, Color color, Square square) {
  slice.material = slice.material.Without({color, Role::kPawn});
  slice.pawns[color] = slice.pawns[color].Without(square);
  return slice;
}

Slice WithPawnMoved(Slice slice, Color color, Square from, Square to) {
  slice.pawns[color] = slice.pawns[color].Without(from).With(to);
  return slice;
}

constexpr std::size_t kUsualExits = 12;

class ExitLister {
 public:
  ExitLister(const Slice& slice, Color mover, Rules rules)
      : slice_(slice), us_(mover), them_(Opposite(mover)), rules_(rules) {}

  std::vector<Exit> List() && {
    exits_.reserve(kUsualExits);
    for (const Role role : kRoles) {
      if (role == Role::kPawn || slice_.material.Count(Piece{us_, role}) == 0) continue;
      ForEachVictim(Bitboard::All(), [&](Role victim, Bitboard squares, const Slice& child) {
        exits_.push_back({{us_, role}, Bitboard::All(), squares, victim, std::nullopt, child, {}});
      });
    }
    for (const Square from : slice_.pawns[us_]) {
      AddSteps(from);
      for (const Square to : PawnAttacks(us_, from)) {
        ForEachVictim(Bitboard::Of(to), [&](Role victim, Bitboard /*squares*/, const Slice& child) {
          AddPawnMove(from, to, victim, child);
        });
      }
    }
    return std::move(exits_);
  }

 private:
  // Calls `visit(role, squares, slice without it)` for whatever may be captured on `squares`.
  template <typename Visit>
  void ForEachVictim(Bitboard squares, Visit visit) const {
    const Bitboard free = squares & ~slice_.AllPawns();
    for (const Role role : kPieceRoles) {
      if (free.Empty() || slice_.material.Count(Piece{them_, role}) == 0) continue;
      visit(role, free, Slice{slice_.material.Without({them_, role}), slice_.pawns});
    }
    for (const Square square : squares& slice_.pawns[them_]) {
      visit(Role::kPawn, Bitboard::Of(square), WithoutPawn(slice_, them_, square));
    }
  }

  void AddSteps(Square from) {
    const Square ahead = Square::At(from.file(), from.rank() + Forward(us_));
    if (slice_.AllPawns().Has(ahead)) return;
    AddPawnMove(from, ahead, std::nullopt, slice_);
    const Square two_ahead = Square::At(from.file(), RelativeRank(us_, 3));
    if (from.rank() != RelativeRank(us_, 1) || slice_.AllPawns().Has(two_ahead)) return;
    AddPawnMove(from, two_ahead, std::nullopt, slice_);
    for (const Square capturer : PawnAttacks(us_, ahead) & slice_.pawns[them_]) {
      exits_.back().en_passant_replies.push_back(
          {capturer, WithPawnMoved(WithoutPawn(slice_, us_, from), them_, capturer, ahead)});
    }
  }

  // `rest` is the slice with any victim gone and the pawn not yet moved.
  void AddPawnMove(Square from, Square to, std::optional<Role> victim, const Slice& rest) {
    const auto add = [&](std::optional<Role> promotion, const Slice& child) {
      exits_.push_back(
          {{us_, Role::kPawn}, Bitboard::Of(from), Bitboard::Of(to), victim, promotion, child, {}});
    };
    if (!Bitboard::BackRanks().Has(to))
      return add(std::nullopt, WithPawnMoved(rest, us_, from, to));
    for (const Role role : PromotionsUnder(rules_)) {
      Slice child = WithoutPawn(rest, us_, from);
      child.material = child.material.With({us_, role});
      add(role, child);
    }
  }

  const Slice& slice_;
  Color us_;
  Color them_;
  Rules rules_;
  std::vector<Exit> exits_;
};

}  // namespace

std::vector<Exit> ExitsOf(const Slice& slice, Color mover, Rules rules) {
  return ExitLister(slice, mover, rules).List();
}

Board AfterEnPassant(const ExitMove& double_step, const EnPassantReply& reply) {
  Board men = double_step.after;
  men.Clear(Bitboard::Of(double_step.to).With(reply.from));
  men.Put({Opposite(double_step.exit->mover.color), Role::kPawn}, double_step.path);
  return men;
}

}  // namespace miner
