#include "heuristics/lines/solution_tree.h"

#include <algorithm>
#include <numeric>

#include "heuristics/ideas/ending.h"
#include "heuristics/ideas/mate_picture.h"
#include "heuristics/lines/giving_up.h"
#include "heuristics/lines/sound_line.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/scoring/themes.h"
#include "platform/status.h"

namespace miner {
namespace {

// The first steps follow the best lines far, and the others look at what those have passed by.
constexpr std::size_t kStepsInDepth = 50;
constexpr std::size_t kStepsInBreadth = 30;
// At the end of a line an obvious move is better shown than left out, unless it takes a man that
// Black has thrown away.
constexpr double kObviousMoveMerit = 0.01;
constexpr double kObviousCaptureMerit = -0.1;
// A point or a finale is worth showing however late it comes.
constexpr double kLeastShareOfPoint = 0.6;
constexpr double kShareAfterIdleUnderPromotion = 0.3;
// In the order of Ending::Kind.
constexpr std::array kEndingMerits = {0.0, 2.0, 2.0, 1.5, 1.0, 0.8};
constexpr double kModelMerit = 0.5;
constexpr double kMeritOfHelpedMate = 0.6;
constexpr double kMeritOfGift = 0.3;

constexpr std::size_t kMostLinesShown = 4;
constexpr std::size_t kMostLinesTested = 8;
// What another main line must earn after it has parted: so much, and this part of what the best
// does.
constexpr double kLeastOwnMerit = 0.9;
constexpr double kLeastPartOfBest = 0.25;

}  // namespace

SolutionTree::SolutionTree(SolutionSteps& steps, const Judge& judge, const Position& start,
                           SolutionSteps::Step key)
    : steps_(steps), judge_(judge), seen_({start}) {
  Add({.position = start, .step = std::move(key)});
}

void SolutionTree::Add(Node node) {
  if (node.step) {
    const bool captures = node.step->move.move.IsCapture();
    node.merit +=
        node.share * (node.step->merit + (captures ? kObviousCaptureMerit : kObviousMoveMerit)) +
        std::max(node.share, kLeastShareOfPoint) * node.step->point;
  }
  nodes_.push_back(std::move(node));
}

absl::Status SolutionTree::Grow(std::size_t steps, double weight_of_merit) {
  for (; steps > 0; --steps) {
    std::optional<std::size_t> best;
    // What a line may still earn is taken to be in proportion to its share.
    const auto promise = [&](std::size_t i) {
      return weight_of_merit * nodes_[i].merit + 2 * nodes_[i].share;
    };
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (nodes_[i].step && !nodes_[i].is_expanded && (!best || promise(i) > promise(*best)))
        best = i;
    }
    if (!best) break;
    MINER_RETURN_IF_ERROR(Expand(*best));
  }
  return absl::OkStatus();
}

absl::Status SolutionTree::Expand(std::size_t index) {
  nodes_[index].is_expanded = true;
  const Node node = nodes_[index];
  const Position asked = node.End();
  if (!seen_.insert(asked).second) return absl::OkStatus();
  const std::vector<std::size_t> path = PathTo(index);
  for (const Move& reply : node.step->replies) {
    const Position next = asked.After(reply);
    double share =
        node.share * SequelShare(node.position, node.step->move.move) * SequelShare(asked, reply);
    const bool is_idle = reply.IsUnderPromotion() && !next.InCheck();
    if (is_idle) share *= kShareAfterIdleUnderPromotion;
    const auto is_next = [&](std::size_t earlier) { return nodes_[earlier].position == next; };
    if (IsFinale(next) || (judge_.goal() == Goal::kDraw && std::ranges::any_of(path, is_next))) {
      Add({next, nullptr, index, reply, share, node.merit});
    } else if (seen_.insert(next).second) {
      MINER_ASSIGN_OR_RETURN(SolutionSteps::Step step, steps_.At(next));
      if (is_idle && step && step->move.move.to == reply.to) continue;
      if (step &&
          !(step->move.standing == Standing::kMinorDual && step->move.move.IsUnderPromotion())) {
        MINER_ASSIGN_OR_RETURN(const bool gives_up,
                               GivesUp(judge_.prober(), judge_.goal(), asked, reply));
        if (!gives_up) Add({next, std::move(step), index, reply, share, node.merit});
        continue;
      }
      // White has a choice of pieces, so the line ends; but the reply makes its point.
      MINER_ASSIGN_OR_RETURN(const auto forced,
                             ForcedUnderPromotion(judge_.prober(), judge_.goal(), next));
      if (forced)
        Add({next, nullptr, index, reply, share,
             node.merit + std::max(share, kLeastShareOfPoint) * kUnderPromotionPoint});
    }
  }
  return absl::OkStatus();
}

absl::Status SolutionTree::Appraise(std::size_t index) {
  Node& node = nodes_[index];
  // A minor dual cannot end a line, since only the sequel shows it to be minor.
  if (index > 0 && node.step && node.step->move.standing == Standing::kMinorDual &&
      !IsFinale(node.End()))
    return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(
      const Ending ending,
      EndingOf(judge_.prober(), judge_.goal(), nodes_.front().position, MovesOf(LineTo(index))));
  double merit = kEndingMerits[static_cast<std::size_t>(ending.kind)];
  if (IsFinale(node.End()) && MatePicture::Of(node.End()).Has(MatePicture::Trait::kModel))
    merit += kModelMerit;
  if (ending.is_cooperative || TakesGift(index))
    merit = IsFinale(node.End()) ? kMeritOfHelpedMate : kMeritOfGift;
  node.worth = node.merit + std::max(node.share, kLeastShareOfPoint) * merit;
  return absl::OkStatus();
}

bool SolutionTree::TakesGift(std::size_t index) const {
  const Node& node = nodes_[index];
  return index > 0 && node.step && !node.reply.IsCapture() &&
         node.step->move.move.to == node.reply.to;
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
    if (own == path.end() || theirs == others.end() || TakesGift(index)) return false;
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
  MINER_RETURN_IF_ERROR(Grow(kStepsInDepth, 1));
  MINER_RETURN_IF_ERROR(Grow(kStepsInBreadth, 0));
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
    MINER_RETURN_IF_ERROR(KeepSoundPart(judge_, nodes_.front().position, line));
    if (line.size() == plies) {
      chosen.push_back(end);
      lines.push_back(std::move(line));
      continue;
    }
    faulty.push_back(path[(line.size() + 1) / 2]);
    if (sound_part.empty()) sound_part = std::move(line);
  }
  if (lines.empty() && !sound_part.empty()) lines.push_back(std::move(sound_part));
  return lines;
}

}  // namespace miner
