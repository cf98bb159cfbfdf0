// What a table says of a position: an outcome for the side to move, and an exact depth in plies.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "chess/play/rules.h"

namespace miner {

// kResult asks for the outcome alone. DTZ50 is kDtz under Rules::kFiftyMove. DTC is the depth to
// conversion: a capture, a promotion or mate.
enum class Metric : std::uint8_t { kResult, kDtz, kDtm, kDtc };
inline constexpr std::array kAllMetrics = {Metric::kResult, Metric::kDtz, Metric::kDtm,
                                           Metric::kDtc};

// Whether the count goes on through a pawn's step. Such a depth means nothing under the fifty-move
// rule.
[[nodiscard]] constexpr bool SpansPawnMoves(Metric metric) {
  return metric == Metric::kDtm || metric == Metric::kDtc;
}

[[nodiscard]] constexpr const char* MetricName(Metric metric) {
  if (metric == Metric::kResult) return "result";
  if (metric == Metric::kDtc) return "dtc";
  return metric == Metric::kDtz ? "dtz" : "dtm";
}

// The lesser outcomes are the cursed win and blessed loss of the fifty-move rule, and the half win
// and half loss of stalemate-half. No other rules have them.
enum class Outcome : std::int8_t { kLoss = -2, kLesserLoss, kDraw, kLesserWin, kWin };

[[nodiscard]] constexpr bool HasLesserOutcomes(Rules rules) {
  return rules == Rules::kFiftyMove || rules == Rules::kStalemateHalf;
}

// The same outcome as the opponent sees it.
[[nodiscard]] constexpr Outcome Reversed(Outcome outcome) {
  return static_cast<Outcome>(-static_cast<int>(outcome));
}

[[nodiscard]] constexpr const char* OutcomeName(Outcome outcome, Rules rules = Rules::kCodex) {
  switch (outcome) {
    case Outcome::kLoss:
      return "loss";
    case Outcome::kLesserLoss:
      return rules == Rules::kStalemateHalf ? "half loss" : "blessed loss";
    case Outcome::kDraw:
      return "draw";
    case Outcome::kLesserWin:
      return rules == Rules::kStalemateHalf ? "half win" : "cursed win";
    case Outcome::kWin:
      return "win";
  }
  return "";
}

class Plies {
 public:
  constexpr Plies() = default;
  explicit constexpr Plies(int count) : count_(count) {}

  [[nodiscard]] constexpr int count() const { return count_; }
  [[nodiscard]] constexpr Plies Next() const { return Plies(count_ + 1); }

  constexpr auto operator<=>(const Plies&) const = default;

 private:
  int count_ = 0;
};

// The longest phase that the fifty-move rule allows.
inline constexpr Plies kFiftyMoves{100};

struct Value {
  Outcome outcome = Outcome::kDraw;
  Plies depth = {};  // 0 for a draw, and under Metric::kResult.

  // The depth in the winner's moves: the winner to move rounds up, the loser rounds down.
  [[nodiscard]] constexpr int Moves() const {
    return (depth.count() + (outcome > Outcome::kDraw ? 1 : 0)) / 2;
  }

  // Whether the side to move prefers this: a better outcome, a quicker win or a slower loss.
  [[nodiscard]] constexpr bool IsBetterThan(const Value& other) const {
    if (outcome != other.outcome) return outcome > other.outcome;
    return outcome > Outcome::kDraw ? depth < other.depth : depth > other.depth;
  }

  constexpr bool operator==(const Value&) const = default;
};

}  // namespace miner
