// What is known of a position, which may be less than its value: only where the ends meet is there
// one.
#pragma once

#include <algorithm>
#include <optional>

#include "solver/values/value.h"

namespace miner {

// For the side to move. By default it says nothing.
struct Knowledge {
  Outcome at_least = Outcome::kLoss;
  Outcome at_most = Outcome::kWin;
  // Of a proved win or loss: the least and the most that its depth can be.
  Plies fewest = {};
  std::optional<Plies> most = std::nullopt;

  [[nodiscard]] static constexpr Knowledge Of(Outcome outcome) { return {outcome, outcome}; }
  [[nodiscard]] static constexpr Knowledge WithDepth(Value value) {
    return {value.outcome, value.outcome, value.depth, value.depth};
  }

  [[nodiscard]] static constexpr Knowledge Of(Value value, Metric metric) {
    return metric == Metric::kResult ? Of(value.outcome) : WithDepth(value);
  }

  [[nodiscard]] constexpr bool IsBlank() const {
    return at_least == Outcome::kLoss && at_most == Outcome::kWin;
  }
  [[nodiscard]] constexpr bool HasDepth() const { return most == fewest; }
  [[nodiscard]] constexpr std::optional<Outcome> outcome() const {
    return at_least == at_most ? std::optional(at_least) : std::nullopt;
  }
  // The exact value, under kResult or the metric that was asked for.
  [[nodiscard]] constexpr std::optional<Value> Exact(Metric metric) const {
    if (at_least != at_most) return std::nullopt;
    if (metric == Metric::kResult || at_least == Outcome::kDraw) return Value{at_least};
    return HasDepth() ? std::optional(Value{at_least, fewest}) : std::nullopt;
  }
  [[nodiscard]] constexpr bool Allows(Outcome result) const {
    return at_least <= result && result <= at_most;
  }
  // The results of a side that has the choice.
  [[nodiscard]] constexpr Knowledge BetterOf(const Knowledge& other) const {
    return {std::max(at_least, other.at_least), std::max(at_most, other.at_most)};
  }
  // What two sources know together. The depth is this one's.
  [[nodiscard]] constexpr Knowledge NarrowedBy(const Knowledge& other) const {
    return {std::max(at_least, other.at_least), std::min(at_most, other.at_most), fewest, most};
  }
  // The results as the opponent sees them.
  [[nodiscard]] constexpr Knowledge Reversed() const {
    return {miner::Reversed(at_most), miner::Reversed(at_least)};
  }

  constexpr bool operator==(const Knowledge&) const = default;
};

}  // namespace miner
