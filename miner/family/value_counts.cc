#include "miner/family/value_counts.h"

namespace miner {

std::uint64_t Total(const Histogram& histogram) {
  std::uint64_t total = 0;
  for (const auto& [depth, count] : histogram) total += count;
  return total;
}

void AddHistogram(Histogram& sum, const Histogram& more) {
  for (const auto& [depth, count] : more) sum[depth] += count;
}

void ValueCounts::Add(Value value, std::uint64_t positions) {
  if (positions > 0) depths_[Index(value.outcome)][value.depth.count()] += positions;
}

void ValueCounts::Add(const ValueCounts& other) {
  for (std::size_t i = 0; i < depths_.size(); ++i) {
    AddHistogram(depths_[i], other.depths_[i]);
    without_depth_[i] += other.without_depth_[i];
  }
  open_ += other.open_;
}

std::uint64_t ValueCounts::Positions() const {
  std::uint64_t positions = open_;
  for (const Outcome outcome : kOutcomes) positions += Count(outcome);
  return positions;
}

}  // namespace miner
