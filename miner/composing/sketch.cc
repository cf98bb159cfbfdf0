#include "miner/composing/sketch.h"

#include <algorithm>
#include <cmath>

#include "chess/history/codex.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/taste/take_back_traits.h"
#include "solver/bounds/purpose.h"

namespace miner {
namespace {

// A ply earns its keep if it is at least as likely as the usual one of a published study.
constexpr double kMeritOfPly = 1.1;
constexpr double kWeightOfLikeness = 0.4;
constexpr double kWeightOfTries = 0.35;
constexpr double kMeritOfQuietMove = 0.5;
constexpr double kMeritOfFirstSacrifice = 2.2;  // Of each side.
constexpr double kMeritOfLaterSacrifice = 0.8;
constexpr double kMeritOfPawnSacrifice = 0.4;
constexpr double kMeritOfQuietSacrifice = 0.8;  // On top: it gives no check.
constexpr double kCostOfExchange = 1.2;
constexpr double kCostOfForcedMove = 0.6;  // Of White's.

Position Renumbered(const Position& position) {
  Setup setup = position.setup();
  setup.halfmove_clock = 0;
  setup.move_number = 1;
  return Position::FromSetup(setup).value();
}

// A piece that is put where it is taken for nothing, or by White where it could be.
bool GivesUpAMan(const Position& before, const Move& move, std::span<const LineMove> sequel) {
  const bool is_taken = !sequel.empty() && sequel.front().move.to == move.to;
  return (is_taken || (before.turn() == Color::kWhite && !sequel.empty())) && !move.IsCapture() &&
         IsSacrifice(before, move);
}

}  // namespace

std::vector<TakeBack> TakeBacksOf(const Sketch& sketch, Goal goal, Rules rules) {
  const std::vector<Move> sequel = MovesOf(sketch.line);
  const Taste& taste = TasteInTakeBacks(Opposite(sketch.start.turn()));
  std::vector<TakeBack> take_backs;
  double sum = 0;
  for (const RetroMove& retro : RetroMoves(sketch.start, rules)) {
    if (WithCodexRights(retro.before) != retro.before) continue;
    const double merit = taste.Weigh(goal, TraitsOfTakeBack(retro.before, retro.move, sequel));
    take_backs.push_back({retro.move, retro.before, merit});
    sum += std::exp(merit);
  }
  for (TakeBack& take_back : take_backs) take_back.log_chance -= std::log(sum);
  return take_backs;
}

Sketch Lengthened(const Sketch& sketch, const TakeBack& take_back) {
  const auto& [move, before, log_chance] = take_back;
  const bool is_whites = before.turn() == Color::kWhite;
  const bool checks = sketch.start.InCheck();
  Sketch longer = sketch;
  longer.start = Renumbered(before);
  longer.line.insert(longer.line.begin(),
                     {move, is_whites ? Standing::kOnlyMove : Standing::kDefence});
  ++longer.plies;
  if (longer.opinion_plies > 0) ++longer.opinion_plies;
  longer.idle_victims = longer.idle_victims.Without(move.to);
  longer.merit += kMeritOfPly + kWeightOfLikeness * log_chance;

  if (move.IsCapture()) {
    ++longer.added_men;
    longer.idle_victims |=
        before.board().Of(sketch.start.turn()) & ~sketch.start.board().Of(sketch.start.turn());
    if (!sketch.line.empty() && sketch.line.front().move.to == move.to)
      longer.merit -= kCostOfExchange;
  }
  if (GivesUpAMan(before, move, sketch.line)) {
    if (move.role == Role::kPawn) {
      longer.merit += kMeritOfPawnSacrifice;
    } else {
      longer.merit += (longer.sacrifices[before.turn()]++ == 0 ? kMeritOfFirstSacrifice
                                                               : kMeritOfLaterSacrifice) +
                      (checks ? 0 : kMeritOfQuietSacrifice);
    }
  }
  if (!is_whites) return longer;
  if (IsForced(before)) {
    longer.merit -= kCostOfForcedMove;
    return longer;
  }
  longer.merit += kWeightOfTries * MeritAgainst(UnprovedTries(before, move), Standing::kOnlyMove);
  if (!move.IsCapture() && !checks) {
    ++longer.quiet_moves;
    if (!before.InCheck() && !move.promotion) longer.merit += kMeritOfQuietMove;
  }
  return longer;
}

std::optional<Blemish> BlemishOf(const Sketch& sketch) {
  const Board& board = sketch.start.board();
  if (sketch.start.InCheck()) return Blemish::kCheck;
  if (sketch.line.front().move.IsCapture()) return Blemish::kCapturingKey;
  if (sketch.idle_victims.Any()) return Blemish::kIdleVictim;
  // The finale's own men are as the composer gave them.
  const Board finale = sketch.start.AfterLine(MovesOf(sketch.Prelude())).board();
  if (HasPromotedMan(board) && !HasPromotedMan(finale)) return Blemish::kPromotedMan;
  for (int file = 0; file < 8; ++file) {
    for (const Color color : kColors) {
      const Piece pawn{color, Role::kPawn};
      const int pawns = (board.Of(pawn) & Bitboard::File(file)).Count();
      if (pawns > 2 && pawns > (finale.Of(pawn) & Bitboard::File(file)).Count())
        return Blemish::kUnnatural;
    }
  }
  return std::nullopt;
}

std::uint64_t SignOf(const Sketch& sketch, Likeness likeness) {
  Purpose sign = Purpose("sketch").With(sketch.origin);
  const std::span<const LineMove> prelude = sketch.Prelude();
  for (const LineMove& step : likeness == Likeness::kLastMove
                                  ? prelude.last(std::min<std::size_t>(1, prelude.size()))
                                  : prelude) {
    const Move& move = step.move;
    if (likeness != Likeness::kCaptures) {
      sign = sign.With(move.role, move.to.index(), move.captured);
    } else if (move.IsCapture()) {
      sign = sign.With(move.captured, step.standing == Standing::kDefence);
    }
  }
  return sign.digest();
}

}  // namespace miner
