#include "miner/mining/promise.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "chess/history/retro_moves.h"
#include "chess/play/legal_moves.h"
#include "heuristics/lines/viewpoint.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/zugzwang.h"
#include "platform/status.h"

namespace miner {
namespace {

// What a move shows counts for so much less with each move before it.
constexpr double kShareOfNextMove = 0.85;
constexpr std::size_t kMostMovesFollowed = 30;
// For each start that is wanted, so many are kept after each look.
constexpr std::array<std::size_t, Promise::kLooks.size()> kKeptPerWanted = {12, 3, 1};

void ForEachQuietLastMove(const Position& position, Rules rules,
                          absl::FunctionRef<void(const Position& before)> visit) {
  AnyRetroMove(position, rules, EnPassantRight::kAsGiven, [visit](const RetroMove& retro) {
    if (retro.move.IsCapture()) return true;  // Only captures are left.
    if (!retro.move.promotion && retro.move.kind == Move::Kind::kNormal) visit(retro.before);
    return false;
  });
}

absl::StatusOr<bool> IsKnownToAchieve(Oracle& oracle, Goal goal, const Position& black_to_move) {
  MINER_ASSIGN_OR_RETURN(const Knowledge known, oracle.Look(black_to_move, Metric::kResult));
  return Achieves(goal, Reversed(known.at_most), oracle.rules());
}

}  // namespace

// Nothing if bounds know of no move.
absl::StatusOr<std::optional<SolutionStep>> Promise::StepIn(const Position& position) const {
  for (const Move& move : LegalMoves(position, oracle_.rules())) {
    const Position after = position.After(move);
    MINER_ASSIGN_OR_RETURN(const bool works, IsKnownToAchieve(oracle_, goal_, after));
    if (!works) continue;
    SolutionStep step{.move = {move, Standing::kOnlyMove},
                      .surprise = Surprise(position, move),
                      .is_forced = IsForced(position)};
    if (oracle_.SourceOf(after) != Source::kProofs) {
      MINER_ASSIGN_OR_RETURN(step.sets_zugzwang, IsReciprocalZugzwang(oracle_, goal_, after));
    }
    return step;
  }
  return std::nullopt;
}

absl::StatusOr<std::shared_ptr<const Promise::OnlyMove>> Promise::OnlyMoveIn(
    const Position& position) {
  return only_moves_.Recall(position, [&]() -> absl::StatusOr<std::shared_ptr<const OnlyMove>> {
    MINER_ASSIGN_OR_RETURN(std::optional<SolutionStep> step, StepIn(position));
    if (!step) return nullptr;
    const Position after = position.After(step->move.move);
    for (const Move& reply : LegalMoves(after, oracle_.rules())) {
      if (runs_.HasOnlyMove(after.After(reply))) step->replies.push_back(reply);
    }
    return std::make_shared<const OnlyMove>(
        OnlyMove{step->move.move, step->replies, TraitsOfOnlyMove(goal_, position, *step)});
  });
}

absl::StatusOr<WaysIn> Promise::WaysInto(const Position& position) const {
  std::vector<Position> befores;
  ForEachQuietLastMove(position, oracle_.rules(),
                       [&befores](const Position& before) { befores.push_back(before); });
  WaysIn ways;
  for (const Position& before : befores) {
    MINER_ASSIGN_OR_RETURN(const bool holds, IsKnownToAchieve(oracle_, goal_, before));
    if (!holds) continue;
    ++ways.last_moves;
    ForEachQuietLastMove(before, oracle_.rules(), [&](const Position& earlier) {
      ways.only_moves += runs_.HasOnlyMove(earlier) ? 1 : 0;
    });
  }
  return ways;
}

// The nearest moves first.
absl::StatusOr<Traits> Promise::TraitsOfPlay(const Position& start) {
  std::vector<Position> positions = {start};
  std::vector<int> depths = {0};
  std::set<Move> second_moves;
  RunTree tree;
  Traits traits;
  for (std::size_t i = 0; i < std::min(positions.size(), kMostMovesFollowed); ++i) {
    MINER_ASSIGN_OR_RETURN(const auto only, OnlyMoveIn(positions[i]));
    if (!only) continue;
    const int depth = depths[i];
    traits.KeepGreatest(only->traits, std::pow(kShareOfNextMove, depth));
    if (depth == 1) second_moves.insert(only->move);
    const Position after = positions[i].After(only->move);
    for (const Move& reply : only->replies) {
      const Position next = after.After(reply);
      tree.returns_to_start = tree.returns_to_start || next == start;
      if (std::ranges::find(positions, next) != positions.end()) continue;
      positions.push_back(next);
      depths.push_back(depth + 1);
    }
  }
  tree.positions = positions.size();
  tree.second_moves = second_moves.size();
  traits.Add(TraitsOfRunTree(tree));
  return traits;
}

absl::StatusOr<Traits> Promise::TraitsOf(const Start& start, Look look) {
  const Position own = Viewpoint::OfSide(start.position->turn())(*start.position);
  if (look == Look::kPlay) return TraitsOfPlay(own);
  if (look == Look::kWaysIn) {
    MINER_ASSIGN_OR_RETURN(const WaysIn ways, WaysInto(own));
    return TraitsOfWaysIn(ways);
  }
  MINER_ASSIGN_OR_RETURN(const std::optional<SolutionStep> key, StepIn(own));
  if (!key) return Traits();
  return TraitsOfRunsStart(
      own, *key, {start.run, start.run == kLongestRun, runs_.levels[start.run].positions});
}

absl::StatusOr<std::vector<Promise::Start>> Promise::Best(std::size_t count, Progress* progress) {
  constexpr std::size_t kBatch = 256;
  std::vector<Start> starts;
  for (std::size_t run = runs_.levels.size();
       run-- > 0 && (run >= kShortestUsualRun || starts.size() < count);) {
    for (const Position& position : runs_.levels[run].sample) starts.push_back({&position, run});
  }
  for (const Look look : kLooks) {
    const auto weigh = [&](std::uint64_t batch) -> absl::Status {
      for (Start& start : std::span(starts).subspan(
               batch * kBatch, std::min(kBatch, starts.size() - batch * kBatch))) {
        MINER_ASSIGN_OR_RETURN(const Traits traits, TraitsOf(start, look));
        start.promise += TasteInRuns().Weigh(goal_, traits);
      }
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(
        oracle_.ForEach((starts.size() + kBatch - 1) / kBatch, weigh, progress, "weighing runs"));
    std::ranges::stable_sort(starts, std::greater(), &Start::promise);
    starts.resize(std::min(starts.size(), count * kKeptPerWanted[static_cast<std::size_t>(look)]));
  }
  return starts;
}

}  // namespace miner
