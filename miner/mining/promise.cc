#include "miner/mining/promise.h"

#include <algorithm>
#include <cmath>

#include "chess/play/legal_moves.h"
#include "heuristics/lines/defence_policy.h"
#include "heuristics/lines/viewpoint.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/scoring/zugzwang.h"
#include "platform/status.h"

namespace miner {
namespace {

// Each move counts for so much of the one before.
constexpr double kShareOfNextMove = 0.7;
// For each start that is wanted, the play of so many is followed.
constexpr std::size_t kFollowedPerWanted = 4;

}  // namespace

// Null if bounds know of none.
absl::StatusOr<SolutionSteps::Step> Promise::OnlyMoveIn(const Position& position) const {
  for (const Move& move : LegalMoves(position, oracle_.rules())) {
    const Position after = position.After(move);
    MINER_ASSIGN_OR_RETURN(const Knowledge known, oracle_.Look(after, Metric::kResult));
    if (!Achieves(goal_, Reversed(known.at_most), oracle_.rules())) continue;
    SolutionStep step{.move = {move, Standing::kOnlyMove},
                      .surprise = Surprise(position, move),
                      .is_forced = IsForced(position)};
    if (oracle_.SourceOf(after) != Source::kProofs) {
      MINER_ASSIGN_OR_RETURN(step.sets_zugzwang, IsReciprocalZugzwang(oracle_, goal_, after));
    }
    return std::make_shared<const SolutionStep>(std::move(step));
  }
  return SolutionSteps::Step();
}

absl::StatusOr<std::vector<DefenceFacts>> Promise::DefencesIn(const Position& position) const {
  std::vector<DefenceFacts> defences;
  std::optional<double> best_look;
  for (const Move& reply : LegalMoves(position, oracle_.rules())) {
    const double look = Appeal(position, reply);
    best_look = std::max(look, best_look.value_or(look));
    const Position asked = position.After(reply);
    if (runs_.HasOnlyMove(asked)) {
      MINER_ASSIGN_OR_RETURN(SolutionSteps::Step answer, OnlyMoveIn(asked));
      if (answer) defences.push_back({.reply = reply, .answer = std::move(answer), .lag = -look});
    } else if (goal_ == Goal::kDraw && IsStalemate(asked)) {
      defences.push_back({.reply = reply, .lag = -look});
    }
  }
  for (DefenceFacts& defence : defences) {
    defence.lag += best_look.value();
    for (const DefenceFacts& other : defences) {
      if (&other != &defence && other.answer && defence.answer)
        defence.with_same_answer += other.answer->move.move == defence.answer->move.move ? 1 : 0;
    }
  }
  return defences;
}

absl::StatusOr<Traits> Promise::TraitsOf(const Position& start, std::size_t run,
                                         std::size_t replies) const {
  const Position own = Viewpoint::OfSide(start.turn())(start);
  MINER_ASSIGN_OR_RETURN(const SolutionSteps::Step key, OnlyMoveIn(own));
  if (!key) return Traits();
  Traits traits =
      TraitsOfRunsStart(own, *key, {run, run == kLongestRun, runs_.levels[run].positions});
  if (replies == 0) return traits;
  std::vector<LineMove> line = {key->move};
  std::vector<Position> passed = {own};
  Position position = own.After(key->move.move);
  for (double share = kShareOfNextMove; replies-- > 0; share *= kShareOfNextMove) {
    MINER_ASSIGN_OR_RETURN(const std::vector<DefenceFacts> defences, DefencesIn(position));
    if (defences.empty()) break;
    std::vector<Weighed> weighed;
    for (const DefenceFacts& defence : defences) {
      Traits of_move = TraitsOfDefence(position, defence);
      of_move.Add(TraitsInLine(line, position, defence));
      weighed.push_back({TasteInLines().Weigh(goal_, of_move), std::move(of_move)});
    }
    const auto best = std::ranges::max_element(weighed, {}, &Weighed::merit);
    const DefenceFacts& defence = defences[static_cast<std::size_t>(best - weighed.begin())];
    position = position.After(defence.reply);
    const bool repeats = std::ranges::count(passed, position) > 0;
    best->traits.Note("Black: has many defences", std::log2(defences.size()));
    best->traits.NoteIf("Black: repeats a position", repeats);
    traits.Add(best->traits, share);
    line.push_back({defence.reply});
    if (!defence.answer || repeats) break;
    passed.push_back(position);
    line.push_back(defence.answer->move);
    position = position.After(line.back().move);
  }
  traits.Add(TraitsOfRunsPlay(own, MovesOf(line)));
  return traits;
}

absl::Status Promise::KeepBest(std::vector<Start>& starts, std::size_t count, std::size_t replies,
                               Progress* progress) const {
  constexpr std::size_t kBatch = 256;
  const auto weigh = [&](std::uint64_t batch) -> absl::Status {
    for (Start& start : std::span(starts).subspan(
             batch * kBatch, std::min(kBatch, starts.size() - batch * kBatch))) {
      MINER_ASSIGN_OR_RETURN(const Traits traits, TraitsOf(*start.position, start.run, replies));
      start.promise = TasteInRuns().Weigh(goal_, traits);
    }
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(
      oracle_.ForEach((starts.size() + kBatch - 1) / kBatch, weigh, progress, "weighing runs"));
  std::ranges::stable_sort(starts, std::greater(), &Start::promise);
  starts.resize(std::min(starts.size(), count));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Promise::Start>> Promise::Best(std::size_t count,
                                                          Progress* progress) const {
  std::vector<Start> starts;
  for (std::size_t run = runs_.levels.size();
       run-- > 0 && (run >= kShortestUsualRun || starts.size() < count);) {
    for (const Position& position : runs_.levels[run].sample) starts.push_back({&position, run});
  }
  MINER_RETURN_IF_ERROR(KeepBest(starts, kFollowedPerWanted * count, /*replies=*/0, progress));
  MINER_RETURN_IF_ERROR(KeepBest(starts, count, kRepliesFollowed, progress));
  return starts;
}

}  // namespace miner
