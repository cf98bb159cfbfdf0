// The other White moves that reach a study's goal, how much each matters, and how the move stands
// among them. judge.h decides these.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "heuristics/moves/goal.h"

namespace miner {

// The positions that each test of one move may examine. It counts work, so that results repeat.
struct WorkBudget {
  std::uint64_t positions = 200'000;
};

// What is left of such a budget, shared by a search and those that it starts.
class Meter {
 public:
  explicit Meter(WorkBudget budget) : left_(budget.positions) {}

  [[nodiscard]] bool IsSpent() const { return left_ == 0; }
  [[nodiscard]] std::uint64_t left() const { return left_; }
  void Spend(std::uint64_t positions = 1) { left_ -= std::min(left_, positions); }

 private:
  std::uint64_t left_;
};

// A move of White's that keeps the goal, and Black's answer to it.
struct StrategyStep {
  std::optional<std::size_t> parent;  // The step that it follows. The rival itself follows none.
  Move move;
  std::optional<Move> reply;  // None if the move itself comes back into the line.
  bool is_back = false;       // The step ends in the line.
};

// How Black keeps White from the goal unless he comes back into the line. Whatever else keeps the
// goal after a step leads to a position that another step answers. Nearest steps first.
using Strategy = std::vector<StrategyStep>;

struct Rival {
  // From the least serious to the most. In a draw study, a time-waster is a move that only repeats.
  enum class Kind : std::uint8_t { kTimeWaster, kPromotion, kMoveOrder, kRoute, kUndecided, kDual };

  Move move;
  Kind kind = Kind::kUndecided;
  // The move, then play back to the line or, after a dual, on to the goal.
  std::vector<Move> proof = {};
  // Of a dual whose proof meets a more natural defence: the play against the longest one.
  std::vector<Move> longest_proof = {};
  bool is_proved = true;   // Otherwise bounds leave open whether it keeps the goal at all.
  bool is_fault = false;   // It is shown not to be tolerated.
  Strategy strategy = {};  // Where it must return, and that was asked for.

  [[nodiscard]] bool IsMinorDual() const {
    return kind > Kind::kTimeWaster && kind < Kind::kUndecided;
  }
};

[[nodiscard]] constexpr const char* RivalKindName(Rival::Kind kind) {
  constexpr std::array kNames = {"time-waster", "promotion", "move-order",
                                 "route",       "undecided", "dual"};
  return kNames[static_cast<std::size_t>(kind)];
}

enum class Standing : std::uint8_t {
  kUnchecked,  // Its position is out of reach.
  kDefence,    // A move of Black's.
  kOnlyMove,
  kUnique,  // But for time-wasters.
  kMinorDual,
  kUndecided,
  kDual,
  kCook,
  kWrong,   // It changes the result.
  kFutile,  // White has no move that achieves the goal.
};

[[nodiscard]] constexpr const char* StandingName(Standing standing) {
  constexpr std::array kNames = {"unchecked", "defence", "only-move", "unique", "minor-dual",
                                 "undecided", "dual",    "cook",      "wrong",  "futile"};
  return kNames[static_cast<std::size_t>(standing)];
}

[[nodiscard]] constexpr bool IsUnique(Standing standing) {
  return standing == Standing::kOnlyMove || standing == Standing::kUnique;
}

// That which the most serious rival gives.
[[nodiscard]] Standing StandingAmong(std::span<const Rival> rivals, bool is_key);

// A White move of a study that keeps the goal, with the positions of the line before it.
struct StudyMove {
  Goal goal;
  const Position& position;
  Move move;
  std::span<const Position> earlier = {};
};

// Whether `other` only makes a rook or a bishop where `move` makes a queen, who can do all that
// they can.
[[nodiscard]] constexpr bool IsLesserPromotion(const Move& other, const Move& move) {
  return move.promotion == Role::kQueen && other.from == move.from && other.to == move.to &&
         (other.promotion == Role::kRook || other.promotion == Role::kBishop);
}

}  // namespace miner
