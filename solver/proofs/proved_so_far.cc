#include "solver/proofs/proved_so_far.h"

#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

absl::Status NotProvedYet() {
  static const absl::Status kOpen = Refuse({Refusal::Cause::kOverBudget}, "that is not proved yet");
  return kOpen;
}

}  // namespace

absl::StatusOr<Value> ProvedSoFar::Probe(const Position& position, Metric metric) {
  MINER_ASSIGN_OR_RETURN(const Knowledge known, Look(position, metric));
  if (const std::optional<Value> value = known.Exact(metric)) return *value;
  return NotProvedYet();
}

absl::StatusOr<bool> ProvedSoFar::Gets(const Position& position, Color side, Outcome least) {
  MINER_ASSIGN_OR_RETURN(const Knowledge of_mover, Look(position, Metric::kResult));
  const Knowledge known = position.turn() == side ? of_mover : of_mover.Reversed();
  if (known.at_least < least && known.at_most >= least) return NotProvedYet();
  return known.at_least >= least;
}

}  // namespace miner
