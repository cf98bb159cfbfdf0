// Puts the four claims about a slice together into enclosures.
#pragma once

#include "solver/bounds/attack_reader.h"
#include "solver/bounds/bounds.h"

namespace miner {

// Belongs to one thread, and sees the tables that there were when it was made.
class SliceView {
 public:
  SliceView(BoundStore& store, const Slice& slice, Metric metric);
  SliceView(const SliceView&) = delete;
  SliceView& operator=(const SliceView&) = delete;

  [[nodiscard]] bool Shows(const Slice& slice, Metric metric) const {
    return slice_ == slice && metric_ == metric && status_.ok();
  }

  // As those of Bounds, but a lost table gives kNotFound.
  absl::StatusOr<Knowledge> Look(const Position& position);
  absl::Status VisitTile(const Board& men, Color to_move, Oracle::TileVisit visit);

 private:
  Slice slice_;
  Metric metric_;
  absl::Status status_;
  std::vector<AttackReader> attacks_;  // By attacker.
};

}  // namespace miner
