// Black defends so that the solution shows most.
#include <algorithm>

#include "chess/board/material.h"
#include "heuristics/ideas/ending.h"
#include "heuristics/ideas/mate_picture.h"
#include "heuristics/lines/defence_policy.h"
#include "heuristics/lines/giving_up.h"
#include "heuristics/moves/dual_test.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr double kShareAfterIdleUnderPromotion = 0.3;
// In the order of Ending::Kind.
constexpr std::array kEndingMerits = {0.0, 2.0, 2.0, 1.5, 1.0, 0.8};
constexpr double kModelMerit = 0.5;
constexpr double kMeritOfHelpedMate = 0.6;
constexpr double kMeritOfGift = 0.3;

// A longer look is taken where no more moves work than these, with such a part of the budget.
constexpr std::size_t kMostMovesOfLongerLook = 6;
constexpr std::uint64_t kLongerLooksPerBudget = 100;
// All together take this part. Nearly all long tests end in a dual.
constexpr std::uint64_t kShareOfLongerLooks = 10;
// Enough to show most time-wasters: those that Black answers by going straight back.
constexpr std::uint64_t kWorkForPlainWasters = 25;

class RichestDefence final : public DefencePolicy {
 public:
  RichestDefence(Oracle& oracle, Goal goal, Tolerance tolerance, std::optional<WorkBudget> in_line)
      : oracle_(oracle),
        goal_(goal),
        steps_(oracle, goal, tolerance, /*is_for_one_study=*/in_line.has_value()),
        in_line_(in_line),
        allows_time_wasters_(tolerance.time_wasters),
        longer_looks_({in_line ? in_line->positions / kShareOfLongerLooks : 0}) {}

  [[nodiscard]] Growth growth() const override { return {50, 30}; }

  absl::StatusOr<Step> At(const Position& position, std::span<const Position> earlier) override {
    MINER_ASSIGN_OR_RETURN(Step step, steps_.At(position));
    if (!in_line_ || !allows_time_wasters_ || (step && step->move.IsUnique())) return step;
    MINER_ASSIGN_OR_RETURN(Step unique, OrIfOutOfReach(LookLonger(position, earlier)));
    return unique ? unique : step;
  }

  absl::StatusOr<Step> Playing(const Position& position, const LineMove& move) override {
    return steps_.Playing(position, move);
  }

  absl::StatusOr<std::optional<Branch>> Follow(std::span<const Position> line,
                                               const Move& reply) override {
    return UnlessOpen(BranchAfter(line, reply));
  }

  absl::StatusOr<double> MeritOfEnding(const Position& start,
                                       std::span<const LineMove> line) override {
    return UnlessOpen(WeighEnding(start, line));
  }

 private:
  // One study keeps the rest of its lines where a part is out of reach. Mining drops the candidate.
  template <typename T>
  [[nodiscard]] absl::StatusOr<T> UnlessOpen(absl::StatusOr<T> answer) const {
    return in_line_ ? OrIfOutOfReach(std::move(answer)) : answer;
  }

  absl::StatusOr<std::optional<Branch>> BranchAfter(std::span<const Position> line,
                                                    const Move& reply) {
    const Position next = line.back().After(reply);
    const bool is_idle = reply.IsUnderPromotion() && !next.InCheck();
    const double share = is_idle ? kShareAfterIdleUnderPromotion : 1;
    if (IsFinale(next) || (goal_ == Goal::kDraw && std::ranges::count(line, next) > 0))
      return Branch{nullptr, share};
    MINER_ASSIGN_OR_RETURN(Step step, At(next, line));
    if (is_idle && step && step->move.move.to == reply.to) return std::nullopt;
    if (step &&
        !(step->move.standing == Standing::kMinorDual && step->move.move.IsUnderPromotion())) {
      MINER_ASSIGN_OR_RETURN(const bool gives_up, GivesUp(oracle_, goal_, line.back(), reply));
      if (gives_up) return std::nullopt;
      return Branch{std::move(step), share};
    }
    if (IsSpared(next)) return std::nullopt;
    // White has a choice of pieces, so the line ends; but the reply makes its point.
    MINER_ASSIGN_OR_RETURN(const auto forced, ForcedUnderPromotion(oracle_, goal_, next));
    if (!forced) return std::nullopt;
    return Branch{nullptr, share, kUnderPromotionPoint};
  }

  absl::StatusOr<double> WeighEnding(const Position& start, std::span<const LineMove> line) {
    const std::vector<Move> moves = MovesOf(line);
    const Position end = start.AfterLine(moves);
    if (IsSpared(end)) return 0;
    MINER_ASSIGN_OR_RETURN(const Ending ending, EndingOf(oracle_, goal_, start, moves));
    if (ending.is_cooperative || TakesGift(line))
      return IsFinale(end) ? kMeritOfHelpedMate : kMeritOfGift;
    const bool is_model = IsFinale(end) && MatePicture::Of(end).Has(MatePicture::Trait::kModel);
    return kEndingMerits[static_cast<std::size_t>(ending.kind)] + (is_model ? kModelMerit : 0);
  }

  // One study's proofs are for its verdict, and not for taste.
  [[nodiscard]] bool IsSpared(const Position& position) const {
    return in_line_ && oracle_.SourceOf(position) == Source::kProofs;
  }

  absl::StatusOr<Step> LookLonger(const Position& position, std::span<const Position> earlier) {
    if (goal_ == Goal::kDraw && IsDeadMaterial(position.board())) return Step();
    MINER_ASSIGN_OR_RETURN(const auto moves, MovesKeeping(oracle_, goal_, position));
    const bool is_long = moves.size() <= kMostMovesOfLongerLook && !longer_looks_.IsSpent();
    if (goal_ == Goal::kDraw && !is_long) return Step();
    const std::uint64_t work =
        is_long ? in_line_.value().positions / kLongerLooksPerBudget : kWorkForPlainWasters;
    for (const RankedMove& move : moves) {
      Meter meter({work});
      MINER_ASSIGN_OR_RETURN(
          const std::vector<Rival> rivals,
          FindRivals(oracle_, {goal_, position, move.move, earlier}, moves, meter, 1));
      if (is_long) longer_looks_.Spend(work - meter.left());
      if (IsUnique(StandingAmong(rivals, /*is_key=*/false)))
        return Playing(position, {move.move, StandingAmong(rivals, /*is_key=*/false)});
      // Only the quickest win can be unique, but any drawing move can.
      if (goal_ == Goal::kWin) break;
    }
    return Step();
  }

  Oracle& oracle_;
  Goal goal_;
  SolutionSteps steps_;
  std::optional<WorkBudget> in_line_;
  bool allows_time_wasters_;
  Meter longer_looks_;
};

}  // namespace

std::unique_ptr<DefencePolicy> MakeRichestDefence(Oracle& oracle, Goal goal, Tolerance tolerance,
                                                  std::optional<WorkBudget> in_line) {
  return std::make_unique<RichestDefence>(oracle, goal, tolerance, in_line);
}

}  // namespace miner
