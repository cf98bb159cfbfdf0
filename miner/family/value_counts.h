// How many positions have each outcome and depth.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>

#include "solver/values/value.h"

namespace miner {

// Positions by depth in plies.
using Histogram = std::map<int, std::uint64_t>;

[[nodiscard]] std::uint64_t Total(const Histogram& histogram);
void AddHistogram(Histogram& sum, const Histogram& more);

class ValueCounts {
 public:
  void Add(Value value, std::uint64_t positions);
  void Add(const ValueCounts& other);
  // Bounds may give a result without its depth, or no result.
  void AddWithoutDepth(Outcome outcome, std::uint64_t positions) {
    without_depth_[Index(outcome)] += positions;
  }
  void AddOpen(std::uint64_t positions) { open_ += positions; }

  // Draws all have depth 0.
  [[nodiscard]] const Histogram& Depths(Outcome outcome) const { return depths_[Index(outcome)]; }
  [[nodiscard]] std::uint64_t Count(Outcome outcome) const {
    return Total(Depths(outcome)) + WithoutDepth(outcome);
  }
  [[nodiscard]] std::uint64_t WithoutDepth(Outcome outcome) const {
    return without_depth_[Index(outcome)];
  }
  [[nodiscard]] std::uint64_t open() const { return open_; }
  [[nodiscard]] std::uint64_t Positions() const;

  bool operator==(const ValueCounts&) const = default;

  // Best first.
  static constexpr std::array kOutcomes = {Outcome::kWin, Outcome::kLesserWin, Outcome::kDraw,
                                           Outcome::kLesserLoss, Outcome::kLoss};

  // The outcome's place in kOutcomes.
  [[nodiscard]] static constexpr std::size_t Index(Outcome outcome) {
    return static_cast<std::size_t>(static_cast<int>(Outcome::kWin) - static_cast<int>(outcome));
  }

 private:
  std::array<Histogram, kOutcomes.size()> depths_;
  std::array<std::uint64_t, kOutcomes.size()> without_depth_ = {};
  std::uint64_t open_ = 0;
};

}  // namespace miner
