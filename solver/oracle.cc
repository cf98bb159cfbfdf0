#include "solver/oracle.h"

#include "platform/status.h"
#include "solver/values/refusal.h"
#include "solver/values/tile_positions.h"
#include "solver/work/parallel.h"

namespace miner {

absl::StatusOr<Knowledge> Oracle::Look(const Position& position, Metric metric) {
  const absl::StatusOr<Value> value = Probe(position, metric);
  if (value.ok()) return Knowledge::Of(*value, metric);
  const bool is_not_stored = absl::IsFailedPrecondition(value.status());
  if (!is_not_stored && !IsOutOfReach(value.status())) return value.status();
  const bool may_have_result =
      metric != Metric::kResult && (is_not_stored || SourceOf(position) == Source::kSyzygy);
  return may_have_result ? Look(position, Metric::kResult) : Knowledge();
}

absl::Status Oracle::LookAtTile(const Board& men, Color to_move, Metric metric, TileVisit visit) {
  for (const Position& position : PositionsOf(men, LegalKings(men, to_move), to_move)) {
    MINER_ASSIGN_OR_RETURN(const Knowledge known, Look(position, metric));
    visit(known, KingsOf(position.board()));
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Oracle::Gets(const Position& position, Color side, Outcome least) {
  MINER_ASSIGN_OR_RETURN(const Value value, Probe(position, Metric::kResult));
  return (position.turn() == side ? value.outcome : Reversed(value.outcome)) >= least;
}

absl::Status Oracle::ForEach(std::uint64_t count, Step step, Progress* progress,
                             std::string_view task) {
  return ForEachInParallel(count, step, progress, task);
}

}  // namespace miner
