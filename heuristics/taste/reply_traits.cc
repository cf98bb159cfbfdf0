#include "heuristics/taste/reply_traits.h"

#include <cmath>

#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"

namespace miner {
namespace {

double StraightDistance(Square a, Square b) {
  return std::hypot(a.file() - b.file(), a.rank() - b.rank());
}

Square QueeningSquare(Square white_pawn) { return Square::At(white_pawn.file(), 7); }

void NoteKingsStep(const Board& board, const Move& step, Traits& traits) {
  const auto nearer = [&step](Square square) {
    return KingDistance(step.from, square) - KingDistance(step.to, square);
  };
  const auto straighter = [&step](Square square) {
    return StraightDistance(step.from, square) - StraightDistance(step.to, square);
  };
  const Square other = board.King(Color::kWhite);
  traits.Note("Black: king nears White's", nearer(other));
  traits.Note("Black: king heads straight for White's", straighter(other));
  traits.Note("Black: king nears the edge", StepsFromEdge(step.from) - StepsFromEdge(step.to));
  traits.NoteIf("Black: king goes into a corner", IsCorner(step.to));
  traits.NoteIf("Black: king takes the opposition",
                KingDistance(step.to, other) == 2 &&
                    (step.to.file() == other.file() || step.to.rank() == other.rank()));
  traits.NoteIf("Black: king steps diagonally",
                step.from.file() != step.to.file() && step.from.rank() != step.to.rank());
  for (const Square man : board.Occupied() & ~board.Of(Role::kKing)) {
    const Piece piece = board.At(man).value();
    const bool is_own = piece.color == Color::kBlack;
    if (piece.role != Role::kPawn) {
      traits.Note(is_own ? "Black: king nears his piece" : "Black: king nears a White piece",
                  nearer(man));
      continue;
    }
    traits.Note(is_own ? "Black: king nears his pawn" : "Black: king nears a White pawn",
                nearer(man));
    traits.Note(is_own ? "Black: king heads straight for his pawn"
                       : "Black: king heads straight for a White pawn",
                straighter(man));
    if (!is_own)
      traits.Note("Black: king nears White's queening square", nearer(QueeningSquare(man)));
  }
}

void NotePiecesMove(const Board& before, const Board& after, const Move& move, Traits& traits) {
  traits.NoteIf("Black: piece goes to the edge", StepsFromEdge(move.to) == 0);
  traits.NoteIf("Black: piece flees", before.Attackers(move.from, Color::kWhite).Any());
  traits.Note("Black: piece goes far", std::log2(KingDistance(move.from, move.to)));
  for (const Color color : kColors) {
    const Square king = before.King(color);
    traits.Note(
        color == Color::kBlack ? "Black: piece nears his king" : "Black: piece nears White's king",
        std::log2(KingDistance(move.from, king)) - std::log2(KingDistance(move.to, king)));
  }
  const Bitboard reach = Attacks({Color::kBlack, move.role}, move.to, after.Occupied());
  for (const Square pawn : after.Of(Piece{Color::kWhite, Role::kPawn})) {
    const Square goal = QueeningSquare(pawn);
    traits.NoteIf("Black: piece stops a pawn",
                  (reach.With(move.to) & Between(pawn, goal).With(goal)).Any());
  }
}

}  // namespace

Traits TraitsOfReply(const Position& position, const DefenceFacts& defence) {
  Traits traits;
  const Move& reply = defence.reply;
  const Position asked = position.After(reply);
  traits.NoteIf("Black: checks", asked.InCheck());
  traits.NoteIf("Black: takes a piece", reply.IsCapture() && reply.captured != Role::kPawn);
  traits.NoteIf("Black: takes a pawn", reply.captured == Role::kPawn);
  traits.NoteIf("Black: queens", reply.promotion == Role::kQueen);
  traits.NoteIf("Black: under-promotes with check", reply.IsUnderPromotion() && asked.InCheck());
  traits.NoteIf("Black: under-promotes quietly", reply.IsUnderPromotion() && !asked.InCheck());
  traits.NoteIf("Black: pushes a pawn", reply.role == Role::kPawn && !reply.promotion);
  traits.NoteIf("Black: moves his king", reply.role == Role::kKing);
  traits.NoteIf("Black: attacks a man", ThreatensAMan(asked, reply));
  traits.NoteIf("Black: offers a man", IsSacrifice(position, reply));
  traits.NoteIf("Black: offers a man with check", asked.InCheck() && IsSacrifice(position, reply));
  traits.NoteIf("Black: leaves a man to be taken",
                !IsSacrifice(position, reply) && GainAtHand(asked) > 0);
  traits.NoteIf("Black: gives up", defence.gives_up);
  traits.NoteIf("Black: forces an under-promotion", defence.forces_under_promotion);
  traits.NoteIf("Black: holds out longest", defence.resistance == 1);
  traits.Note("Black: share of the resistance given up", 1 - defence.resistance);
  traits.NoteIf("Black: plays the most natural move", defence.lag == 0);
  traits.Note("Black: looks worse than another move", std::log2(1 + defence.lag));
  traits.Note("Black: other defences have this answer", std::log2(1 + defence.with_same_answer));
  traits.Note("Black: share of other moves that the answer meets", defence.share_met_alike);
  traits.NoteIf("Black: needs an answer of its own", defence.share_met_alike == 0);
  traits.Note("Black: other defences are harder to meet", std::log2(1 + defence.harder));
  traits.Note("Black: has many moves", std::log2(LegalMoves(position).size()));
  traits.Note("Black: has many threats", std::log2(1 + defence.threats));
  if (reply.role == Role::kKing) {
    NoteKingsStep(position.board(), reply, traits);
  } else if (reply.role != Role::kPawn) {
    NotePiecesMove(position.board(), asked.board(), reply, traits);
  } else {
    traits.NoteIf("Black: makes a double step", KingDistance(reply.from, reply.to) == 2);
  }
  return traits;
}

}  // namespace miner
