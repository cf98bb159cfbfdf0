#include "heuristics/lines/main_line.h"

#include <mutex>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "heuristics/lines/sound_line.h"
#include "heuristics/lines/viewpoint.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
// Not anonymous, since MainLineFinder::State has members of these types.
namespace main_line {

// What the rest of a phase demands of the winner.
struct Demands {
  int unique_moves = 0;
  int only_moves = 0;
  bool undecided = false;

  [[nodiscard]] bool Exceed(const Demands& other) const {
    return std::pair(unique_moves, only_moves) > std::pair(other.unique_moves, other.only_moves);
  }
};

struct Defence {
  std::optional<Move> move;  // Nothing if none leaves the winner a unique move.
  Demands demands;
};

struct LineStep {
  Standing key = Standing::kUndecided;
  LineMove move;
  std::optional<Move> defence;  // Within the phase.
  Demands demands;
};

}  // namespace main_line

// After the key, a minor dual is looked for with this part of the budget.
constexpr std::uint64_t kShareForMinorDuals = 400;

using main_line::Defence;
using main_line::Demands;
using main_line::LineStep;

// A step does not depend on the line that led to it. If every earlier move was unique, the defender
// can force play from each earlier position to this one, so drawing this one draws them all. Minor
// duals are tested again with the whole line. The winner is White, by a change of viewpoint.
class MainLineFinder::State {
 public:
  State(Prober& prober, WorkBudget budget, Tolerance tolerance)
      : prober_(prober),
        judge_(prober, Goal::kWin, tolerance, budget),
        strict_(prober, Goal::kWin, tolerance.WithoutDuals(), budget),
        hasty_(prober, Goal::kWin, tolerance, {budget.positions / kShareForMinorDuals}) {}

  absl::StatusOr<MainLine> Find(const Position& start, LineExtent extent) {
    MINER_ASSIGN_OR_RETURN(LineStep step, StepAt(start));
    if (!step.move.IsUnique() && judge_.tolerance().AllowsSomeMinorDual()) {
      MINER_ASSIGN_OR_RETURN(const Ruling key, judge_.ChooseKey(start));
      MINER_ASSIGN_OR_RETURN(step, StepBy(start, key));
    }
    if (!IsUnique(step.key)) {
      return MainLine{.key = step.key, .moves = {}, .undecided = step.demands.undecided};
    }
    MINER_ASSIGN_OR_RETURN(std::vector<LineMove> moves, Follow(start, step, extent));
    MINER_RETURN_IF_ERROR(KeepSoundPart(judge_, start, moves));
    if (moves.empty()) moves = {step.move};  // Its second key rejoins after another defence.
    MainLine line = MainLineOf(std::move(moves));
    line.undecided = step.demands.undecided;
    return line;
  }

 private:
  template <typename T>
  absl::StatusOr<T> OpenIfUnproved(absl::StatusOr<T> answer, T open) const {
    return prober_.UsesBounds() ? OrIfOutOfReach(std::move(answer), std::move(open)) : answer;
  }

  absl::StatusOr<std::vector<LineMove>> Follow(Position position, LineStep step,
                                               LineExtent extent) {
    std::vector<LineMove> moves;
    while (true) {
      moves.push_back(step.move);
      position = position.After(step.move.move);
      if (!step.defence && extent == LineExtent::kAllPhases) {
        const absl::StatusOr<Defence> defence = BestDefence(position, extent);
        if (IsOutOfReach(defence.status())) return moves;
        MINER_RETURN_IF_ERROR(defence.status());
        step.defence = defence->move;
      }
      if (!step.defence) return moves;
      moves.push_back({*step.defence, Standing::kDefence});
      position = position.After(*step.defence);
      MINER_ASSIGN_OR_RETURN(step, StepAt(position));
    }
  }

  // Two threads may work out the same step; they get the same answer.
  absl::StatusOr<LineStep> StepAt(const Position& position) {
    {
      const std::scoped_lock lock(mutex_);
      if (const auto known = steps_.find(position); known != steps_.end()) return known->second;
    }
    const Ruling open{.move = {}, .is_sound = std::nullopt};
    MINER_ASSIGN_OR_RETURN(Ruling ruling, OpenIfUnproved(strict_.TestBest(position), open));
    if (ruling.is_sound != true && judge_.tolerance().AllowsSomeMinorDual()) {
      MINER_ASSIGN_OR_RETURN(Ruling lenient,
                             OpenIfUnproved(hasty_.TestBest(position, /*is_key=*/false), open));
      if (lenient.is_sound == true) ruling = std::move(lenient);
    }
    MINER_ASSIGN_OR_RETURN(const LineStep step, StepBy(position, ruling));
    const std::scoped_lock lock(mutex_);
    steps_.emplace(position, step);
    return step;
  }

  absl::StatusOr<LineStep> StepBy(const Position& position, const Ruling& ruling) {
    if (ruling.is_sound != true) {
      return LineStep{StandingOfKey(ruling), {}, {}, {.undecided = !ruling.is_sound}};
    }
    Defence defence;
    if (!ruling.move.IsZeroing()) {
      MINER_ASSIGN_OR_RETURN(
          defence, OpenIfUnproved(BestDefence(position.After(ruling.move), LineExtent::kFirstPhase),
                                  Defence{std::nullopt, {.undecided = true}}));
    }
    Demands demands = defence.demands;
    if (IsUnique(ruling.standing())) ++demands.unique_moves;
    if (ruling.rivals.empty()) ++demands.only_moves;
    return LineStep{StandingOfKey(ruling), LineMove{ruling.move, ruling.standing()}, defence.move,
                    demands};
  }

  absl::StatusOr<Defence> BestDefence(const Position& position, LineExtent extent) {
    MINER_ASSIGN_OR_RETURN(const auto replies, RankMoves(prober_, position, Metric::kDtz));
    Defence best;
    bool undecided = false;
    for (const RankedMove& reply : replies) {
      if (reply.value != replies.front().value) break;
      if (reply.move.IsZeroing() && extent == LineExtent::kFirstPhase) continue;
      MINER_ASSIGN_OR_RETURN(const LineStep step, StepAt(position.After(reply.move)));
      undecided = undecided || step.demands.undecided;
      if (step.demands.Exceed(best.demands)) best = {reply.move, step.demands};
    }
    best.demands.undecided = undecided;
    return best;
  }

  Prober& prober_;
  Judge judge_;
  Judge strict_;
  Judge hasty_;
  std::mutex mutex_;
  absl::flat_hash_map<Position, LineStep> steps_;
};

MainLineFinder::MainLineFinder(Prober& prober, WorkBudget budget, Tolerance tolerance)
    : state_(std::make_unique<State>(prober, budget, tolerance)) {}

MainLineFinder::~MainLineFinder() = default;

absl::StatusOr<MainLine> MainLineFinder::Find(const Position& position, LineExtent extent) {
  const Viewpoint viewpoint = Viewpoint::OfMover(position);
  MINER_ASSIGN_OR_RETURN(MainLine line, state_->Find(viewpoint(position), extent));
  viewpoint.Back().Turn(line.moves);
  return line;
}

}  // namespace miner
