// Black holds out as long as he can, and so that White needs the most unique moves.
#include <limits>
#include <utility>

#include "heuristics/lines/defence_policy.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// After the key, a minor dual is looked for with this part of the budget.
constexpr std::uint64_t kShareForMinorDuals = 400;

// A step does not depend on the line that led to it. If every earlier move was unique, Black can
// force play from each earlier position to this one, so drawing this one draws them all.
class LongestDefence final : public DefencePolicy {
 public:
  LongestDefence(Oracle& oracle, Tolerance tolerance, WorkBudget budget, bool in_phase)
      : oracle_(oracle),
        strict_(oracle, Goal::kWin, tolerance.WithoutDuals(), budget),
        hasty_(oracle, Goal::kWin, tolerance, {budget.positions / kShareForMinorDuals}),
        in_phase_(in_phase) {}

  [[nodiscard]] Growth growth() const override {
    return {std::numeric_limits<std::size_t>::max(), 0};
  }

  absl::StatusOr<Step> At(const Position& position,
                          std::span<const Position> /*earlier*/) override {
    MINER_ASSIGN_OR_RETURN(const Turn turn, TurnAt(position));
    if (turn.is_sound != true) return Step();
    return StepOf(position, turn.move, turn.reply);
  }

  absl::StatusOr<Step> Playing(const Position& position, const LineMove& move) override {
    MINER_ASSIGN_OR_RETURN(const Reply reply, ReplyInPhase(position, move.move));
    return StepOf(position, move, reply);
  }

  absl::StatusOr<Ruling> ChooseKey(const Judge& judge, const Position& position,
                                   std::span<const Position> earlier) override {
    if (judge.tolerance().AllowsSomeMinorDual()) return judge.ChooseKey(position, earlier);
    MINER_ASSIGN_OR_RETURN(const Turn turn, TurnAt(position));
    return Ruling{.move = turn.move.move, .is_sound = turn.is_sound};
  }

  absl::StatusOr<std::vector<Branch>> Follow(std::span<const Position> positions,
                                             std::span<const LineMove> /*line*/,
                                             std::span<const SolutionStep* const> /*steps*/,
                                             std::span<const Move> replies) override {
    std::vector<Branch> branches;
    for (const Move& reply : replies) {
      MINER_ASSIGN_OR_RETURN(Step step, At(positions.back().After(reply), positions));
      if (step) branches.push_back({reply, std::move(step), {.merit = 1}});
    }
    return branches;
  }

  absl::StatusOr<End> EndOf(const Position& /*start*/, std::span<const LineMove> /*line*/,
                            const SolutionStep* /*last*/) override {
    return End();
  }

 private:
  struct Reply {
    std::optional<Move> move = std::nullopt;  // Nothing if none leaves White a unique move.
    std::pair<int, int> demands =
        {};  // The unique moves of the rest of the phase, and the only ones.
    bool is_undecided = false;
  };

  // White's quickest win, and Black's reply within the phase.
  struct Turn {
    std::optional<bool> is_sound;
    LineMove move = {};
    Reply reply = {};

    [[nodiscard]] std::pair<int, int> Demands() const {
      if (is_sound != true) return {};
      return {reply.demands.first + (move.IsUnique() ? 1 : 0),
              reply.demands.second + (move.standing == Standing::kOnlyMove ? 1 : 0)};
    }
  };

  absl::StatusOr<Step> StepOf(const Position& position, const LineMove& move, Reply reply) {
    SolutionStep step{.move = move, .is_undecided = reply.is_undecided};
    if (!reply.move && !in_phase_) {
      MINER_ASSIGN_OR_RETURN(reply, OrIfOutOfReach(BestReply(position.After(move.move), false)));
    }
    if (reply.move) step.replies = {*reply.move};
    return std::make_shared<const SolutionStep>(std::move(step));
  }

  absl::StatusOr<Turn> TurnAt(const Position& position) {
    return turns_.Recall(position, [&]() -> absl::StatusOr<Turn> {
      const Ruling open{.move = {}, .is_sound = std::nullopt};
      MINER_ASSIGN_OR_RETURN(Ruling ruling, OrIfOutOfReach(strict_.TestBest(position), open));
      if (ruling.is_sound != true && hasty_.tolerance().AllowsSomeMinorDual()) {
        MINER_ASSIGN_OR_RETURN(Ruling lenient,
                               OrIfOutOfReach(hasty_.TestBest(position, /*is_key=*/false), open));
        if (lenient.is_sound == true) ruling = std::move(lenient);
      }
      if (ruling.is_sound != true) return Turn{ruling.is_sound, {ruling.move}};
      MINER_ASSIGN_OR_RETURN(const Reply reply, ReplyInPhase(position, ruling.move));
      return Turn{true, {ruling.move, ruling.standing()}, reply};
    });
  }

  absl::StatusOr<Reply> ReplyInPhase(const Position& position, const Move& move) {
    if (move.IsZeroing()) return Reply();
    return OrIfOutOfReach(BestReply(position.After(move), true), Reply{.is_undecided = true});
  }

  absl::StatusOr<Reply> BestReply(const Position& position, bool in_phase) {
    MINER_ASSIGN_OR_RETURN(const auto replies, RankMoves(oracle_, position, Metric::kDtz));
    Reply best;
    for (const RankedMove& reply : replies) {
      if (reply.value != replies.front().value) break;
      if (in_phase && reply.move.IsZeroing()) continue;
      MINER_ASSIGN_OR_RETURN(const Turn turn, TurnAt(position.After(reply.move)));
      best.is_undecided = best.is_undecided || !turn.is_sound || turn.reply.is_undecided;
      if (turn.Demands() > best.demands) best = {reply.move, turn.Demands(), best.is_undecided};
    }
    return best;
  }

  Oracle& oracle_;
  Judge strict_;
  Judge hasty_;
  bool in_phase_;
  PositionMemory<Turn> turns_;
};

}  // namespace

std::unique_ptr<DefencePolicy> MakeLongestDefence(Oracle& oracle, Tolerance tolerance,
                                                  WorkBudget budget, bool in_phase) {
  return std::make_unique<LongestDefence>(oracle, tolerance, budget, in_phase);
}

}  // namespace miner
