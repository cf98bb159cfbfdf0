#include "miner/composing/short_search.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "chess/play/legal_moves.h"
#include "heuristics/ideas/ending.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// A proof is given up once its estimated effort is this part of its budget: few of those succeed.
constexpr float kPositionsPerEffort = 50;
// An effort grows so much for each man past the tables, and for each pawn that the prover lacks.
constexpr float kEffortPerMan = 2;
constexpr float kEffortPerPawn = 1.3F;
constexpr float kLeastOdds = 0.5F;
constexpr float kMostOdds = 100;
constexpr int kPawnsToWin = 2;
constexpr std::size_t kMostPlies = 24;
// The search stays with a move until it looks so much harder than the next.
constexpr float kPatience = 1.3F;
constexpr float kLeastStep = 1.01F;  // So that rounding cannot stall it.
constexpr float kHopeless = 1e9F;    // Of a position that is too deep, or whose table is refused.
constexpr float kDisproved = INFINITY;

// A proof-number search. The tree has no transpositions, so a repetition is judged on its own path.
class ProofTree {
 public:
  ProofTree(ShortSearch& tables, int most_men, Color winner, std::size_t budget)
      : tables_(tables), most_men_(most_men), winner_(winner), budget_(budget) {}

  absl::StatusOr<bool> OthersFail(const Position& position, const Move& move) {
    MoveList others = LegalMoves(position, tables_.rules());
    others.erase(std::remove(others.begin(), others.end(), move), others.end());
    nodes_.emplace_back();
    Branch(0, position, others);
    MINER_RETURN_IF_ERROR(
        Deepen(0, position, {kHopeless, static_cast<float>(budget_) / kPositionsPerEffort}));
    return nodes_.front().effort.to_fail == 0;
  }

 private:
  // About how many positions it would take to prove that the mover succeeds, or that he fails.
  struct Effort {
    float to_succeed = 1;
    float to_fail = 1;

    static Effort Settled(bool succeeds) {
      return succeeds ? Effort{0, kDisproved} : Effort{kDisproved, 0};
    }
  };
  struct Node {
    Move move;
    Effort effort;
    std::uint32_t first_child = 0;  // 0 for a leaf.
    std::uint32_t children = 0;
  };

  [[nodiscard]] Effort Ending(const Position& position, bool winner_wins) const {
    return Effort::Settled(winner_wins == (position.turn() == winner_));
  }

  // Tables are asked only once the search comes to them, since each may have to be solved.
  [[nodiscard]] Effort Guess(const Position& position) const {
    if (!tables_.NeedsProof(position)) return {};
    if (std::ranges::count(path_, position) > 0) return Ending(position, false);
    if (path_.size() >= kMostPlies) return {kHopeless, kHopeless};
    const std::size_t moves = LegalMoves(position, tables_.rules()).size();
    if (moves == 0) return {kLeastOdds, kLeastOdds};
    const float distance =
        std::pow(kEffortPerMan, static_cast<float>(position.MenCount() - most_men_));
    const int lead = MaterialLead(position.board()) * (position.turn() == Color::kWhite ? 1 : -1) +
                     (position.turn() == winner_ ? -kPawnsToWin : kPawnsToWin);
    const float odds = std::pow(kEffortPerPawn, static_cast<float>(lead));
    return {distance * std::clamp(1 / odds, kLeastOdds, kMostOdds),
            distance * std::clamp(odds, kLeastOdds, kMostOdds) * static_cast<float>(moves)};
  }

  void Branch(std::size_t index, const Position& position, const MoveList& moves) {
    nodes_[index].first_child = static_cast<std::uint32_t>(nodes_.size());
    nodes_[index].children = static_cast<std::uint32_t>(moves.size());
    for (const Move& move : moves) nodes_.push_back({move, Guess(position.After(move))});
  }

  absl::Status Open(std::size_t index, const Position& position) {
    const absl::StatusOr<bool> wins = tables_.Wins(position, winner_);
    if (wins.ok()) {
      nodes_[index].effort = Ending(position, *wins);
    } else if (tables_.NeedsProof(position)) {
      Branch(index, position, LegalMoves(position, tables_.rules()));
    } else {
      nodes_[index].effort = {kHopeless, kHopeless};
    }
    return UnlessOutOfReach(wins.status());
  }

  // Works below a node until one of its efforts reaches the limit.
  absl::Status Deepen(std::size_t index, const Position& position, Effort limit) {
    if (nodes_[index].first_child == 0) MINER_RETURN_IF_ERROR(Open(index, position));
    const Node node = nodes_[index];
    while (node.first_child != 0) {
      Effort effort{kDisproved, 0};
      float second = kDisproved;
      std::size_t best = 0;
      for (std::size_t child = node.first_child; child < node.first_child + node.children;
           ++child) {
        const Effort& reply = nodes_[child].effort;
        effort.to_fail += reply.to_succeed;
        second = std::min(second, std::max(effort.to_succeed, reply.to_fail));
        if (reply.to_fail < effort.to_succeed) best = child;
        effort.to_succeed = std::min(effort.to_succeed, reply.to_fail);
      }
      nodes_[index].effort = effort;
      if (effort.to_succeed >= limit.to_succeed || effort.to_fail >= limit.to_fail ||
          nodes_.size() >= budget_)
        break;
      const Position after = position.After(nodes_[best].move);
      const float own = nodes_[best].effort.to_succeed;
      path_.push_back(after);
      MINER_RETURN_IF_ERROR(
          Deepen(best, after,
                 {std::max(limit.to_fail - effort.to_fail + own, own * kLeastStep),
                  std::min(limit.to_succeed, second * kPatience)}));
      path_.pop_back();
    }
    return absl::OkStatus();
  }

  ShortSearch& tables_;
  int most_men_;
  Color winner_;
  std::size_t budget_;
  std::vector<Node> nodes_;
  std::vector<Position> path_;  // Without the root, to which a mover may return for the other move.
};

}  // namespace

absl::StatusOr<Value> ShortSearch::Probe(const Position& position, Metric metric) {
  if (!NeedsProof(position)) return tables_.Probe(position, metric);
  if (const std::optional<Value> value = ValueWithoutTables(position, rules())) return *value;
  static const absl::Status kPastTheTables =
      Refuse({Refusal::Cause::kOverBudget}, "no table has the position");
  return kPastTheTables;
}

absl::StatusOr<bool> ShortSearch::OthersFail(const Position& position, const Move& move,
                                             Color winner, std::size_t budget) {
  return ProofTree(*this, most_men_, winner, budget).OthersFail(position, move);
}

}  // namespace miner
