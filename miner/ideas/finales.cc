#include "miner/ideas/finales.h"

#include "heuristics/moves/meeting.h"
#include "miner/ideas/sieve.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// Black's move, a check, his answer and the capture.
constexpr Plies kLongestDomination{4};

Tile KingsWithMen(const FinalePattern& finale, const Board& men) {
  Tile kings{};
  for (const Board& board : finale.boards) {
    Board present = men;
    if (!finale.is_whole) present.Clear(~board.Occupied());
    if (present != board.WithoutKings()) continue;
    const auto squares = [&board](Color color) {
      const Bitboard king = board.Of(Piece{color, Role::kKing});
      return king.Any() ? king : Bitboard::All();
    };
    kings |= Tile::WithKingsOn(squares(Color::kWhite), squares(Color::kBlack));
  }
  return kings;
}

absl::StatusOr<Tile> KingsDominating(Oracle& oracle, const Board& men, const Tile& among) {
  if ((men.Of(Color::kBlack) & ~men.Of(Role::kPawn)).Empty()) return Tile{};
  Tile soon{};
  MINER_RETURN_IF_ERROR(oracle.LookAtTile(
      men, Color::kBlack, Metric::kDtz, [&](const Knowledge& known, const Tile& part) {
        if (known.at_most == Outcome::kLoss && known.fewest <= kLongestDomination) soon |= part;
      }));
  return Sieve(
      men, among & soon & LegalKings(men, Color::kWhite), Color::kBlack,
      [&](const Position& position) { return OrIfOutOfReach(IsDomination(oracle, position)); });
}

}  // namespace

absl::StatusOr<Tile> KingsShowing(Oracle& oracle, const FinalePattern& finale, const Board& men,
                                  Color to_move, Tile among) {
  using Kind = Ending::Kind;
  if (finale.turn.value_or(to_move) != to_move) return Tile{};
  if (!finale.boards.empty()) among &= KingsWithMen(finale, men);
  if (!finale.kind || finale.kind == Kind::kPositionalDraw || !among.Any()) return among;
  if (finale.kind != Kind::kStalemate && to_move == Color::kWhite) return Tile{};
  if (finale.kind == Kind::kDomination) return KingsDominating(oracle, men, among);

  const Tile unchecked = LegalKings(men, Opposite(to_move));
  among = (finale.kind == Kind::kMate ? among - unchecked : among & unchecked) -
          KingSteps(unchecked, to_move);
  return Sieve(men, among, to_move, [&](const Position& position) {
    return finale.king_squares.Has(position.board().King(to_move)) && IsFinale(position) &&
           (finale.picture == MatePicture() || MatePicture::Of(position).Includes(finale.picture));
  });
}

}  // namespace miner
