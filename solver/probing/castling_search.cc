#include "solver/probing/castling_search.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

class RightsOracle final : public Oracle {
 public:
  RightsOracle(Oracle& tables, const Progress* progress) : tables_(tables), progress_(progress) {}

  [[nodiscard]] Rules rules() const override { return tables_.rules(); }

  absl::StatusOr<Value> Probe(const Position& position, Metric metric) override {
    if (position.castling_rooks().Empty()) return tables_.Probe(position, metric);
    if (metric == Metric::kResult && rules() == Rules::kFiftyMove) {
      MINER_ASSIGN_OR_RETURN(const Value value, Probe(position, Metric::kDtz));
      return Value{value.outcome};
    }
    if (!values_.contains({position, metric})) MINER_RETURN_IF_ERROR(SolvePhase(position, metric));
    return values_.at({position, metric});
  }

  SearchedValues TakeValues() && { return std::move(values_); }

 private:
  struct Node {
    Position position;
    std::optional<Value> best_exit = std::nullopt;  // Among the moves whose value is known.
    std::vector<std::uint32_t> successors = {};     // The rest.
    Value value = {};
  };

  // The positions that quiet moves reach from `root` with some right intact.
  absl::StatusOr<std::vector<Node>> Explore(const Position& root, Metric metric) {
    std::vector<Node> nodes = {{root}};
    absl::flat_hash_map<Position, std::uint32_t> numbers = {{root, 0}};
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      if (++explored_ > kMostCastlingPositions) {
        return Refuse(
            {Refusal::Cause::kBeyondSolver},
            absl::StrCat("the castling rights last through more than ", kMostCastlingPositions,
                         " positions, which is the limit of the search"));
      }
      Node node{nodes[at].position};
      const MoveList moves = LegalMoves(node.position, rules());
      if (moves.empty()) node.best_exit = ValueWithoutMoves(node.position, rules());
      for (const Move& move : moves) {
        const Position next = node.position.After(move);
        if (move.IsZeroing() || next.castling_rooks().Empty() || values_.contains({next, metric})) {
          MINER_ASSIGN_OR_RETURN(const Value value, ProbeMove(*this, node.position, move, metric));
          if (!node.best_exit || value.IsBetterThan(*node.best_exit)) node.best_exit = value;
          continue;
        }
        const auto [number, is_new] = numbers.try_emplace(next, nodes.size());
        if (is_new) nodes.push_back({next});
        node.successors.push_back(number->second);
      }
      nodes[at] = std::move(node);
    }
    return nodes;
  }

  // From all draws, each sweep can only bring a value nearer the truth.
  absl::Status SolvePhase(const Position& root, Metric metric) {
    MINER_ASSIGN_OR_RETURN(std::vector<Node> nodes, Explore(root, metric));
    const Move quiet;
    for (bool changed = true; std::exchange(changed, false);) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(progress_));
      for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        std::optional<Value> best = node->best_exit;
        for (const std::uint32_t next : node->successors) {
          const Value value = ValueOfMove(quiet, nodes[next].value, metric, rules());
          if (!best || value.IsBetterThan(*best)) best = value;
        }
        changed = std::exchange(node->value, *best) != *best || changed;
      }
    }
    for (const Node& node : nodes) values_[{node.position, metric}] = node.value;
    return absl::OkStatus();
  }

  Oracle& tables_;
  const Progress* progress_;
  SearchedValues values_;
  std::size_t explored_ = 0;
};

}  // namespace

absl::StatusOr<Value> CastlingSearch::Probe(Oracle& tables, const Position& position, Metric metric,
                                            const Progress* progress) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = values_.find({position, metric}); found != values_.end())
      return found->second;
    // Or else the searches for results and for depths would keep driving each other out.
    if (const auto found = values_.find({position, Metric::kDtz});
        found != values_.end() && metric == Metric::kResult)
      return Value{found->second.outcome};
  }
  RightsOracle oracle(tables, progress);
  MINER_ASSIGN_OR_RETURN(const Value value, oracle.Probe(position, metric));
  SearchedValues searched = std::move(oracle).TakeValues();
  const std::lock_guard lock(mutex_);
  if (values_.size() + searched.size() > kMostCastlingPositions) values_.clear();
  values_.merge(searched);
  values_[{position, metric}] = value;
  bytes_ = values_.capacity() * sizeof(SearchedValues::value_type);
  return value;
}

}  // namespace miner
