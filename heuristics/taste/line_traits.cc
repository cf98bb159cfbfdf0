#include "heuristics/taste/line_traits.h"

#include <algorithm>
#include <cmath>

#include "chess/board/material.h"
#include "chess/motifs/mate_picture.h"
#include "chess/play/legal_moves.h"
#include "heuristics/lines/defence_policy.h"
#include "heuristics/scoring/appeal.h"

namespace miner {
namespace {

// The plausibility of the best try that the reply refutes, shared among its refutations.
double ThematicWeight(const SolutionStep& step, const Move& reply) {
  double most = 0;
  for (const Try& attempt : step.tries) {
    const auto is_reply = [&reply](const Move& move) { return IsAlike(move, reply); };
    if (std::ranges::any_of(attempt.refutations, is_reply))
      most = std::max(most, attempt.plausibility / static_cast<double>(attempt.refutations.size()));
  }
  return most;
}

}  // namespace

Traits TraitsOfAnswer(const Position& asked, const SolutionStep& answer) {
  Traits traits;
  const Move& move = answer.move.move;
  const Position after = asked.After(move);
  const bool is_quiet = !move.IsCapture() && !move.promotion && !after.InCheck();
  traits.NoteIf("White: has time-wasters", answer.move.standing == Standing::kUnique);
  traits.NoteIf("White: has a minor dual", answer.move.standing == Standing::kMinorDual);
  traits.NoteIf("White: is forced", answer.is_forced);
  if (answer.is_forced) return traits;
  traits.Note("White: plausible moves fail", answer.merit);
  traits.Note("White: looks worse than another move", std::log2(1 + answer.surprise));
  traits.NoteIf("White: plays the most natural move", answer.surprise == 0);
  traits.NoteIf("White: moves quietly", is_quiet && !asked.InCheck());
  traits.NoteIf("White: moves his king", move.role == Role::kKing);
  traits.NoteIf("White: pushes a pawn", move.role == Role::kPawn && !move.promotion);
  traits.NoteIf("White: checks", after.InCheck());
  traits.NoteIf("White: takes a piece", move.IsCapture() && move.captured != Role::kPawn);
  traits.NoteIf("White: takes a pawn", move.captured == Role::kPawn);
  traits.NoteIf("White: queens", move.promotion == Role::kQueen);
  traits.NoteIf("White: under-promotes", move.IsUnderPromotion());
  traits.NoteIf("White: sacrifices", IsSacrifice(asked, move));
  traits.NoteIf("White: goes into a corner", IsCorner(move.to));
  traits.NoteIf("White: sets a reciprocal zugzwang", answer.sets_zugzwang);
  traits.NoteIf("White: avoids or offers stalemate", answer.has_stalemate_motive);
  traits.NoteIf("White: reaches a domination", answer.end == Ending::Kind::kDomination);
  traits.NoteIf("White: reaches a plain result", answer.end == Ending::Kind::kPlain);
  traits.NoteIf("White: leaves Black one move", IsForced(after));
  traits.NoteIf("White: attacks a man", ThreatensAMan(after, move));
  traits.NoteIf(
      "White: leaves a man to be taken",
      std::ranges::any_of(LegalMovesTo(after, after.board().Of(Color::kWhite).Without(move.to)),
                          &Move::IsCapture));
  return traits;
}

Traits TraitsOfDefence(const Position& position, const DefenceFacts& defence) {
  Traits traits = TraitsOfReply(position, defence);
  if (!defence.answer) return traits;
  const Move& reply = defence.reply;
  const Move& answer = defence.answer->move.move;
  const Position asked = position.After(reply);
  traits.Add(TraitsOfAnswer(asked, *defence.answer));
  traits.Note("moves", 1);
  traits.NoteIf("moves with three men", asked.MenCount() == 3);
  traits.NoteIf("moves with four men", asked.MenCount() == 4);
  traits.NoteIf("White: takes the man that has just moved", answer.to == reply.to);
  traits.NoteIf("Black: threatens to queen", reply.role == Role::kPawn && reply.to.rank() == 1);
  traits.NoteIf("Black: declines a capture",
                !reply.IsCapture() && std::ranges::any_of(LegalMoves(position), &Move::IsCapture));
  traits.NoteIf("White: declines an offer", answer.to != reply.to && IsSacrifice(position, reply));
  return traits;
}

Traits TraitsInLine(std::span<const LineMove> line, const Position& position,
                    const DefenceFacts& defence) {
  Traits traits;
  if (line.empty()) return traits;
  const Move& reply = defence.reply;
  const Move& last = line.back().move;
  traits.NoteIf("Black: takes the man that has just moved", reply.to == last.to);
  if (line.size() >= 2) {
    const Move& own = line[line.size() - 2].move;
    traits.NoteIf("Black: goes on with the same man", reply.from == own.to);
    traits.NoteIf("Black: king keeps his course",
                  reply.role == Role::kKing && reply.from == own.to &&
                      reply.to.index() - reply.from.index() == own.to.index() - own.from.index());
    traits.NoteIf("Black: goes back", reply.from == own.to && reply.to == own.from);
  }
  if (!defence.answer) return traits;
  const Move& answer = defence.answer->move.move;
  const bool goes_on = answer.from == last.to;
  traits.NoteIf("White: goes on with the same man", goes_on);
  traits.NoteIf("White: goes back", goes_on && answer.to == last.from);
  traits.NoteIf("White: checks again",
                position.InCheck() && position.After(reply).After(answer).InCheck());
  const auto captures = std::ranges::count_if(line, &Move::IsCapture, &LineMove::move);
  traits.NoteIf("moves after a capture", captures > 0);
  const Bitboard queens = position.board().Of(Role::kQueen);
  const auto promotes = [](const LineMove& step) { return step.move.promotion.has_value(); };
  traits.NoteIf("moves in a queen ending that has arisen",
                queens.Several() && (queens & position.board().Of(Color::kBlack)).Count() == 1 &&
                    std::ranges::any_of(line, promotes));
  traits.NoteIf("moves after the fifth", line.size() >= 9);
  traits.NoteIf("moves after the tenth", line.size() >= 19);
  if (line.size() < 5) traits.Note("White: plausible moves fail early", defence.answer->merit);
  return traits;
}

Traits TraitsAgainstTries(std::span<const SolutionStep* const> steps, const DefenceFacts& defence) {
  Traits traits;
  if (steps.empty()) return traits;
  const double on_last = ThematicWeight(*steps.back(), defence.reply);
  traits.NoteIf("Black: plays what refutes a try at the last move", on_last > 0);
  traits.Note("Black: that try is plausible", on_last);
  double on_earlier = 0;
  bool was_try = false;
  for (const SolutionStep* step : steps) {
    if (step != steps.back())
      on_earlier = std::max(on_earlier, ThematicWeight(*step, defence.reply));
    for (const Try& attempt : step->tries)
      was_try = was_try || (defence.answer && IsAlike(attempt.move, defence.answer->move.move));
  }
  traits.NoteIf("Black: plays what refutes an earlier try", on_earlier > 0);
  traits.NoteIf("White: plays what was a try before", was_try);
  if (defence.answer && !defence.answer->tries.empty()) {
    traits.Note("White: has tries with few refutations",
                std::log2(1 + defence.answer->tries.size()));
  }
  return traits;
}

Traits TraitsOfEnd(std::span<const LineMove> line, const Position& end, const Ending& ending,
                   const SolutionStep* last) {
  using Kind = Ending::Kind;
  Traits traits;
  traits.NoteIf("end: mate", ending.kind == Kind::kMate);
  traits.NoteIf("end: mate that Black could put off", ending.escape.has_value());
  traits.NoteIf("end: mate by Black's help", ending.is_cooperative);
  traits.NoteIf("end: stalemate", ending.kind == Kind::kStalemate);
  traits.NoteIf("end: domination", ending.kind == Kind::kDomination);
  traits.NoteIf("end: positional draw", ending.kind == Kind::kPositionalDraw);
  traits.NoteIf("end: plain result", ending.kind == Kind::kPlain);
  if (IsFinale(end)) {
    const MatePicture picture = MatePicture::Of(end);
    traits.NoteIf("end: model finale", picture.Has(MatePicture::Trait::kModel));
    traits.NoteIf("end: ideal finale", picture.Has(MatePicture::Trait::kIdeal));
    traits.NoteIf("end: self-block", picture.Has(MatePicture::Trait::kSelfBlock));
  }
  traits.NoteIf("end: White takes a gift", TakesGift(line));
  traits.NoteIf("end: at the key", line.size() <= 2);
  traits.NoteIf("end: at the second move", line.size() > 2 && line.size() <= 4);
  traits.Note("end: length", std::log2(line.size()));
  traits.NoteIf("end: Black has a bare king", end.board().Of(Color::kBlack).Count() == 1);
  traits.NoteIf("end: on Black's move", last == nullptr);
  if (last == nullptr) return traits;
  const Move& move = last->move.move;
  traits.NoteIf("end: on a capture", move.IsCapture());
  traits.NoteIf("end: on a check", end.InCheck());
  traits.NoteIf("end: on a promotion", move.promotion.has_value());
  traits.NoteIf("end: on an under-promotion", move.IsUnderPromotion());
  traits.NoteIf("end: on a zugzwang", last->sets_zugzwang);
  traits.NoteIf("end: on a stalemate motive", last->has_stalemate_motive);
  traits.NoteIf("end: with a threat to a man", ThreatensAMan(end, move));
  traits.Note("end: on a hard move", last->merit);
  traits.Note("end: plies to the next capture or pawn move", std::log2(1 + last->depth.count()));
  return traits;
}

}  // namespace miner
