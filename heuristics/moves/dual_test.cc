#include "heuristics/moves/dual_test.h"

#include <utility>

#include "absl/container/flat_hash_set.h"
#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {

DualTest::DualTest(Oracle& oracle, Goal goal, const Position& start,
                   std::vector<Junction> junctions)
    : oracle_(oracle), goal_(goal), forbidden_(start, std::move(junctions)) {
  StartAfresh();
}

void DualTest::StartAfresh() {
  if (goal_ == Goal::kWin) {
    detours_.emplace(oracle_, forbidden_);
  } else {
    returns_.emplace(oracle_, forbidden_);
  }
}

absl::StatusOr<std::optional<bool>> DualTest::MustReturnAfter(std::span<const Move> line,
                                                              Meter& meter) {
  const RouteState state = forbidden_.AfterLine(line);
  absl::StatusOr<std::optional<bool>> answer =
      detours_ ? detours_->MustReturn(state, meter) : returns_->MustReturn(state, meter);
  if (IsOutOfReach(answer.status())) {
    StartAfresh();
    return std::nullopt;
  }
  if (answer.ok() && *answer == false && !forbidden_.is_complete()) return std::nullopt;
  return answer;
}

std::optional<Move> DualTest::ChoiceAt(const RouteState& state) const {
  return detours_ ? detours_->ChoiceAt(state) : returns_->ChoiceAt(state);
}

std::vector<Move> DualTest::PlayOn(std::vector<Move> line) const {
  RouteState state = forbidden_.AfterLine(line);
  // Without depths White's choices may go round in a circle.
  absl::flat_hash_set<RouteState> passed;
  for (auto move = ChoiceAt(state); move && passed.insert(state).second; move = ChoiceAt(state)) {
    line.push_back(*move);
    state = forbidden_.After(state, *move);
  }
  return line;
}

absl::StatusOr<Strategy> DualTest::StrategyAgainst(const Move& rival) const {
  Strategy strategy;
  std::vector<RouteState> ends;  // Of each step.
  absl::flat_hash_set<RouteState> answered;
  const auto add = [&](std::optional<std::size_t> parent, const RouteState& before,
                       const Move& move) {
    const RouteState state = forbidden_.After(before, move);
    const std::optional<Move> reply = ChoiceAt(state);
    if (reply && !answered.insert(state).second) return;
    ends.push_back(reply ? forbidden_.After(state, *reply) : state);
    strategy.push_back({parent, move, reply, forbidden_.Met(ends.back()) != nullptr});
  };
  add(std::nullopt, forbidden_.start(), rival);
  for (std::size_t step = 0; step < strategy.size(); ++step) {
    if (strategy[step].is_back) continue;
    const RouteState state = ends[step];
    for (const Move& move : LegalMoves(state.position, oracle_.rules())) {
      MINER_ASSIGN_OR_RETURN(const bool keeps,
                             Achieves(oracle_, goal_, state.position.After(move)));
      if (keeps) add(step, state, move);
    }
  }
  return strategy;
}

absl::StatusOr<std::vector<Rival>> FindRivals(Oracle& oracle, const StudyMove& main,
                                              std::span<const RankedMove> moves, Meter& meter,
                                              std::size_t enough) {
  std::vector<Rival> rivals;
  if (moves.size() < 2) return rivals;
  DualTest test(oracle, main.goal, main.position, JunctionsSoFar(main));
  for (const RankedMove& other : moves) {
    if (other.move == main.move) continue;
    MINER_ASSIGN_OR_RETURN(const std::optional<bool> returns, test.MustReturn(other.move, meter));
    rivals.push_back({other.move});
    if (returns) rivals.back().kind = *returns ? Rival::Kind::kTimeWaster : Rival::Kind::kDual;
    if (returns != true && --enough == 0) break;
  }
  return rivals;
}

}  // namespace miner
