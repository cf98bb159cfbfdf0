#include "heuristics/lines/solution_tree.h"

#include <algorithm>

#include "heuristics/ideas/mate_picture.h"
#include "heuristics/lines/sound_line.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// At the end of a line an obvious move is better shown than left out, unless it takes a man that
// Black has thrown away.
constexpr double kObviousMoveMerit = 0.01;
constexpr double kObviousCaptureMerit = -0.1;
// A point or a finale is worth showing however late it comes.
constexpr double kLeastShareOfPoint = 0.6;

constexpr std::size_t kMostLinesShown = 4;
constexpr std::size_t kMostLinesTested = 8;
// What another main line must earn after it has parted: so much, and this part of what the best
// does.
constexpr double kLeastOwnMerit = 0.9;
constexpr double kLeastPartOfBest = 0.25;

}  // namespace

SolutionTree::SolutionTree(DefencePolicy& policy, const Judge& judge, const Position& start,
                           std::span<const Position> earlier, SolutionSteps::Step key)
    : policy_(policy), judge_(judge), earlier_(earlier), seen_(earlier.begin(), earlier.end()) {
  seen_.insert(start);
  Add({.position = start, .step = std::move(key)});
}

void SolutionTree::Add(Node node) {
  if (node.step) {
    const bool captures = node.step->move.move.IsCapture();
    node.merit +=
        node.share * (node.step->merit + (captures ? kObviousCaptureMerit : kObviousMoveMerit)) +
        std::max(node.share, kLeastShareOfPoint) * node.step->point;
    tips_.push_back(nodes_.size());
  }
  nodes_.push_back(std::move(node));
}

absl::Status SolutionTree::Grow(std::size_t steps, double weight_of_merit) {
  // What a line may still earn is taken to be in proportion to its share.
  const auto promise = [&](std::size_t i) {
    return weight_of_merit * nodes_[i].merit + 2 * nodes_[i].share;
  };
  for (; steps > 0 && !tips_.empty(); --steps) {
    const std::size_t best = *std::ranges::max_element(tips_, {}, promise);
    std::erase(tips_, best);
    if (seen_.insert(nodes_[best].End()).second)
      MINER_RETURN_IF_ERROR(Expand(best, nodes_[best].step->replies));
  }
  return absl::OkStatus();
}

absl::Status SolutionTree::Expand(std::size_t index, std::span<const Move> replies) {
  const Node node = nodes_[index];
  std::vector<Position> line(earlier_.begin(), earlier_.end());
  for (const std::size_t at : PathTo(index)) {
    line.push_back(nodes_[at].position);
    if (nodes_[at].step) line.push_back(nodes_[at].End());
  }
  const double own_share =
      node.share * (node.step ? SequelShare(node.position, node.step->move.move) : 1);
  for (const Move& reply : replies) {
    const Position next = line.back().After(reply);
    // A finale, and a draw by repetition, may end any number of lines.
    if (!seen_.insert(next).second && !IsFinale(next) &&
        (judge_.goal() == Goal::kWin || std::ranges::count(line, next) == 0))
      continue;
    MINER_ASSIGN_OR_RETURN(std::optional<DefencePolicy::Branch> branch,
                           policy_.Follow(line, reply));
    if (!branch) continue;
    const double share = own_share * SequelShare(line.back(), reply) * branch->share;
    Add({next, std::move(branch->step), index, reply, share,
         node.merit + std::max(share, kLeastShareOfPoint) * branch->point});
  }
  return absl::OkStatus();
}

absl::Status SolutionTree::Appraise(std::size_t index) {
  Node& node = nodes_[index];
  if (index == 0 && !node.step) return absl::OkStatus();
  // A minor dual cannot end a line, since only the sequel shows it to be minor.
  if (index > 0 && node.step && node.step->move.standing == Standing::kMinorDual &&
      !IsFinale(node.End()))
    return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const double merit,
                         policy_.MeritOfEnding(nodes_.front().position, LineTo(index)));
  node.worth = node.merit + std::max(node.share, kLeastShareOfPoint) * merit;
  return absl::OkStatus();
}

std::vector<std::size_t> SolutionTree::PathTo(std::size_t index) const {
  std::vector<std::size_t> path = {index};
  while (path.back() != 0) path.push_back(nodes_[path.back()].parent);
  std::reverse(path.begin(), path.end());
  return path;
}

std::vector<LineMove> SolutionTree::LineTo(std::size_t index) const {
  std::vector<LineMove> line;
  for (const std::size_t at : PathTo(index)) {
    if (at != 0) line.push_back({nodes_[at].reply});
    if (nodes_[at].step) line.push_back(nodes_[at].step->move);
  }
  return line;
}

bool SolutionTree::ShowsSomethingElse(std::size_t index,
                                      std::span<const std::size_t> chosen) const {
  const std::vector<std::size_t> path = PathTo(index);
  const Node& node = nodes_[index];
  const Position end = node.End();
  const auto differs_from = [&](std::size_t other) {
    const std::vector<std::size_t> others = PathTo(other);
    const auto [own, theirs] = std::ranges::mismatch(path, others);
    if (own == path.end() || theirs == others.end() || TakesGift(LineTo(index))) return false;
    const Position other_end = nodes_[other].End();
    if (IsEcho(end, other_end)) return true;
    if (Meeting(end) == Meeting(other_end)) return false;
    const auto same_answer = [this](std::size_t a, std::size_t b) {
      return nodes_[a].step && nodes_[b].step &&
             nodes_[a].step->move.move == nodes_[b].step->move.move;
    };
    if (std::mismatch(own, path.end(), theirs, others.end(), same_answer).first == path.end())
      return false;
    const Node& fork = nodes_[*(own - 1)];
    const double earned = node.worth.value() - fork.merit;
    const auto makes_point = [this](std::size_t at) {
      return nodes_[at].step && nodes_[at].step->point >= kSacrificePoint;
    };
    const bool has_point = IsFinale(end) || (!node.step && judge_.goal() == Goal::kWin) ||
                           std::any_of(own, path.end(), makes_point);
    // Without one, it must be mostly its own.
    const bool has_play =
        has_point || (path.end() - own > 1 && path.end() - own >= 2 * (own - path.begin()) - 1);
    return has_play && earned >= kLeastOwnMerit * fork.share &&
           earned >= kLeastPartOfBest * (nodes_[other].worth.value() - fork.merit);
  };
  return std::ranges::all_of(chosen, differs_from);
}

absl::StatusOr<std::vector<std::vector<LineMove>>> SolutionTree::MainLines() {
  const Position start = nodes_.front().position;
  const bool has_key = start.turn() == Color::kWhite;
  if (!has_key) {
    MINER_ASSIGN_OR_RETURN(const auto replies,
                           OrIfOutOfReach(Defences(judge_.oracle(), judge_.goal(), start)));
    MINER_RETURN_IF_ERROR(Expand(0, replies));
  }
  MINER_RETURN_IF_ERROR(Grow(policy_.growth().in_depth, 1));
  MINER_RETURN_IF_ERROR(Grow(policy_.growth().in_breadth, 0));
  std::vector<std::size_t> ends;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    MINER_RETURN_IF_ERROR(Appraise(index));
    if (nodes_[index].worth) ends.push_back(index);
  }
  std::ranges::stable_sort(ends, std::greater(), [this](std::size_t i) { return nodes_[i].worth; });

  std::vector<std::vector<LineMove>> lines;
  std::vector<std::size_t> chosen;
  std::vector<LineMove> sound_part;  // Of the best line, in case none is sound to its end.
  std::vector<std::size_t> faulty;
  for (const std::size_t end : ends) {
    if (lines.size() == kMostLinesShown || lines.size() + faulty.size() == kMostLinesTested) break;
    const std::vector<std::size_t> path = PathTo(end);
    if (std::ranges::find_first_of(path, faulty) != path.end() || !ShowsSomethingElse(end, chosen))
      continue;
    std::vector<LineMove> line = LineTo(end);
    const std::size_t plies = line.size();
    MINER_RETURN_IF_ERROR(KeepSoundPart(judge_, start, line, earlier_));
    if (line.size() == plies) {
      chosen.push_back(end);
      lines.push_back(std::move(line));
      continue;
    }
    faulty.push_back(path[(line.size() + (has_key ? 1 : 2)) / 2]);
    if (sound_part.empty()) sound_part = std::move(line);
  }
  if (lines.empty() && !sound_part.empty()) lines.push_back(std::move(sound_part));
  return lines;
}

}  // namespace miner
