// The values of whole tiles: all from exact tables, or as far as bounds have them.
#pragma once

#include "solver/bounds/bounds.h"
#include "solver/tablebase.h"

namespace miner {

// It stands in for either, so it is made implicitly. Thread-safe.
class KnownValues {
 public:
  KnownValues(Tablebase& tablebase) : tablebase_(&tablebase) {}  // NOLINT(*-explicit-constructor)
  KnownValues(Bounds& bounds) : bounds_(&bounds) {}              // NOLINT(*-explicit-constructor)

  [[nodiscard]] Rules rules() const {
    return bounds_ != nullptr ? bounds_->rules() : tablebase_->rules();
  }

  // Under kResult or kDtz. Tables solve what they need, and bounds nothing.
  absl::Status VisitTile(const Board& men, Color to_move, Metric metric,
                         Bounds::PartVisit visit) const {
    if (bounds_ != nullptr) return bounds_->VisitTile(men, to_move, metric, visit);
    return tablebase_->VisitTile(men, to_move, metric, [&](Value value, const Tile& kings) {
      visit(metric == Metric::kResult ? Enclosure::Of(value.outcome) : Enclosure::OfDtz(value),
            kings);
    });
  }

 private:
  Tablebase* tablebase_ = nullptr;
  Bounds* bounds_ = nullptr;
};

}  // namespace miner
