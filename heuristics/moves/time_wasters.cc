#include "heuristics/moves/time_wasters.h"

#include <algorithm>

#include "heuristics/moves/return_search.h"
#include "platform/status.h"
#include "solver/refusal.h"

namespace miner {

absl::StatusOr<TimeWasterTest> TimeWasterTest::Among(Prober& prober, const StudyMove& main,
                                                     std::span<const RankedMove> moves) {
  const auto played = std::find_if(moves.begin(), moves.end(),
                                   [&](const RankedMove& move) { return move.move == main.move; });
  if (played == moves.end()) return absl::InvalidArgumentError("the move does not keep the goal");
  TimeWasterTest test(prober, main);
  if (main.goal == Goal::kWin && moves.size() > 1 && prober.ReachesDepths(main.position)) {
    absl::StatusOr<Detours> detours = Detours::Around(prober, main.position, *played, main.earlier);
    MINER_RETURN_IF_ERROR(UnlessOutOfReach(detours.status()));
    if (detours.ok()) test.detours_ = *std::move(detours);
  }
  return test;
}

absl::StatusOr<Rival> TimeWasterTest::Weigh(const RankedMove& other, Meter& meter) {
  // After a capture or a pawn move no position can come back.
  if (other.move.IsZeroing()) return Rival{other.move, Rival::Kind::kDual, {other.move}};
  absl::StatusOr<Rival> rival =
      main_.goal == Goal::kWin ? WeighWin(other, meter) : WeighDraw(other, meter);
  if (!IsOutOfReach(rival.status())) return rival;
  // A search that a refusal has broken off has lost track of what it was waiting for.
  detours_.reset();
  return Rival{other.move, Rival::Kind::kUndecided};
}

absl::StatusOr<bool> TimeWasterTest::IsPlainWaster(const RankedMove& other, Meter& meter) {
  const std::uint64_t before = plain_meter_.left();
  MINER_ASSIGN_OR_RETURN(const Rival rival, Weigh(other, plain_meter_));
  meter.Spend(before - plain_meter_.left());
  return rival.kind == Rival::Kind::kTimeWaster;
}

absl::StatusOr<Rival> TimeWasterTest::WeighWin(const RankedMove& other, Meter& meter) {
  if (!detours_) return Rival{other.move, Rival::Kind::kUndecided};
  MINER_ASSIGN_OR_RETURN(const Rival::Kind kind, detours_->Weigh(other, meter));
  if (kind == Rival::Kind::kUndecided) return Rival{other.move, kind};
  return Rival{other.move, kind, detours_->Play(other.move)};
}

absl::StatusOr<Rival> TimeWasterTest::WeighDraw(const RankedMove& other, Meter& meter) const {
  if (other.value.outcome != Outcome::kWin) {
    MINER_ASSIGN_OR_RETURN(Return back, FindReturn(prober_, main_, other.move, {}, meter));
    if (back.IsForced()) return Rival{other.move, Rival::Kind::kTimeWaster, std::move(back.play)};
    if (back.is_open) return Rival{other.move, Rival::Kind::kUndecided};
  }
  return Rival{other.move, Rival::Kind::kDual, {other.move}};
}

}  // namespace miner
