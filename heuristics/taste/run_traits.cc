#include "heuristics/taste/run_traits.h"

#include <algorithm>
#include <cmath>

#include "chess/board/material.h"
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

bool FacesQueen(const Position& position) {
  return position.board().Of(Piece{Color::kBlack, Role::kQueen}).Any();
}

bool IsModel(const Position& finale) {
  return MatePicture::Of(finale).Has(MatePicture::Trait::kModel);
}

void NoteFinales(Goal goal, const Position& position, const Position& after, Traits& traits) {
  if (IsCheckmate(after)) {
    traits.Note("play: mate", 1);
    traits.NoteIf("play: a model finale", IsModel(after));
  }
  for (const Move& reply : LegalMoves(after)) {
    const Position next = after.After(reply);
    if (goal == Goal::kDraw && IsStalemate(next)) {
      traits.Note("play: stalemate", 1);
      traits.NoteIf("play: a model finale", IsModel(next));
    }
    const bool may_be_mated = StepsFromEdge(next.board().King(Color::kBlack)) == 0;
    traits.NoteIf("play: Black must mind a mate",
                  goal == Goal::kWin && may_be_mated && CanMate(next));
  }
  traits.NoteIf("play: White must mind a stalemate", goal == Goal::kWin && CanStalemate(position));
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
                !after.InCheck() && !start.InCheck() && FacesQueen(start));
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

Traits TraitsOfWaysIn(const WaysIn& ways) {
  Traits traits;
  traits.Note("before: Black has many last moves", std::log2(1 + ways.last_moves));
  traits.Note("before: many only moves lead here", std::log2(1 + ways.only_moves));
  traits.NoteIf("before: no only move leads here", ways.only_moves == 0);
  return traits;
}

Traits TraitsOfRunTree(const RunTree& tree) {
  Traits traits;
  traits.Note("play: many only moves in all", std::log2(tree.positions));
  traits.Note("play: many different second moves", std::log2(1 + tree.second_moves));
  traits.NoteIf("play: comes back to the diagram", tree.returns_to_start);
  return traits;
}

Traits TraitsOfOnlyMove(Goal goal, const Position& position, const SolutionStep& step) {
  Traits traits;
  const Move& move = step.move.move;
  const Position after = position.After(move);
  NoteFinales(goal, position, after, traits);
  for (const Move& reply : step.replies) {
    traits.NoteIf("play: Black under-promotes with check",
                  reply.IsUnderPromotion() && after.After(reply).InCheck());
  }
  traits.NoteIf("play: a reciprocal zugzwang", step.sets_zugzwang);
  traits.NoteIf("play: domination", goal == Goal::kWin && SeemsDomination(after));
  if (step.is_forced) return traits;
  const bool offers = !move.IsCapture() && IsSacrifice(position, move);
  const bool is_quiet = !move.IsZeroing() && !after.InCheck() && !position.InCheck();
  traits.Note("play: a move that looks worse than another", std::log2(1 + step.surprise));
  traits.NoteIf("play: an under-promotion", move.IsUnderPromotion());
  traits.NoteIf("play: a sacrifice with check", offers && after.InCheck());
  traits.NoteIf("play: a quiet sacrifice", offers && !after.InCheck());
  traits.NoteIf("play: a move into a corner", is_quiet && IsCorner(move.to));
  traits.NoteIf("play: a quiet move that leaves a piece to be taken",
                is_quiet && !offers && GainAtHand(after) >= Worth(Role::kKnight));
  traits.NoteIf("play: a quiet move against a queen", is_quiet && FacesQueen(position));
  traits.NoteIf("play: a fork with check",
                after.InCheck() && !offers && ThreatensAMan(after, move));
  return traits;
}

}  // namespace miner
