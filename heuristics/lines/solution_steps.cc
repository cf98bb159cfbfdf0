#include "heuristics/lines/solution_steps.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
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

absl::StatusOr<std::optional<SolutionSteps::Choice>> SolutionSteps::QuickestWin(
    const Position& position) {
  const absl::StatusOr<std::vector<RankedMove>> wins = MovesKeeping(oracle_, goal_, position);
  if (IsOutOfReach(wins.status())) return std::nullopt;
  MINER_RETURN_IF_ERROR(wins.status());
  // A time-waster must come back, which takes two plies at least, and nearly always four.
  if (wins->size() > 2 && (*wins)[2].value.depth.count() < wins->front().value.depth.count() + 4) {
    return std::nullopt;
  }
  Choice choice{.move = {wins->front().move, Standing::kUnique}};
  Meter meter(kStepBudget);
  MINER_ASSIGN_OR_RETURN(
      const std::vector<Rival> rivals,
      FindRivals(oracle_, {goal_, position, choice.move.move}, *wins, meter, /*enough=*/2));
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
  return choices_.Recall(position, [&]() -> absl::StatusOr<std::optional<Choice>> {
    if (goal_ == Goal::kDraw && IsDeadMaterial(position.board())) return std::nullopt;
    const std::size_t most = goal_ == Goal::kWin ? kMostWinningMovesOfStep : 2;
    MINER_ASSIGN_OR_RETURN(const auto moves,
                           OrIfOutOfReach(MovesThatWork(oracle_, goal_, position, most + 1)));
    if (moves.empty() || moves.size() > most) return std::nullopt;
    if (moves.size() == 1) return Choice{.move = {moves.front(), Standing::kOnlyMove}};
    if (goal_ == Goal::kWin) return QuickestWin(position);
    return Choice{{moves.front(), Standing::kUnique}, moves.back()};
  });
}

absl::StatusOr<std::vector<std::pair<Position, Move>>> SolutionSteps::ForcedAfter(
    const Position& position) {
  std::vector<std::pair<Position, Move>> forced;
  MINER_ASSIGN_OR_RETURN(const std::vector<Move> replies, Defences(oracle_, goal_, position));
  for (const Move& reply : replies) {
    const Position asked = position.After(reply);
    MINER_ASSIGN_OR_RETURN(const std::optional<Choice> choice, ChoiceAt(asked));
    if (!choice || choice->dual) continue;
    const Position answered = asked.After(choice->move.move);
    for (const Move& next : LegalMoves(answered, oracle_.rules())) {
      forced.emplace_back(answered.After(next), reply);
    }
  }
  return forced;
}

absl::StatusOr<SolutionSteps::Step> SolutionSteps::ThroughDuals(const Position& position,
                                                                const Choice& choice) {
  SolutionStep step{.move = {choice.move.move, Standing::kMinorDual}};
  const Move& main = step.move.move;
  const Move& dual = choice.dual.value();
  if (main.promotion && main.from == dual.from && main.to == dual.to) {
    return Playing(position, step.move);
  }
  MINER_ASSIGN_OR_RETURN(const auto by_main, ForcedAfter(position.After(main)));
  if (by_main.empty()) return Step();
  MINER_ASSIGN_OR_RETURN(const auto by_dual, ForcedAfter(position.After(dual)));
  absl::flat_hash_set<Position> junctions;
  for (const auto& [junction, reply] : by_dual) junctions.insert(junction);
  for (const auto& [junction, reply] : by_main) {
    const bool listed = !step.replies.empty() && step.replies.back() == reply;
    if (!listed && junctions.contains(junction)) step.replies.push_back(reply);
  }
  return Narrowed(position, step.move, std::move(step.replies));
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
