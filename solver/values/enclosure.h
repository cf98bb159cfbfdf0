// What bounds say of a position. It is no value: only where they meet is there one.
#pragma once

#include <algorithm>
#include <optional>

#include "solver/values/value.h"

namespace miner {

// For the side to move. By default it says nothing.
struct Enclosure {
  Outcome at_least = Outcome::kLoss;
  Outcome at_most = Outcome::kWin;
  // Of a proved win or loss: the least and the most that its DTZ can be.
  Plies fewest = {};
  std::optional<Plies> most = std::nullopt;

  [[nodiscard]] static constexpr Enclosure Of(Outcome outcome) { return {outcome, outcome}; }
  [[nodiscard]] static constexpr Enclosure OfDtz(Value value) {
    return {value.outcome, value.outcome, value.depth, value.depth};
  }

  [[nodiscard]] constexpr std::optional<Outcome> outcome() const {
    return at_least == at_most ? std::optional(at_least) : std::nullopt;
  }
  // The exact value, under kResult or kDtz.
  [[nodiscard]] constexpr std::optional<Value> Exact(Metric metric) const {
    if (at_least != at_most) return std::nullopt;
    if (metric == Metric::kResult || at_least == Outcome::kDraw) return Value{at_least};
    return most == fewest ? std::optional(Value{at_least, fewest}) : std::nullopt;
  }
  [[nodiscard]] constexpr bool Allows(Outcome result) const {
    return at_least <= result && result <= at_most;
  }
  // The results of a side that has the choice.
  [[nodiscard]] constexpr Enclosure BetterOf(const Enclosure& other) const {
    return {std::max(at_least, other.at_least), std::max(at_most, other.at_most)};
  }
  // The results as the opponent sees them.
  [[nodiscard]] constexpr Enclosure Reversed() const {
    return {miner::Reversed(at_most), miner::Reversed(at_least)};
  }

  constexpr bool operator==(const Enclosure&) const = default;
};

}  // namespace miner
