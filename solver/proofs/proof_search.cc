#include "solver/proofs/proof_search.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/probing/move_values.h"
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
constexpr std::size_t kPliesRemembered = 8;  // Of a proof, which the next questions are about.
// The search stays with a move until it looks so much harder than the next.
constexpr float kPatience = 1.3F;
constexpr float kLeastStep = 1.01F;  // So that rounding cannot stall it.
constexpr float kHopeless = 1e9F;    // Of a position that is too deep, or whose table is refused.
constexpr float kDisproved = INFINITY;

Knowledge KnowledgeOfWin(const Position& position, Color winner, bool wins) {
  const Knowledge winners =
      wins ? Knowledge::Of(Outcome::kWin) : Knowledge{.at_most = Outcome::kDraw};
  return position.turn() == winner ? winners : winners.Reversed();
}

}  // namespace

// A proof-number search. The tree has no transpositions, so a repetition is judged on its own path.
class ProofSearch::Tree {
 public:
  Tree(ProofSearch& search, Color winner, std::size_t budget)
      : search_(search), winner_(winner), budget_(budget) {}

  // Whether the mover succeeds with one of these moves; nothing if that stays open. The search is
  // given up sooner if only his failure is of use.
  absl::StatusOr<std::optional<bool>> Succeeds(const Position& position, const MoveList& moves,
                                               bool seeks_failure) {
    nodes_.emplace_back();
    if (!seeks_failure) path_.push_back(position);
    Branch(0, position, moves);
    const float most = static_cast<float>(budget_) / kPositionsPerEffort;
    // The root's efforts are those of two rival proofs, and either will do.
    for (bool may_succeed = !seeks_failure;;) {
      MINER_RETURN_IF_ERROR(
          Deepen(0, position, may_succeed ? Effort{most, kHopeless} : Effort{kHopeless, most}));
      if (Verdict(0) || !std::exchange(may_succeed, false)) break;
    }
    return Verdict(0);
  }

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  // A win holds by whatever path it was reached. That he does not win may rest on a repetition, and
  // so holds only at the root.
  void NoteWins(std::size_t index, const Position& position, std::size_t plies) {
    const Node& node = nodes_[index];
    if (Verdict(index) == (position.turn() == winner_))
      search_.proved_[position] = KnowledgeOfWin(position, winner_, true);
    for (std::size_t child = 0; plies > 0 && child < node.children; ++child) {
      const std::size_t at = node.first_child + child;
      if (nodes_[at].first_child != 0) NoteWins(at, position.After(nodes_[at].move), plies - 1);
    }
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

  [[nodiscard]] std::optional<bool> Verdict(std::size_t index) const {
    const Effort& effort = nodes_[index].effort;
    if (effort.to_succeed != 0 && effort.to_fail != 0) return std::nullopt;
    return effort.to_succeed == 0;
  }

  // Nothing if `known` leaves open whether he wins.
  [[nodiscard]] std::optional<Effort> EndingBy(const Position& position, Knowledge known) const {
    if (position.turn() != winner_) known = known.Reversed();
    if (known.at_least != Outcome::kWin && known.at_most == Outcome::kWin) return std::nullopt;
    return Ending(position, known.at_least == Outcome::kWin);
  }

  [[nodiscard]] Effort Ending(const Position& position, bool winner_wins) const {
    return Effort::Settled(winner_wins == (position.turn() == winner_));
  }

  // Tables are asked only once the search comes to them, since each may have to be solved.
  [[nodiscard]] Effort Guess(const Position& position) const {
    if (search_.IsLeaf(position)) return {};
    if (const auto ending = EndingBy(position, search_.Recall(position))) return *ending;
    if (std::ranges::count(path_, position) > 0) return Ending(position, false);
    if (path_.size() >= kMostPlies) return {kHopeless, kHopeless};
    const std::size_t moves = LegalMoves(position, search_.rules()).size();
    if (moves == 0) return {kLeastOdds, kLeastOdds};
    const float distance =
        std::pow(kEffortPerMan, static_cast<float>(position.MenCount() - search_.leaves_.most_men));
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
    if (search_.IsLeaf(position)) {
      const absl::StatusOr<bool> wins = search_.tables_.Gets(position, winner_, Outcome::kWin);
      nodes_[index].effort = wins.ok() ? Ending(position, *wins) : Effort{kHopeless, kHopeless};
      return UnlessOutOfReach(wins.status());
    }
    MINER_ASSIGN_OR_RETURN(const Knowledge known, search_.Look(position, Metric::kResult));
    if (const std::optional<Effort> ending = EndingBy(position, known)) {
      nodes_[index].effort = *ending;
    } else {
      Branch(index, position, LegalMoves(position, search_.rules()));
    }
    return absl::OkStatus();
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

  ProofSearch& search_;
  Color winner_;
  std::size_t budget_;
  std::vector<Node> nodes_;
  // With only some of its moves the root is not on it, since the mover may return for the others.
  std::vector<Position> path_;
};

bool ProofSearch::IsLeaf(const Position& position) const {
  return position.MenCount() <= leaves_.most_men ||
         (!leaves_.slices.empty() && leaves_.slices.contains(Slice::Of(position.board())));
}

Source ProofSearch::SourceOf(const Position& position) {
  return IsLeaf(position) ? tables_.SourceOf(position) : Source::kProofs;
}

Knowledge ProofSearch::Recall(const Position& position) const {
  if (proved_.empty()) return {};
  const auto found = proved_.find(position);
  return found == proved_.end() ? Knowledge() : found->second;
}

absl::StatusOr<Knowledge> ProofSearch::Look(const Position& position, Metric metric) {
  if (IsLeaf(position)) return tables_.Look(position, metric);
  if (leaves_.others != nullptr) return leaves_.others->Look(position, metric);
  const std::optional<Value> value = ValueWithoutTables(position, rules());
  return value ? Knowledge::Of(*value, metric) : Recall(position);
}

absl::StatusOr<Value> ProofSearch::Probe(const Position& position, Metric metric) {
  if (IsLeaf(position)) return tables_.Probe(position, metric);
  MINER_ASSIGN_OR_RETURN(const Knowledge known, Look(position, metric));
  if (const std::optional<Value> value = known.Exact(metric)) return *value;
  static const absl::Status kPastTheTables =
      Refuse({Refusal::Cause::kOverBudget}, "no table has the position");
  return kPastTheTables;
}

absl::StatusOr<bool> ProofSearch::Gets(const Position& position, Color side, Outcome least) {
  return IsLeaf(position) ? tables_.Gets(position, side, least)
                          : Oracle::Gets(position, side, least);
}

absl::StatusOr<std::size_t> ProofSearch::Prove(const Position& position, Color winner,
                                               std::size_t budget) {
  Tree tree(*this, winner, budget);
  MINER_ASSIGN_OR_RETURN(
      const std::optional<bool> succeeds,
      tree.Succeeds(position, LegalMoves(position, rules()), /*seeks_failure=*/false));
  tree.NoteWins(0, position, kPliesRemembered);
  if (succeeds) {
    const bool wins = *succeeds == (position.turn() == winner);
    proved_[position] = Recall(position).NarrowedBy(KnowledgeOfWin(position, winner, wins));
  }
  return tree.size();
}

absl::StatusOr<bool> ProofSearch::OthersFail(const Position& position, const Move& move,
                                             Color winner, std::size_t budget) {
  MoveList others = LegalMoves(position, rules());
  others.erase(std::remove(others.begin(), others.end(), move), others.end());
  MINER_ASSIGN_OR_RETURN(
      const std::optional<bool> succeeds,
      Tree(*this, winner, budget).Succeeds(position, others, /*seeks_failure=*/true));
  return succeeds == false;
}

}  // namespace miner
