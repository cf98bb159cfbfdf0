#include "heuristics/taste/run_traits.h"

#include <algorithm>
#include <cmath>

#include "chess/motifs/mate_picture.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"

namespace miner {
namespace {

void NoteDiagram(const Position& start, Traits& traits) {
  const Board& board = start.board();
  const Square white = board.King(Color::kWhite);
  const Square black = board.King(Color::kBlack);
  traits.NoteIf("diagram: White is in check", start.InCheck());
  traits.NoteIf("diagram: White can take a man",
                !LegalMovesTo(start, board.Of(Color::kBlack)).empty());
  traits.Note("diagram: steps between the kings", KingDistance(white, black));
  traits.NoteIf("diagram: the kings are close", KingDistance(white, black) == 2);
  traits.NoteIf("diagram: White's king is on the edge", StepsFromEdge(white) == 0);
  traits.NoteIf("diagram: White's king is in a corner", IsCorner(white));
  traits.NoteIf("diagram: Black's king is on the edge", StepsFromEdge(black) == 0);
  traits.NoteIf("diagram: Black's king is in a corner", IsCorner(black));
  for (const Square man : board.Occupied() & ~board.Of(Role::kKing)) {
    const Piece piece = board.At(man).value();
    const bool is_white = piece.color == Color::kWhite;
    if (board.Attackers(man, Opposite(piece.color)).Any())
      traits.Note(
          is_white ? "diagram: a White man is attacked" : "diagram: a Black man is attacked", 1);
    if (piece.role == Role::kPawn) {
      const int rank = RelativeRank(piece.color, man.rank());
      traits.Note(is_white ? "diagram: steps of White's pawns" : "diagram: steps of Black's pawns",
                  rank - 1);
      traits.NoteIf(is_white ? "diagram: a White pawn is about to queen"
                             : "diagram: a Black pawn is about to queen",
                    rank == 6);
      traits.NoteIf("diagram: a pawn is at home", rank == 1);
      traits.Note(is_white ? "diagram: steps from White's king to his pawns"
                           : "diagram: steps from White's king to Black's pawns",
                  KingDistance(white, man));
      traits.Note(is_white ? "diagram: steps from Black's king to White's pawns"
                           : "diagram: steps from Black's king to his pawns",
                  KingDistance(black, man));
    } else {
      traits.NoteIf(is_white ? "diagram: a White piece is on the edge"
                             : "diagram: a Black piece is on the edge",
                    StepsFromEdge(man) == 0);
      traits.Note("diagram: steps from the pieces to the nearer king",
                  std::min(KingDistance(white, man), KingDistance(black, man)));
    }
  }
}

}  // namespace

Traits TraitsOfRunsStart(const Position& start, const SolutionStep& key, const RunStanding& run) {
  Traits traits = TraitsOfAnswer(start, key);
  NoteDiagram(start, traits);
  traits.Note("run: many others are as long", std::log2(run.peers));
  traits.NoteIf("run: two moves", run.length == 2);
  traits.NoteIf("run: three moves", run.length == 3);
  traits.NoteIf("run: ten moves or more", run.length >= 10 && !run.is_endless);
  traits.NoteIf("run: endless", run.is_endless);
  const Move& move = key.move.move;
  const Position after = start.After(move);
  const bool offers = IsSacrifice(start, move);
  traits.NoteIf("key: offers a man quietly", offers && !after.InCheck());
  traits.NoteIf("key: offers the queen", offers && move.role == Role::kQueen);
  traits.NoteIf("key: is a quiet move of a piece",
                move.role != Role::kKing && move.role != Role::kPawn && !after.InCheck());
  traits.NoteIf("key: is a quiet move against a queen",
                !after.InCheck() && !start.InCheck() &&
                    start.board().Of(Piece{Color::kBlack, Role::kQueen}).Any());
  traits.NoteIf("key: looks a little worse than another move",
                key.surprise > 0 && key.surprise < 1);
  traits.NoteIf("key: goes to the edge", move.role != Role::kPawn && StepsFromEdge(move.to) == 0);
  traits.Note("key: length in steps", std::log2(KingDistance(move.from, move.to)));
  traits.NoteIf("key: is a king's diagonal step", move.role == Role::kKing &&
                                                      move.from.file() != move.to.file() &&
                                                      move.from.rank() != move.to.rank());
  traits.Note("key: Black has many replies", std::log2(1 + LegalMoves(after).size()));
  return traits;
}

Traits TraitsOfRunsPlay(const Position& start, std::span<const Move> line) {
  Traits traits;
  const Position end = start.AfterLine(line);
  traits.NoteIf("end: mate", IsCheckmate(end));
  traits.NoteIf("end: stalemate", IsStalemate(end));
  traits.NoteIf("end: model finale",
                IsFinale(end) && MatePicture::Of(end).Has(MatePicture::Trait::kModel));
  Bitboard unmoved = start.board().Occupied();
  for (const Move& move : line) unmoved = unmoved.Without(move.from);
  traits.Note("play: men that do not move", unmoved.Count());
  traits.NoteIf("play: White's king does not move", unmoved.Has(start.board().King(Color::kWhite)));
  return traits;
}

}  // namespace miner
