#include "heuristics/taste/study_traits.h"

#include <algorithm>
#include <cmath>

#include "chess/board/material.h"
#include "chess/motifs/mate_picture.h"
#include "chess/play/legal_moves.h"
#include "heuristics/ideas/manoeuvres.h"
#include "heuristics/lines/defence_policy.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"

namespace miner {
namespace {

// More of the same counts less and less.
double Damped(double count) { return std::log2(1 + count); }

double ShareOfMenThatMove(const Position& start, std::span<const Move> line) {
  Bitboard unmoved = start.board().Occupied();
  int movers = 0;
  for (const Move& move : line) {
    movers += unmoved.Has(move.from) ? 1 : 0;
    unmoved = unmoved.Without(move.from).Without(move.to);
  }
  return static_cast<double>(movers) / start.MenCount();
}

void NoteDiagramAndKey(const Position& start, const LineMove& step, Traits& traits) {
  const Move& key = step.move;
  traits.NoteIf("diagram: White is in check", start.InCheck());
  traits.NoteIf("key: takes", key.IsCapture());
  traits.NoteIf("key: checks", start.After(key).InCheck());
  traits.NoteIf("key: promotes", key.promotion.has_value());
  traits.NoteIf("key: pushes a pawn", key.role == Role::kPawn && !key.promotion);
  traits.NoteIf("key: is the only move", step.standing == Standing::kOnlyMove);
  traits.Note("key: looks worse than another move", Damped(Surprise(start, key)));
}

absl::Status NotePlay(Oracle& oracle, Goal goal, std::span<const Position> positions,
                      std::span<const LineMove> line, Traits& traits) {
  struct {
    double difficulty, hardest, surprise, moves, quiet, checks, king, wasters, duals, captures;
    double sacrifices, counterplay, black_checks, unnatural, choice, thin, under_promotions;
  } sum{};
  const auto count = [](double& counter, bool holds) { counter += holds ? 1 : 0; };
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    const Position& position = positions[ply];
    const Move& move = line[ply].move;
    const bool checks = positions[ply + 1].InCheck();
    count(sum.captures, move.IsCapture());
    if (IsForced(position)) continue;
    if (position.turn() == Color::kBlack) {
      count(sum.black_checks, checks);
      count(sum.counterplay, IsCounterplay(position, move));
      sum.unnatural += Damped(Surprise(position, move));
      sum.choice += std::log2(LegalMoves(position).size());
      continue;
    }
    MINER_ASSIGN_OR_RETURN(const double merit, MoveMerit(oracle, goal, position, line[ply]));
    sum.difficulty += merit;
    sum.hardest = std::max(sum.hardest, merit);
    sum.surprise = std::max(sum.surprise, Surprise(position, move));
    sum.moves += 1;
    count(sum.quiet, !checks && !move.IsCapture() && !move.promotion && !position.InCheck());
    count(sum.checks, checks);
    count(sum.king, move.role == Role::kKing);
    count(sum.thin, position.MenCount() == 3);
    count(sum.wasters, line[ply].standing == Standing::kUnique);
    count(sum.duals, line[ply].standing == Standing::kMinorDual);
    count(sum.sacrifices, IsSacrifice(position, move) && !move.IsCapture());
    count(sum.under_promotions, move.IsUnderPromotion());
  }
  const double moves = std::max(1.0, sum.moves);
  traits.Note("play: moves that are not forced", Damped(sum.moves));
  traits.Note("play: moves short of four", std::max(0.0, 4 - sum.moves));
  traits.Note("play: moves short of three", std::max(0.0, 3 - sum.moves));
  traits.Note("play: moves beyond the tenth", Damped(std::max(0.0, sum.moves - 10)));
  traits.Note("play: plausible moves fail", Damped(sum.difficulty));
  traits.Note("play: the hardest move", sum.hardest);
  traits.Note("play: the most surprising move", Damped(sum.surprise));
  traits.Note("play: share of quiet moves", sum.quiet / moves);
  traits.Note("play: share of checks", sum.checks / moves);
  traits.Note("play: share of king moves", sum.king / moves);
  traits.Note("play: share of moves with three men", sum.thin / moves);
  traits.Note("play: share of moves with time-wasters", sum.wasters / moves);
  traits.Note("play: minor duals", sum.duals);
  traits.Note("play: captures", Damped(sum.captures));
  traits.Note("play: sacrifices", Damped(sum.sacrifices));
  traits.NoteIf("play: White under-promotes", sum.under_promotions > 0);
  traits.Note("Black: counterplay", Damped(sum.counterplay));
  traits.Note("Black: share of checks", sum.black_checks / moves);
  traits.Note("Black: passes over more natural moves", sum.unnatural / moves);
  traits.Note("Black: has many moves", sum.choice / moves);
  return absl::OkStatus();
}

void NoteEnd(const Position& last, const Ending& ending, Traits& traits) {
  using Kind = Ending::Kind;
  traits.NoteIf("end: mate", ending.kind == Kind::kMate && !ending.is_cooperative);
  traits.NoteIf("end: stalemate", ending.kind == Kind::kStalemate);
  traits.NoteIf("end: domination", ending.kind == Kind::kDomination);
  traits.NoteIf("end: positional draw", ending.kind == Kind::kPositionalDraw);
  traits.NoteIf("end: plain result", ending.kind == Kind::kPlain);
  traits.NoteIf("Black: gives up", ending.is_cooperative || ending.concession);
  if (!IsFinale(last) || ending.is_cooperative) return;
  const MatePicture picture = MatePicture::Of(last);
  traits.NoteIf("end: model finale", picture.Has(MatePicture::Trait::kModel));
  traits.NoteIf("end: ideal finale", picture.Has(MatePicture::Trait::kIdeal));
}

}  // namespace

absl::StatusOr<Traits> TraitsOfStudy(Oracle& oracle, Goal goal, const Position& start,
                                     const MainLine& line, std::span<const Theme> themes,
                                     const Ending& ending) {
  Traits traits;
  if (line.moves.empty()) return traits;
  const std::vector<Move> moves = MovesOf(line.moves);
  const std::vector<Position> positions = PositionsAlong(start, moves);
  NoteDiagramAndKey(start, line.moves.front(), traits);
  MINER_RETURN_IF_ERROR(NotePlay(oracle, goal, positions, line.moves, traits));
  NoteEnd(positions.back(), ending, traits);

  const auto shows = [themes](Theme theme) { return std::ranges::count(themes, theme) > 0; };
  traits.NoteIf("theme: zugzwang", shows(Theme::kZugzwang));
  traits.NoteIf("theme: thematic try", shows(Theme::kThematicTry));
  traits.NoteIf("theme: stalemate", shows(Theme::kStalemate));
  traits.NoteIf("theme: switchback", shows(Theme::kSwitchback));
  traits.NoteIf("theme: under-promotion", shows(Theme::kUnderPromotion));
  traits.NoteIf("theme: foreplan or logical try",
                shows(Theme::kForeplan) || shows(Theme::kLogicalTry));
  traits.NoteIf("theme: self-block", shows(Theme::kSelfBlock));
  traits.NoteIf("theme: echo", shows(Theme::kEcho));
  traits.NoteIf(
      "theme: Novotny, Indian or systematic movement",
      shows(Theme::kNovotny) || shows(Theme::kIndian) || shows(Theme::kSystematicMovement));
  traits.Note("play: share of the men that move", ShareOfMenThatMove(start, moves));
  traits.Note("play: further main lines", static_cast<double>(line.others.size()));
  traits.NoteIf("play: a queen ending that the diagram has not",
                start.board().Of(Role::kQueen).Empty() && HasQueenEnding(start, moves));
  traits.NoteIf("end: White takes a gift", TakesGift(line.moves));
  traits.NoteIf("end: on a capture", moves.back().IsCapture());
  traits.Note("the line is like a composer's", line.merit.value_or(0));
  return traits;
}

}  // namespace miner
