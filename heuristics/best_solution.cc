#include "heuristics/best_solution.h"

#include <algorithm>
#include <queue>

#include "absl/container/flat_hash_set.h"
#include "chess/legal_moves.h"
#include "chess/status.h"
#include "heuristics/minor_duals.h"
#include "heuristics/solution_score.h"

namespace miner {
namespace {

constexpr std::size_t kMostExpandedSteps = 60;
constexpr double kFinalStalemateMerit = 1.5;
// Even an obvious move is better shown than left out.
constexpr double kLeastMerit = 0.01;
constexpr WorkBudget kMinorDualBudget{.positions = 2'000};

// The lines from one position, the most promising grown first. A position is entered only once, so
// a line ends before it repeats.
class SolutionTree {
 public:
  SolutionTree(SolutionSteps& steps, const Position& start, SolutionSteps::Step key)
      : steps_(steps), seen_({start}) {
    Add({.position = start, .step = std::move(key)});
  }

  absl::Status Grow() {
    for (std::size_t count = 0; count < kMostExpandedSteps && !open_.empty(); ++count) {
      const std::size_t index = open_.top().second;
      open_.pop();
      MINER_RETURN_IF_ERROR(Expand(index));
    }
    return absl::OkStatus();
  }

  [[nodiscard]] std::vector<LineMove> BestLine() const {
    // A minor dual cannot end a line, since only the sequel shows it to be minor.
    const auto merit = [](const Node& node) {
      return node.step && node.step->move.kind == LineMove::Kind::kMinorDual ? -1 : node.merit;
    };
    const auto best =
        std::max_element(nodes_.begin(), nodes_.end(),
                         [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
    std::vector<LineMove> line;
    for (const Node* node = &*best;; node = &nodes_[node->parent]) {
      if (node->step) line.push_back(node->step->move);
      if (node == &nodes_.front()) break;
      line.push_back({node->reply});
    }
    std::reverse(line.begin(), line.end());
    return line;
  }

 private:
  struct Node {
    Position position;
    SolutionSteps::Step step;  // Null where White is stalemated.
    std::size_t parent = 0;
    Move reply = {};
    double share = 1;
    double merit = 0;  // Of the line up to and with this step.
  };

  void Add(Node node) {
    node.merit += node.share * (node.step ? node.step->merit + kLeastMerit : kFinalStalemateMerit);
    // What a line may still earn is taken to be in proportion to its share.
    if (node.step) open_.emplace(node.merit + 2 * node.share, nodes_.size());
    nodes_.push_back(std::move(node));
  }

  absl::Status Expand(std::size_t index) {
    const Node node = nodes_[index];
    const Position asked = node.position.After(node.step->move.move);
    if (!seen_.insert(asked).second) return absl::OkStatus();
    const double share = node.share * SequelShare(node.position, node.step->move.move);
    for (const Move& reply : node.step->replies) {
      const Position next = asked.After(reply);
      if (!seen_.insert(next).second) continue;
      MINER_ASSIGN_OR_RETURN(SolutionSteps::Step step, steps_.At(next));
      if (step) {
        Add({next, std::move(step), index, reply, share * SequelShare(asked, reply), node.merit});
      } else if (IsStalemate(next)) {
        Add({next, nullptr, index, reply, share, node.merit});
      }
    }
    return absl::OkStatus();
  }

  SolutionSteps& steps_;
  absl::flat_hash_set<Position> seen_;
  std::vector<Node> nodes_;
  std::priority_queue<std::pair<double, std::size_t>> open_;
};

absl::StatusOr<bool> HasOnlyMinorDuals(Prober& prober, Goal goal, const Position& position,
                                       std::span<const LineMove> line) {
  if (line.size() < 3) return false;
  const StudyMove main{goal, position, line.front().move};
  SolutionGraph graph;
  std::vector<Move> sequel;
  Position current = position.After(main.move);
  for (const LineMove& step : line.subspan(1)) {
    const bool unique =
        step.kind == LineMove::Kind::kOnlyMove || step.kind == LineMove::Kind::kUnique;
    graph.AddMove(current, step.move, unique);
    sequel.push_back(step.move);
    current = current.After(step.move);
  }
  MINER_ASSIGN_OR_RETURN(const std::vector<Rival> rivals,
                         FindRivals(prober, main, kMinorDualBudget));
  for (const Rival& rival : rivals) {
    if (rival.kind == Rival::Kind::kTimeWaster) continue;
    MINER_ASSIGN_OR_RETURN(const Rival examined,
                           ExamineDual(prober, main, rival, sequel, graph, kMinorDualBudget));
    if (!examined.IsMinorDual()) return false;
  }
  return true;
}

// Ends the line before the first dual that the exact test does not find minor.
absl::Status ConfirmMinorDuals(Prober& prober, Goal goal, const Position& start,
                               std::vector<LineMove>& line) {
  Position position = start;
  for (std::size_t ply = 0; ply < line.size(); position = position.After(line[ply++].move)) {
    if (line[ply].kind != LineMove::Kind::kMinorDual) continue;
    MINER_ASSIGN_OR_RETURN(const bool minor,
                           HasOnlyMinorDuals(prober, goal, position, std::span(line).subspan(ply)));
    if (minor) continue;
    line.resize(ply == 0 ? 0 : ply - 1);
    return ConfirmMinorDuals(prober, goal, start, line);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<MainLine> BestSolutionFinder::Find(const Position& position) {
  MINER_ASSIGN_OR_RETURN(SolutionSteps::Step key, steps_.At(position));
  Uniqueness verdict = Uniqueness::kNotUnique;
  if (goal_ == Goal::kWin && (!key || key->move.kind == LineMove::Kind::kMinorDual)) {
    // Only the full test may call a key cooked.
    MINER_ASSIGN_OR_RETURN(const MoveJudgement judged, JudgeKey(prober_, position));
    verdict = judged.uniqueness;
    if (IsUnique(verdict)) {
      MINER_ASSIGN_OR_RETURN(key, steps_.Playing(position, {judged.move, LineMove::Kind::kUnique}));
    }
  }
  std::vector<LineMove> line;
  if (key) {
    SolutionTree tree(steps_, position, std::move(key));
    MINER_RETURN_IF_ERROR(tree.Grow());
    line = tree.BestLine();
    MINER_RETURN_IF_ERROR(ConfirmMinorDuals(prober_, goal_, position, line));
  }
  return line.empty() ? MainLine{.key = verdict, .moves = {}} : MainLineOf(std::move(line));
}

}  // namespace miner
