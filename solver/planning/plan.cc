#include "solver/planning/plan.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/topological_sort.hpp>
#include <map>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "solver/tiles/exits.h"
#include "solver/tiles/orientation.h"
#include "solver/tiles/planes.h"
#include "solver/tiles/tile_index.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// An edge runs from a slice to one that it leads to.
using SliceGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;

class Planner {
 public:
  Planner(Rules rules, absl::FunctionRef<bool(const SliceJob&)> is_solved, const Progress* progress)
      : rules_(rules), is_solved_(is_solved), progress_(progress) {}

  absl::StatusOr<Plan> Make(std::span<const Slice> request, Metric metric) {
    for (const Slice& slice : request)
      MINER_RETURN_IF_ERROR(Visit(slice, metric, /*is_asked_for=*/true).status());
    // Depth first, since promotions are what most often put a request out of reach.
    while (!unexplored_.empty()) {
      const std::size_t vertex = unexplored_.back();
      unexplored_.pop_back();
      for (const Slice& child : ChildrenOf(jobs_[vertex].slice, rules_)) {
        const bool is_pawn_step = child.material == jobs_[vertex].slice.material;
        MINER_ASSIGN_OR_RETURN(const auto below,
                               Visit(child, MetricBelow(jobs_[vertex].metric, is_pawn_step)));
        if (below) boost::add_edge(vertex, *below, graph_);
      }
    }
    return Waves();
  }

 private:
  using Vertex = std::optional<std::size_t>;  // None for a slice that is solved.

  absl::StatusOr<Vertex> Visit(const Slice& slice, Metric metric, bool is_asked_for = false) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(progress_));
    const SliceJob job{Orient(slice).stored, metric};
    // Under DTC a request of several materials may meet a slice for its results, and then need its
    // depths too.
    const auto [entry, is_new] = vertices_.try_emplace({job.slice, metric == Metric::kDtc});
    if (!is_new || is_solved_(job)) return entry->second;
    // One table of five pieces is a day's work, and a pawn ending would need dozens.
    if (TileIndex::PieceCount(slice.material) > kManyPieces &&
        (!is_asked_for || !TileIndex::Exists(slice.material))) {
      return Refuse({Refusal::Cause::kBeyondSolver},
                    absl::StrCat("this needs ", slice.material.Name(), ", and the solver stops at ",
                                 kMostPieces, " pieces besides kings, or at ", kManyPieces,
                                 " where there are pawns or promotions"));
    }
    if (jobs_.size() == kMostSlices) {
      return Refuse({Refusal::Cause::kBeyondSolver},
                    absl::StrCat("this needs more than ", kMostSlices,
                                 " placements of the pawns, which is the solver's limit"));
    }
    entry->second = boost::add_vertex(graph_);
    jobs_.push_back(job);
    unexplored_.push_back(*entry->second);
    return entry->second;
  }

  // A capture or a promotion leaves fewer men or fewer pawns, which orders the materials. Among
  // those alike in both, a slice's wave is the length of the longest chain of pawn steps from it.
  [[nodiscard]] Plan Waves() const {
    std::vector<std::size_t> children_first;
    boost::topological_sort(graph_, std::back_inserter(children_first));
    std::vector<int> steps(jobs_.size());
    std::map<std::tuple<int, int, int>, Wave> waves;
    for (const std::size_t vertex : children_first) {
      const Material& material = jobs_[vertex].slice.material;
      for (const std::size_t child :
           boost::make_iterator_range(boost::adjacent_vertices(vertex, graph_))) {
        if (jobs_[child].slice.material == material)
          steps[vertex] = std::max(steps[vertex], steps[child] + 1);
      }
      waves[{material.MenCount(), material.Count(Role::kPawn), steps[vertex]}].push_back(
          jobs_[vertex]);
    }
    Plan plan;
    for (auto& [order, wave] : waves) {
      // Slices of one material read the same tables.
      std::sort(wave.begin(), wave.end(),
                [](const SliceJob& a, const SliceJob& b) { return a.slice < b.slice; });
      plan.push_back(std::move(wave));
    }
    return plan;
  }

  Rules rules_;
  absl::FunctionRef<bool(const SliceJob&)> is_solved_;
  const Progress* progress_;
  SliceGraph graph_;
  std::vector<SliceJob> jobs_;  // By vertex.
  absl::flat_hash_map<std::pair<Slice, bool>, Vertex> vertices_;
  std::vector<std::size_t> unexplored_;
};

}  // namespace

std::vector<Slice> ChildrenOf(const Slice& slice, Rules rules) {
  std::vector<Slice> children;
  for (const Color mover : kColors) {
    for (const Exit& exit : ExitsOf(slice, mover, rules)) {
      children.push_back(exit.child);
      for (const EnPassantReply& reply : exit.en_passant_replies) children.push_back(reply.child);
    }
  }
  std::sort(children.begin(), children.end());
  children.erase(std::unique(children.begin(), children.end()), children.end());
  return children;
}

absl::Status CheckMetric(Metric metric, Rules rules) {
  if (!SpansPawnMoves(metric) || rules != Rules::kFiftyMove) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::AsciiStrToUpper(MetricName(metric)) +
                                    " is not available under the fifty-move rule");
}

absl::StatusOr<Plan> MakePlan(std::span<const Slice> request, Rules rules, Metric metric,
                              absl::FunctionRef<bool(const SliceJob&)> is_solved,
                              const Progress* progress) {
  return Planner(rules, is_solved, progress).Make(request, metric);
}

}  // namespace miner
