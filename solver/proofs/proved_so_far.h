// An oracle as far as it has got: what it would have to settle first is refused.
#pragma once

#include "solver/oracle.h"

namespace miner {

// Thread-safe, for as long as the other settles nothing.
class ProvedSoFar final : public Oracle {
 public:
  explicit ProvedSoFar(Oracle& oracle) : oracle_(oracle) {}

  [[nodiscard]] Rules rules() const override { return oracle_.rules(); }
  [[nodiscard]] Source SourceOf(const Position& position) override {
    return oracle_.SourceOf(position);
  }
  absl::StatusOr<Knowledge> Look(const Position& position, Metric metric) override {
    return oracle_.Look(position, metric);
  }
  absl::Status LookAtTile(const Board& men, Color to_move, Metric metric,
                          TileVisit visit) override {
    return oracle_.LookAtTile(men, to_move, metric, visit);
  }
  absl::StatusOr<Value> Probe(const Position& position, Metric metric) override;
  absl::StatusOr<bool> Gets(const Position& position, Color side, Outcome least) override;

 private:
  Oracle& oracle_;
};

}  // namespace miner
