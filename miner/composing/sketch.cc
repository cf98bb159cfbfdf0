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
constexpr double kMeritOfPly = 1.5;
constexpr double kWeightOfLikeness = 0.4;
constexpr double kWeightOfTries = 0.35;
constexpr double kMeritOfQuietMove = 0.5;
constexpr ByColor<double> kMeritOfFirstSacrifice = {{4.5, 3}};
constexpr double kMeritOfLaterSacrifice = 0.8;
constexpr double kMeritOfPawnSacrifice = 0.4;
constexpr double kMeritOfQuietSacrifice = 0.8;  // On top: it gives no check.
// Prize winners of eight to ten men have one in five studies, in their first five moves.
constexpr double kCostOfExchange = 3.2;
constexpr double kCostOfForcedMove = 0.6;  // Of White's.

Position Renumbered(const Position& position) {
  Setup setup = position.setup();
  setup.halfmove_clock = 0;
  setup.move_number = 1;
  return Position::FromSetup(setup).value();
}

// It is taken for nothing, or for far less; White's need only be offered. A man that Black throws
// between merely puts off the end.
bool GivesUpAMan(const Position& before, const Move& move, std::span<const LineMove> sequel) {
  const bool is_whites = before.turn() == Color::kWhite;
  if (sequel.empty() || MaterialGain(move) > 0 || IsForced(before) ||
      (!is_whites && before.InCheck()))
    return false;
  if (sequel[0].move.to != move.to) return is_whites && IsSacrifice(before, move);
  const bool is_taken_back = sequel.size() > 1 && sequel[1].move.to == move.to;
  if (is_taken_back) return Worth(move.role) > Worth(sequel[0].move.role) + Worth(Role::kKnight);
  // White's decoy is the point of his play, but Black's in a lost game is only a trade.
  return is_whites || sequel.size() < 2 || MaterialGain(sequel[1].move) < Worth(move.role);
}

// White plays a quiet move of his own choice, and Black then takes another man for nothing.
bool AbandonsAMan(const Position& before, const Move& move, const Sketch& sequel) {
  if (before.turn() != Color::kWhite || before.InCheck() || MaterialGain(move) > 0 ||
      sequel.line.size() < 2)
    return false;
  const Move& reply = sequel.line[0].move;
  return reply.IsCapture() && reply.to != move.to && sequel.idle_victims.Has(reply.to) &&
         !sequel.line[1].move.IsCapture();
}

// A piece takes nothing and moves on, so its square is only where it then comes from.
bool IsOnItsWay(const Move& move, std::span<const LineMove> sequel) {
  if (move.IsCapture() || move.role == Role::kKing || move.role == Role::kPawn) return false;
  const auto next = std::ranges::find_if(sequel, [&move](const LineMove& later) {
    return later.move.from == move.to || later.move.to == move.to;
  });
  return next != sequel.end() && next->move.from == move.to;
}

}  // namespace

Bitboard Sketch::WaitingVictims() const {
  Bitboard victims = idle_victims;
  for (const Square man : abandoned) {
    if (start.board().Attackers(man, Color::kBlack).Any()) victims = victims.With(man);
  }
  return victims;
}

std::vector<TakeBack> TakeBacksOf(const Sketch& sketch, Goal goal, Rules rules) {
  const std::vector<Move> sequel = MovesOf(sketch.line);
  const Taste& taste = TasteInTakeBacks(Opposite(sketch.start.turn()));
  std::vector<TakeBack> take_backs;
  double sum = 0;
  for (const RetroMove& retro : RetroMoves(sketch.start, rules)) {
    const bool wastes_promotion =
        retro.move.IsUnderPromotion() && !sequel.empty() && sequel[0].to == retro.move.to;
    if (wastes_promotion || WithCodexRights(retro.before) != retro.before) continue;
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
  longer.abandoned = longer.abandoned.Without(move.to);
  longer.merit += kMeritOfPly + kWeightOfLikeness * log_chance;

  if (move.IsCapture()) {
    ++longer.added_men;
    longer.idle_victims |=
        before.board().Of(sketch.start.turn()) & ~sketch.start.board().Of(sketch.start.turn());
    if (!sketch.line.empty() && sketch.line.front().move.to == move.to)
      longer.merit -= kCostOfExchange;
  }
  std::optional<Role> given;
  if (GivesUpAMan(before, move, sketch.line)) given = move.role;
  if (AbandonsAMan(before, move, sketch)) {
    const Move& reply = sketch.line.front().move;
    longer.idle_victims = longer.idle_victims.Without(reply.to);
    longer.abandoned = longer.abandoned.With(reply.to);
    given = reply.captured;
  }
  if (given) {
    if (given == Role::kPawn) {
      longer.merit += kMeritOfPawnSacrifice;
    } else {
      longer.merit +=
          (longer.sacrifices[before.turn()]++ == 0 ? kMeritOfFirstSacrifice[before.turn()]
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
  if (sketch.WaitingVictims().Any()) return Blemish::kIdleVictim;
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
  if (likeness == Likeness::kProgress) {
    for (const Color color : kColors)
      sign = sign.With(sketch.sacrifices[color] > 0,
                       (sketch.WaitingVictims() & sketch.start.board().Of(color)).Count());
    return sign.With(sketch.line.front().move.IsCapture()).digest();
  }
  const std::span<const LineMove> prelude = sketch.Prelude();
  for (const LineMove& step : likeness == Likeness::kLastMove
                                  ? prelude.last(std::min<std::size_t>(1, prelude.size()))
                                  : prelude) {
    const Move& move = step.move;
    if (likeness != Likeness::kCaptures) {
      const bool passes = IsOnItsWay(move, {&step + 1, prelude.data() + prelude.size()});
      sign = sign.With(move.role, passes ? std::nullopt : std::optional(move.to.index()),
                       move.captured);
    } else if (move.IsCapture()) {
      sign = sign.With(move.captured, step.standing == Standing::kDefence);
    }
  }
  return sign.digest();
}

}  // namespace miner
