#include "heuristics/lines/solution_steps.h"

#include <algorithm>

#include "chess/board/material.h"
#include "chess/play/legal_moves.h"
#include "heuristics/lines/minor_duals.h"
#include "heuristics/moves/dual_test.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/scoring/themes.h"
#include "heuristics/scoring/zugzwang.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// With more moves that work, one is so seldom unique that it is not looked for.
constexpr std::size_t kMostWinningMovesOfStep = 6;
constexpr std::size_t kMostTriesOfStep = 4;
constexpr WorkBudget kStepBudget{.positions = 200};
// Nearly every time-waster shows within this, and the rest would take most of a search's time.
constexpr WorkBudget kStepBudgetInPool{.positions = 40};

absl::Status AddWhatTasteAsks(Oracle& oracle, Goal goal, const Position& position,
                              SolutionStep& step) {
  const Move& move = step.move.move;
  const Position after = position.After(move);
  MINER_ASSIGN_OR_RETURN(const std::vector<Try> tries,
                         FindTries(oracle, goal, position, move, kManyRefutations));
  for (const Try& attempt : tries) {
    if (attempt.refutations.size() < kManyRefutations && step.tries.size() < kMostTriesOfStep)
      step.tries.push_back(attempt);
  }
  step.merit = MeritAgainst(tries, step.move.standing);
  step.has_stalemate_motive = !StalemateAside(goal, position, move, tries).aside.empty();
  MINER_ASSIGN_OR_RETURN(step.sets_zugzwang, IsReciprocalZugzwang(oracle, goal, after));
  MINER_ASSIGN_OR_RETURN(const Ending ending, EndingOf(oracle, goal, position, {&move, 1}));
  step.end = ending.kind;
  // Depths after a capture or a pawn's move would be of a table that nothing else needs.
  if (goal == Goal::kDraw || move.IsZeroing()) return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const Knowledge known, oracle.Look(after, Metric::kDtz));
  step.depth = known.fewest;
  return absl::OkStatus();
}

// Up to `enough` of them.
absl::StatusOr<std::vector<Move>> MovesThatWork(Oracle& oracle, Goal goal, const Position& position,
                                                std::size_t enough) {
  std::vector<Move> moves;
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    MINER_ASSIGN_OR_RETURN(const bool works, Achieves(oracle, goal, position.After(move)));
    if (works) moves.push_back(move);
    if (moves.size() == enough) break;
  }
  return moves;
}

}  // namespace

absl::StatusOr<std::vector<RankedMove>> SolutionSteps::FewMovesAt(const Position& position) {
  return few_moves_.Recall(position, [&]() -> absl::StatusOr<std::vector<RankedMove>> {
    std::vector<RankedMove> few;
    if (goal_ == Goal::kDraw && IsDeadMaterial(position.board())) return few;
    const std::size_t most = goal_ == Goal::kWin ? kMostWinningMovesOfStep : 2;
    MINER_ASSIGN_OR_RETURN(const auto moves,
                           OrIfOutOfReach(MovesThatWork(oracle_, goal_, position, most + 1)));
    if (moves.size() > most) return few;
    if (moves.size() < 2 || goal_ == Goal::kDraw) {
      for (const Move& move : moves) few.push_back({move, {}});
      return few;
    }
    MINER_ASSIGN_OR_RETURN(few, OrIfOutOfReach(MovesKeeping(oracle_, goal_, position)));
    // A time-waster must come back, which takes two plies at least, and nearly always four.
    if (few.size() > 2 && few[2].value.depth.count() < few.front().value.depth.count() + 4)
      few.clear();
    return few;
  });
}

absl::StatusOr<std::optional<SolutionSteps::Choice>> SolutionSteps::QuickestWin(
    const Position& position, std::span<const RankedMove> wins) {
  Choice choice{.move = {wins.front().move, Standing::kUnique}};
  Meter meter(is_for_one_study_ ? kStepBudget : kStepBudgetInPool);
  MINER_ASSIGN_OR_RETURN(
      const std::vector<Rival> rivals,
      FindRivals(oracle_, {goal_, position, choice.move.move}, wins, meter, /*enough=*/2));
  for (const Rival& rival : rivals) {
    if (rival.kind == Rival::Kind::kTimeWaster && tolerance_.time_wasters) continue;
    // In a pool, what is hard to rule on now would be as hard with its line.
    if (choice.dual || (rival.kind == Rival::Kind::kUndecided && !is_for_one_study_))
      return std::nullopt;
    choice.dual = rival.move;
  }
  return choice;
}

absl::StatusOr<std::optional<SolutionSteps::Choice>> SolutionSteps::ChoiceAt(
    const Position& position) {
  MINER_ASSIGN_OR_RETURN(const std::vector<RankedMove> moves, FewMovesAt(position));
  if (moves.empty()) return std::nullopt;
  if (moves.size() == 1) return Choice{.move = {moves.front().move, Standing::kOnlyMove}};
  if (goal_ == Goal::kDraw)
    return Choice{{moves.front().move, Standing::kUnique}, moves.back().move};
  return quickest_wins_.Recall(position, [&] { return QuickestWin(position, moves); });
}

absl::StatusOr<std::vector<SolutionSteps::Route>> SolutionSteps::RoutesFrom(
    const Position& position) {
  std::vector<Route> routes;
  MINER_ASSIGN_OR_RETURN(const std::vector<Move> replies, Defences(oracle_, goal_, position));
  for (const Move& reply : replies) {
    const Position asked = position.After(reply);
    MINER_ASSIGN_OR_RETURN(const std::vector<RankedMove> moves, FewMovesAt(asked));
    if (moves.empty()) continue;
    const Position answered = asked.After(moves.front().move);
    Route& route = routes.emplace_back(Route{reply, asked, {}});
    for (const Move& next : LegalMoves(answered, oracle_.rules()))
      route.ends.push_back(answered.After(next));
  }
  return routes;
}

absl::StatusOr<bool> SolutionSteps::AreForcedToMeet(const Route& route, const Route& other) {
  // Routes seldom meet, and that is far quicker to see than whether their moves are unique.
  if (std::ranges::find_first_of(route.ends, other.ends) == route.ends.end()) return false;
  for (const Position& asked : {route.asked, other.asked}) {
    MINER_ASSIGN_OR_RETURN(const std::optional<Choice> choice, ChoiceAt(asked));
    if (!choice || choice->dual) return false;
  }
  return true;
}

absl::StatusOr<SolutionSteps::Step> SolutionSteps::ThroughDuals(const Position& position,
                                                                const Choice& choice) {
  const Move& main = choice.move.move;
  const Move& dual = choice.dual.value();
  const LineMove move{main, Standing::kMinorDual};
  if (main.promotion && main.from == dual.from && main.to == dual.to)
    return Playing(position, move);
  MINER_ASSIGN_OR_RETURN(const std::vector<Route> by_main, RoutesFrom(position.After(main)));
  if (by_main.empty()) return Step();
  MINER_ASSIGN_OR_RETURN(const std::vector<Route> by_dual, RoutesFrom(position.After(dual)));
  std::vector<Move> replies;
  for (const Route& route : by_main) {
    for (const Route& other : by_dual) {
      MINER_ASSIGN_OR_RETURN(const bool meet, AreForcedToMeet(route, other));
      if (!meet) continue;
      replies.push_back(route.reply);
      break;
    }
  }
  return Narrowed(position, move, std::move(replies));
}

absl::StatusOr<SolutionSteps::Step> SolutionSteps::Narrowed(const Position& position,
                                                            const LineMove& move,
                                                            std::vector<Move> replies) {
  if (replies.empty()) return Step();
  MINER_ASSIGN_OR_RETURN(const Step whole, Playing(position, move));
  auto narrowed = std::make_shared<SolutionStep>(*whole);
  narrowed->replies = std::move(replies);
  return narrowed;
}

absl::StatusOr<SolutionSteps::Step> SolutionSteps::WithMinorDuals(
    const Position& position, std::span<const Position> earlier) {
  if (!tolerance_.AllowsSomeMinorDual() || IsSpared(position)) return Step();
  MINER_ASSIGN_OR_RETURN(auto found, SeekMinorDuals(oracle_, goal_, tolerance_, position, earlier));
  return Narrowed(position, {found.move, Standing::kMinorDual}, std::move(found.replies));
}

absl::StatusOr<SolutionSteps::Step> SolutionSteps::Playing(const Position& position,
                                                           const LineMove& move) {
  SolutionStep step{
      .move = move, .surprise = Surprise(position, move.move), .is_forced = IsForced(position)};
  if (!IsSpared(position)) {
    const absl::Status status = AddWhatTasteAsks(oracle_, goal_, position, step);
    MINER_RETURN_IF_ERROR(is_for_one_study_ ? UnlessOutOfReach(status) : status);
  }
  MINER_ASSIGN_OR_RETURN(step.replies,
                         OrIfOutOfReach(Defences(oracle_, goal_, position.After(move.move))));
  return std::make_shared<const SolutionStep>(std::move(step));
}

absl::StatusOr<SolutionSteps::Step> SolutionSteps::MateWithRivals(const Position& position) {
  if (goal_ != Goal::kWin || !tolerance_.AllowsSomeMinorDual()) return Step();
  MoveList mates = LegalMoves(position, oracle_.rules());
  mates.erase(std::remove_if(mates.begin(), mates.end(),
                             [&](const Move& move) { return !IsCheckmate(position.After(move)); }),
              mates.end());
  if (mates.size() != 1) return Step();
  MINER_ASSIGN_OR_RETURN(
      const auto wins,
      OrIfOutOfReach(MovesThatWork(oracle_, goal_, position, kMostWinningMovesOfStep + 1)));
  const auto cannot_return = [&](const Move& move) {
    return move != mates.front() && move.IsZeroing();
  };
  if (wins.empty() || wins.size() > kMostWinningMovesOfStep ||
      std::ranges::any_of(wins, cannot_return))
    return Step();
  return Playing(position, {mates.front(), Standing::kMinorDual});
}

absl::StatusOr<SolutionSteps::Step> SolutionSteps::At(const Position& position) {
  MINER_ASSIGN_OR_RETURN(const std::optional<Choice> choice, ChoiceAt(position));
  if (!choice || choice->dual) {
    MINER_ASSIGN_OR_RETURN(Step mate, MateWithRivals(position));
    if (mate) return mate;
  }
  if (!choice || (choice->dual && !tolerance_.AllowsSomeMinorDual())) return Step();
  return steps_.Recall(position, [&] {
    return !choice->dual ? Playing(position, choice->move)
                         : OrIfOutOfReach(ThroughDuals(position, *choice));
  });
}

}  // namespace miner
