#include "heuristics/taste/take_back_traits.h"

#include <algorithm>
#include <cmath>

#include "chess/board/material.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"

namespace miner {
namespace {

void NoteMove(const Position& before, const Move& move, Traits& traits) {
  constexpr ByRole<const char*> kMovers = {{"the king moves", "a queen moves", "a rook moves",
                                            "a bishop moves", "a knight moves", "a pawn moves"}};
  constexpr ByRole<const char*> kVictims = {
      {"", "takes a queen", "takes a rook", "takes a bishop", "takes a knight", "takes a pawn"}};
  const Position after = before.After(move);
  const Board& board = before.board();
  traits.Note(kMovers[move.role], 1);
  if (move.captured) traits.Note(kVictims[*move.captured], 1);
  traits.NoteIf("the king takes", move.IsCapture() && move.role == Role::kKing);
  traits.NoteIf("a pawn takes", move.IsCapture() && move.role == Role::kPawn);
  traits.NoteIf("takes a queen where a pawn promotes",
                move.captured == Role::kQueen && move.to.rank() == RelativeRank(before.turn(), 0));
  traits.NoteIf("queens", move.promotion == Role::kQueen);
  traits.NoteIf("under-promotes", move.IsUnderPromotion());
  traits.NoteIf("parries a check", before.InCheck());
  traits.NoteIf("takes the man that checks", before.Checkers().Has(move.to));
  traits.NoteIf("parries a double check", before.Checkers().Several());
  traits.NoteIf("is forced", IsForced(before));
  traits.NoteIf("offers the man", IsSacrifice(before, move));
  traits.NoteIf("exchanges",
                move.IsCapture() && after.board().Attackers(move.to, after.turn()).Any());
  traits.NoteIf("attacks a man", ThreatensAMan(after, move));
  traits.NoteIf("leaves an attacked square",
                move.role != Role::kKing && board.Attackers(move.from, after.turn()).Any());
  traits.NoteIf("comes from the edge", StepsFromEdge(move.from) == 0);
  traits.Note("its length", std::log2(KingDistance(move.from, move.to)));
  traits.Note("nears the other king", KingDistance(move.from, board.King(after.turn())) -
                                          KingDistance(move.to, board.King(after.turn())));
  const double surprise = Surprise(before, move);
  traits.NoteIf("is the most natural move", surprise == 0);
  traits.Note("looks worse than another move", std::log2(1 + surprise));
  const MoveList moves = LegalMoves(before);
  traits.NoteIf("passes over a capture", std::ranges::any_of(moves, [&move](const Move& other) {
                  return other.IsCapture() && other.captured != Role::kPawn && other.to != move.to;
                }));
  traits.NoteIf(
      "another man could take there",
      move.IsCapture() && std::ranges::count(moves, move.to, &Move::to) > 1 && !move.promotion);
  if (!before.InCheck())
    traits.Note("the other side had a threat",
                std::log2(1 + GainAtHand(before.After(Move::Pass()))));
}

void NoteMen(const Board& board, const Move& move, Color mover, Traits& traits) {
  const int lead = MaterialLead(board);
  traits.Note("White's lead in pawns", std::max(0, lead));
  traits.Note("Black's lead in pawns", std::max(0, -lead));
  traits.Note("a lead beyond a rook", std::max(0, std::abs(lead) - Worth(Role::kRook)));
  traits.NoteIf("there is a promoted man", HasPromotedMan(board));
  if (!move.IsCapture()) return;
  traits.Note("takes, for each man beyond five", board.Occupied().Count() - 5);
  if (move.captured != Role::kPawn) return;
  traits.Note("takes a pawn, for each rank that it has come",
              RelativeRank(Opposite(mover), move.to.rank()) - 1);
  traits.NoteIf(
      "takes a doubled pawn",
      (board.Of(Piece{Opposite(mover), Role::kPawn}) & Bitboard::File(move.to.file())).Several());
}

void NoteSequel(const Position& before, const Move& move, std::span<const Move> sequel,
                Traits& traits) {
  traits.NoteIf("is taken at once", !sequel.empty() && sequel[0].to == move.to);
  if (sequel.size() < 2) return;
  const Move& next = sequel[1];
  const bool goes_on = next.from == move.to;
  traits.NoteIf("the same man moves next", goes_on);
  traits.NoteIf("the man then goes back", goes_on && next.to == move.from);
  const MoveList moves = LegalMovesTo(before, Bitboard::Of(next.to));
  const bool had_next = std::ranges::count(moves, goes_on ? move.from : next.from, &Move::from) > 0;
  traits.NoteIf("the next move could have come first", had_next && !goes_on);
  traits.NoteIf("the man could have gone straight there", had_next && goes_on);
  traits.NoteIf("clears a square for the play",
                std::ranges::count(sequel.first(std::min<std::size_t>(4, sequel.size())), move.from,
                                   &Move::to) > 0);
  traits.NoteIf("attacks the man that moves next",
                before.After(move).board().Attackers(sequel[0].from, before.turn()).Has(move.to));
  traits.NoteIf("uncovers a check", (before.After(move).Checkers().Without(move.to)).Any());
}

}  // namespace

bool HasPromotedMan(const Board& board) {
  return std::ranges::any_of(kColors, [&board](Color color) {
    const Bitboard bishops = board.Of(Piece{color, Role::kBishop});
    return board.Of(Piece{color, Role::kQueen}).Several() ||
           board.Of(Piece{color, Role::kRook}).Count() > 2 ||
           board.Of(Piece{color, Role::kKnight}).Count() > 2 ||
           (bishops & Bitboard::LightSquares()).Several() ||
           (bishops & ~Bitboard::LightSquares()).Several();
  });
}

Traits TraitsOfTakeBack(const Position& before, const Move& move, std::span<const Move> sequel) {
  Traits traits;
  NoteMove(before, move, traits);
  NoteMen(before.board(), move, before.turn(), traits);
  NoteSequel(before, move, sequel, traits);
  return traits;
}

}  // namespace miner
