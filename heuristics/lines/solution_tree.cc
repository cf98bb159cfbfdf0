#include "heuristics/lines/solution_tree.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "chess/motifs/mate_picture.h"
#include "heuristics/lines/sound_line.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr std::size_t kMostLinesShown = 4;
// After these, a line with a finale of its own goes first.
constexpr std::size_t kLinesByChanceAlone = 2;
constexpr std::size_t kMostLinesTested = 8;
// A further main line must be this likely to be the composer's, unless it is an echo, or the first
// to end in mate or stalemate.
constexpr double kLeastChanceOfLine = 0.02;
// In moves. Lines that part later are one to a reader, unless they have a finale to show.
constexpr std::ptrdiff_t kLatestFork = 8;
// To stop just where the composer does adds so much to holding his line.
constexpr double kWorthOfSameEnd = 0.1;
// Each move costs so much merit where the tree grows in breadth.
constexpr double kPriceOfMoveInBreadth = 2;
// Beyond its usual growth, for lines that would stop before the result is clear.
constexpr std::size_t kMostLateSteps = 200;

}  // namespace

SolutionTree::SolutionTree(DefencePolicy& policy, const Judge& judge, const Position& start,
                           std::span<const Position> earlier, SolutionSteps::Step key)
    : policy_(policy), judge_(judge), earlier_(earlier) {
  nodes_.push_back({.position = start, .step = std::move(key)});
}

absl::Status SolutionTree::Add(Node node) {
  const std::size_t index = nodes_.size();
  Node& added = nodes_.emplace_back(std::move(node));
  added.is_expanded = !added.step;
  // A minor dual cannot end a line, since only the sequel shows it to be minor.
  if (added.step && added.step->move.standing == Standing::kMinorDual && !IsFinale(added.End()))
    return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(added.end,
                         policy_.EndOf(nodes_.front().position, LineTo(index), added.step.get()));
  return absl::OkStatus();
}

absl::Status SolutionTree::Expand(std::size_t index) {
  if (std::exchange(nodes_[index].is_expanded, true)) return absl::OkStatus();
  std::vector<Position> positions(earlier_.begin(), earlier_.end());
  std::vector<const SolutionStep*> steps;
  for (const std::size_t at : PathTo(index)) {
    positions.push_back(nodes_[at].position);
    if (!nodes_[at].step) continue;
    positions.push_back(nodes_[at].End());
    steps.push_back(nodes_[at].step.get());
  }
  if (std::ranges::count(positions, positions.back()) > 1) return absl::OkStatus();
  const auto [best, is_first] = best_merits_.try_emplace(positions.back(), nodes_[index].merit);
  if (!is_first && nodes_[index].merit <= best->second) return absl::OkStatus();
  best->second = nodes_[index].merit;
  std::vector<Move> replies;
  if (const SolutionSteps::Step& step = nodes_[index].step) {
    replies = step->replies;
  } else {
    MINER_ASSIGN_OR_RETURN(
        replies, OrIfOutOfReach(Defences(judge_.oracle(), judge_.goal(), positions.back())));
  }
  MINER_ASSIGN_OR_RETURN(auto branches, policy_.Follow(positions, LineTo(index), steps, replies));
  for (DefencePolicy::Branch& branch : branches) {
    const Position next = positions.back().After(branch.reply);
    if (judge_.goal() == Goal::kWin && std::ranges::count(positions, next) > 0) continue;
    const double merit = nodes_[index].merit + branch.weighed.merit;
    MINER_RETURN_IF_ERROR(Add({next, std::move(branch.step), index, branch.reply,
                               nodes_[index].depth + 1, std::move(branch.weighed), merit}));
  }
  return absl::OkStatus();
}

absl::Status SolutionTree::GrowBy(std::size_t steps, double price_of_move) {
  const auto promise = [price_of_move](const Node& node) {
    return std::pair(!node.is_expanded,
                     node.merit - price_of_move * static_cast<double>(node.depth));
  };
  for (; steps > 0; --steps) {
    const auto best = std::ranges::max_element(nodes_, {}, promise);
    if (best->is_expanded) break;
    MINER_RETURN_IF_ERROR(Expand(static_cast<std::size_t>(best - nodes_.begin())));
  }
  return absl::OkStatus();
}

absl::Status SolutionTree::Grow() {
  if (const SolutionSteps::Step key = nodes_.front().step) {
    MINER_ASSIGN_OR_RETURN(nodes_.front().end,
                           policy_.EndOf(nodes_.front().position, LineTo(0), key.get()));
  }
  MINER_RETURN_IF_ERROR(GrowBy(policy_.growth().in_breadth, kPriceOfMoveInBreadth));
  return GrowBy(policy_.growth().in_depth, 0);
}

void SolutionTree::WorkOutChances() {
  double most = std::numeric_limits<double>::lowest();
  for (const Node& node : nodes_) most = node.end ? std::max(most, node.Worth()) : most;
  double sum = 0;
  for (Node& node : nodes_) sum += node.chance = node.end ? std::exp(node.Worth() - most) : 0;
  for (Node& node : nodes_) node.chance /= std::max(sum, 1.0);
}

// A line is right if the composer's stops on it, and best if just where it does. It does not stop
// while the result takes work and unique play goes on.
std::vector<std::pair<double, std::size_t>> SolutionTree::RankedEnds() const {
  std::vector<bool> goes_on(nodes_.size());
  for (std::size_t index = nodes_.size(); index-- > 1;) {
    if (goes_on[index] || nodes_[index].end) goes_on[nodes_[index].parent] = true;
  }
  std::vector<double> on_the_way(nodes_.size());
  std::vector<std::pair<double, std::size_t>> ends;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    if (node.is_shown) continue;
    on_the_way[index] = (index > 0 ? on_the_way[node.parent] : 0) + node.chance;
    if (node.end && !(node.end->is_open && goes_on[index]))
      ends.emplace_back(on_the_way[index] + node.chance * kWorthOfSameEnd, index);
  }
  std::ranges::stable_sort(ends, std::greater(), [](const auto& end) { return end.first; });
  return ends;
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

bool SolutionTree::Differs(std::size_t index, std::size_t other) const {
  const std::vector<std::size_t> path = PathTo(index);
  const std::vector<std::size_t> others = PathTo(other);
  const auto [own, theirs] = std::ranges::mismatch(path, others);
  if (own == path.end() || theirs == others.end()) return false;
  const Position end = nodes_[index].End();
  if (IsEcho(end, nodes_[other].End())) return true;
  if (own - path.begin() > kLatestFork && !IsFinale(end)) return false;
  if (!nodes_[*own].step && Meeting(end) == Meeting(nodes_[other].End())) return false;
  const auto same_answer = [this](std::size_t a, std::size_t b) {
    return nodes_[a].step && nodes_[b].step &&
           nodes_[a].step->move.move == nodes_[b].step->move.move;
  };
  return std::mismatch(own, path.end(), theirs, others.end(), same_answer).first != path.end();
}

void SolutionTree::DropEndsFrom(std::size_t fault) {
  for (std::size_t index = fault; index < nodes_.size(); ++index) {
    if (std::ranges::count(PathTo(index), fault) > 0) nodes_[index].end.reset();
  }
}

absl::StatusOr<MainLine> SolutionTree::MainLines() {
  MINER_RETURN_IF_ERROR(Grow());
  WorkOutChances();
  const Position start = nodes_.front().position;
  MainLine lines = MainLineOf({});
  std::vector<std::size_t> chosen;
  std::vector<LineMove> sound_part;  // Of the best line, in case none is sound to its end.
  std::vector<std::size_t> faulty;
  using RankedEnd = std::pair<double, std::size_t>;
  const auto has_own_finale = [&](const RankedEnd& end) {
    const auto is_echo = [&](std::size_t other) {
      return IsEcho(nodes_[end.second].End(), nodes_[other].End());
    };
    const auto is_finale = [this](std::size_t index) { return IsFinale(nodes_[index].End()); };
    return std::ranges::any_of(chosen, is_echo) ||
           (is_finale(end.second) && std::ranges::none_of(chosen, is_finale));
  };
  const auto is_wanted = [&](const RankedEnd& end) {
    const auto differs = [&](std::size_t other) { return Differs(end.second, other); };
    if (!chosen.empty() && end.first < kLeastChanceOfLine && !has_own_finale(end)) return false;
    const std::vector<std::size_t> path = PathTo(end.second);
    return std::ranges::find_first_of(path, faulty) == path.end() &&
           std::ranges::all_of(chosen, differs);
  };
  for (std::size_t late_steps = 0;
       chosen.size() < kMostLinesShown && chosen.size() + faulty.size() < kMostLinesTested;) {
    std::vector<RankedEnd> ends = RankedEnds();
    if (chosen.size() >= kLinesByChanceAlone)
      std::stable_partition(ends.begin(), ends.end(), has_own_finale);
    const auto best = std::ranges::find_if(ends, is_wanted);
    if (best == ends.end()) break;
    const std::size_t end = best->second;
    if (!nodes_[end].is_expanded && nodes_[end].end.value().is_open &&
        late_steps++ < kMostLateSteps) {
      MINER_RETURN_IF_ERROR(Expand(end));
      WorkOutChances();
      continue;
    }
    std::vector<LineMove> line = LineTo(end);
    const std::size_t plies = line.size();
    MINER_RETURN_IF_ERROR(KeepSoundPart(judge_, start, line, earlier_));
    if (line.size() < plies) {
      faulty.push_back(PathTo(end)[(line.size() + (start.turn() == Color::kWhite ? 1 : 2)) / 2]);
      DropEndsFrom(faulty.back());
      if (sound_part.empty()) sound_part = std::move(line);
      continue;
    }
    for (const std::size_t at : PathTo(end)) nodes_[at].is_shown = true;
    if (chosen.empty()) {
      lines = MainLineOf(std::move(line));
      lines.merit = nodes_[end].Worth();
    } else {
      lines.others.push_back(std::move(line));
    }
    chosen.push_back(end);
  }
  return chosen.empty() ? MainLineOf(std::move(sound_part)) : lines;
}

absl::StatusOr<std::vector<WeighedLine>> SolutionTree::LinesBeside(std::span<const Move> given) {
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const std::vector<Move> moves = MovesOf(LineTo(index));
    if (std::ranges::mismatch(moves, given).in1 == moves.end())
      MINER_RETURN_IF_ERROR(Expand(index));
  }
  // So that other ways to its positions compete with it.
  best_merits_.clear();
  MINER_RETURN_IF_ERROR(Grow());
  std::vector<WeighedLine> lines;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const std::optional<DefencePolicy::End>& end = nodes_[index].end;
    if (!end) continue;
    lines.push_back({MovesOf(LineTo(index)), end->weighed.traits});
    for (const std::size_t at : PathTo(index)) lines.back().traits.Add(nodes_[at].own.traits);
  }
  return lines;
}

}  // namespace miner
