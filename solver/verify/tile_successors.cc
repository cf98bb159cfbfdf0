#include "solver/verify/tile_successors.h"

#include <algorithm>

#include "chess/board/attacks.h"
#include "platform/status.h"
#include "solver/kernels/tile_sets.h"
#include "solver/values/tile_positions.h"

namespace miner {
namespace {

using ValuedTiles = std::vector<ValuedTile>;

Tile WithKingOn(Color color, Square square) {
  return color == Color::kWhite ? Tile::WithKingsOn(Bitboard::Of(square), Bitboard::All())
                                : Tile::WithKingsOn(Bitboard::All(), Bitboard::Of(square));
}

// Collects, for each value, the placements that have a move of that value.
class TileMoves {
 public:
  TileMoves(Tablebase& tablebase, const Board& men, Color mover, Metric metric)
      : tablebase_(tablebase), men_(men), us_(mover), them_(Opposite(mover)), metric_(metric) {}

  absl::Status AddAll() {
    offers_.reserve(metric_ == Metric::kResult ? 5 : 32);
    MINER_RETURN_IF_ERROR(AddKingMoves());
    for (const Role role : kPieceRoles) {
      for (const Square from : men_.Of(Piece{us_, role})) {
        for (const Square to : Attacks({us_, role}, from, men_.Occupied()) & ~men_.Of(us_)) {
          MINER_RETURN_IF_ERROR(AddMove({role, from, to, Victim(to)}));
        }
      }
    }
    for (const Square from : men_.Of(Piece{us_, Role::kPawn}))
      MINER_RETURN_IF_ERROR(AddPawnMoves(from));
    return absl::OkStatus();
  }

  // Each of `open` gets the value of its best move; those without a move stay in it.
  ValuedTiles TakeBest(Tile& open) {
    std::vector<ValuedTile*> order;
    order.reserve(offers_.size());
    for (ValuedTile& offer : offers_) order.push_back(&offer);
    std::sort(order.begin(), order.end(),
              [](const auto* a, const auto* b) { return a->value.IsBetterThan(b->value); });
    ValuedTiles best;
    best.reserve(offers_.size() + 1);
    for (ValuedTile* offer : order) {
      if (!(offer->kings &= open).Any()) continue;
      open -= offer->kings;
      best.push_back(*offer);
    }
    return best;
  }

 private:
  [[nodiscard]] std::optional<Role> Victim(Square square) const {
    const std::optional<Piece> piece = men_.At(square);
    return piece ? std::optional(piece->role) : std::nullopt;
  }

  // As in ProbeMove.
  [[nodiscard]] Metric Counted() const {
    return tablebase_.rules() == Rules::kFiftyMove ? Metric::kDtz : metric_;
  }
  [[nodiscard]] Metric AskedAfter(const Move& move) const {
    return EndsTheCount(move, Counted()) ? Metric::kResult : Counted();
  }

  // The placements that have a move of this value.
  Tile& Offers(const Move& move, Value after) {
    Value value = ValueOfMove(move, after, Counted(), tablebase_.rules());
    if (metric_ == Metric::kResult) value.depth = Plies();
    const auto same = std::find_if(offers_.begin(), offers_.end(),
                                   [&](const ValuedTile& offer) { return offer.value == value; });
    return (same != offers_.end() ? *same : offers_.emplace_back(ValuedTile{value, {}})).kings;
  }

  absl::Status AddKingMoves() {
    MINER_RETURN_IF_ERROR(
        AddKingSteps({}, men_, Tile::WithKingsOn(Bitboard::All(), Bitboard::All())));
    for (const Square to : men_.Of(them_)) {
      Board after = men_;
      after.Clear(to);
      MINER_RETURN_IF_ERROR(AddKingSteps({.captured = Victim(to)}, after, WithKingOn(us_, to)));
    }
    return absl::OkStatus();
  }

  absl::Status AddKingSteps(const Move& move, const Board& after, const Tile& arrivals) {
    return tablebase_.VisitTile(after, them_, AskedAfter(move),
                                [&](Value value, const Tile& kings) {
                                  Offers(move, value) |= KingSteps(kings & arrivals, us_);
                                });
  }

  absl::Status AddPawnMoves(Square from) {
    const Square ahead = Square::At(from.file(), from.rank() + Forward(us_));
    Bitboard targets =
        (PawnAttacks(us_, from) & men_.Of(them_)) | (Bitboard::Of(ahead) & ~men_.Occupied());
    if (from.rank() == RelativeRank(us_, 1) && targets.Has(ahead)) {
      targets |= Bitboard::Of(Square::At(from.file(), RelativeRank(us_, 3))) & ~men_.Occupied();
    }
    for (const Square to : targets & ~Bitboard::BackRanks())
      MINER_RETURN_IF_ERROR(AddMove({Role::kPawn, from, to, Victim(to)}));
    for (const Square to : targets& Bitboard::BackRanks()) {
      for (const Role role : kPieceRoles) {
        if (role != Role::kQueen && tablebase_.rules() == Rules::kQueenOnly) continue;
        MINER_RETURN_IF_ERROR(AddMove({Role::kPawn, from, to, Victim(to), role}));
      }
    }
    return absl::OkStatus();
  }

  absl::Status AddMove(const Move& move) {
    Board after = men_;
    after.Clear(Bitboard::Of(move.from).With(move.to));
    if (move.kind == Move::Kind::kEnPassant)
      after.Clear(Square::At(move.to.file(), move.from.rank()));
    after.Put({us_, move.promotion.value_or(move.role)}, move.to);
    const Bitboard path = Between(move.from, move.to);
    const auto offer = [&](Value value, const Tile& kings) {
      AddAvoiding(Offers(move, value), kings, path);
    };
    if (move.role != Role::kPawn || path.Empty())
      return tablebase_.VisitTile(after, them_, AskedAfter(move), offer);
    MINER_ASSIGN_OR_RETURN(ValuedTiles parts, tablebase_.ProbeTile(after, them_, AskedAfter(move)));
    MINER_RETURN_IF_ERROR(
        TileMoves(tablebase_, after, them_, AskedAfter(move)).AllowEnPassant(path.First(), parts));
    for (const ValuedTile& part : parts) offer(part.value, part.kings);
    return absl::OkStatus();
  }

  // A position with a capture en passant is not the stored one, and is valued by its own moves.
  absl::Status AllowEnPassant(Square passed, ValuedTiles& parts) {
    for (const Square from : PawnAttacks(them_, passed) & men_.Of(Piece{us_, Role::kPawn})) {
      MINER_RETURN_IF_ERROR(
          AddMove({Role::kPawn, from, passed, Role::kPawn, std::nullopt, Move::Kind::kEnPassant}));
    }
    if (offers_.empty()) return absl::OkStatus();
    Tile with_right{};
    for (const ValuedTile& offer : offers_) with_right |= offer.kings;
    with_right &= LegalKings(men_, us_);
    for (ValuedTile& part : parts) part.kings -= with_right;
    MINER_RETURN_IF_ERROR(AddAll());
    for (const ValuedTile& part : TakeBest(with_right)) parts.push_back(part);
    return absl::OkStatus();
  }

  Tablebase& tablebase_;
  Board men_;
  Color us_;
  Color them_;
  Metric metric_;
  ValuedTiles offers_;
};

}  // namespace

absl::StatusOr<std::vector<ValuedTile>> TileValuesByMoves(Tablebase& tablebase, const Board& men,
                                                          Color to_move, Metric metric) {
  TileMoves moves(tablebase, men, to_move, metric);
  MINER_RETURN_IF_ERROR(moves.AddAll());
  Tile moveless = LegalKings(men, to_move);
  ValuedTiles values = moves.TakeBest(moveless);

  // Every mate has the same value; a stalemated side may be allowed to pass.
  const Tile mates = moveless - LegalKings(men, Opposite(to_move));
  if (mates.Any()) values.push_back({{Outcome::kLoss}, mates});
  moveless -= mates;
  for (const Square white : moveless.WhiteKings()) {
    for (const Square black : moveless.BlackKings(white)) {
      MINER_ASSIGN_OR_RETURN(
          const Value value,
          ValueByMoves(tablebase, PositionAt(men, white, black, to_move), metric));
      values.push_back({value, Tile::WithKingsOn(Bitboard::Of(white), Bitboard::Of(black))});
    }
  }
  return values;
}

}  // namespace miner
