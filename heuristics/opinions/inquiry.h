// The sources of an opinion on one study: an engine, and such tables as come cheap.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "heuristics/opinions/opinion.h"
#include "solver/planning/solving_budget.h"

namespace miner {

// Leads of the attacker, the side that plays for a win: White in a win study, else Black.
inline constexpr int kLevelLead = 20;
inline constexpr int kDividingLead = 60;  // Above it a win is the likelier.
inline constexpr int kWinningLead = 110;
inline constexpr int kDecisiveLead = 300;

[[nodiscard]] constexpr int AttackersLead(Goal goal, Color to_move, const Analysis& analysis) {
  return (to_move == Color::kWhite) == (goal == Goal::kWin) ? analysis.lead : -analysis.lead;
}

[[nodiscard]] constexpr bool SeemsAchieved(Goal goal, Color to_move, const Analysis& analysis) {
  return (AttackersLead(goal, to_move, analysis) > kDividingLead) == (goal == Goal::kWin);
}

// Whether the side to move seems to get what it wants.
[[nodiscard]] constexpr bool SeemsGood(Goal goal, Color to_move, const Analysis& analysis) {
  return SeemsAchieved(goal, to_move, analysis) == (to_move == Color::kWhite);
}

// The sizes of search on the way to `most`. The lower ones are the same whatever `most` is, so that
// a higher effort finds them in the cache.
[[nodiscard]] std::vector<std::uint64_t> RungsUpTo(std::uint64_t most);

[[nodiscard]] std::vector<Move> MovesExcept(const Position& position,
                                            std::span<const Move> excluded);

class Inquiry {
 public:
  static constexpr std::uint64_t kLeastNodes = 1000;

  // `tiles` is the budget of the exact judgement; the opinion may solve a small part of that again.
  Inquiry(Analyst& analyst, Tablebase& tablebase, std::uint64_t tiles, std::uint64_t effort);

  [[nodiscard]] std::uint64_t effort() const { return effort_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] Rules rules() const { return tablebase_.rules(); }
  [[nodiscard]] Oracle& tables() const { return tablebase_; }
  [[nodiscard]] OpinionSource source() const { return {analyst_.name(), effort_, nodes_}; }

  void Forget() { analyst_.Forget(); }
  void ForgetAndKeepNothing() { analyst_.ForgetAndKeepNothing(); }
  void MultiplyEffort(std::uint64_t times) { effort_ *= times; }
  // From then on every question is cancelled.
  void GiveUpWhen(std::function<bool()> is_needless) { is_needless_ = std::move(is_needless); }
  // With the 50-move clock of the start at zero.
  absl::StatusOr<Analysis> Ask(const EngineQuestion& question,
                               std::uint64_t least_nodes = kLeastNodes);

  // The position's tables are known to be in reach.
  void CountAsSolved(const Position& position) { solved_.insert(Slice::Of(position.board())); }
  // White's result, if the game is over or the position is in reach.
  absl::StatusOr<std::optional<Outcome>> ExactResult(const Position& position);

 private:
  absl::StatusOr<bool> IsInReach(const Position& position);

  Analyst& analyst_;
  Tablebase& tablebase_;
  SolvingBudget budget_;
  std::uint64_t effort_;
  std::uint64_t nodes_ = 0;
  std::function<bool()> is_needless_;
  std::set<Slice> solved_;
  std::set<Slice> refused_;
};

}  // namespace miner
