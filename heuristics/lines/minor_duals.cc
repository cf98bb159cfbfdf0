#include "heuristics/lines/minor_duals.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "chess/board/material.h"
#include "chess/play/legal_moves.h"
#include "heuristics/moves/judge.h"
#include "heuristics/moves/sequels.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::size_t kMostWins = 8;
constexpr std::size_t kMostDraws = 4;
constexpr std::size_t kMovesTried = 2;
constexpr WorkBudget kBudgetOfTest{.positions = 600};

// The replies after which the judge, with the likeliest play, tolerates every rival.
absl::StatusOr<std::vector<Move>> RepliesInWin(const Judge& judge, const StudyMove& main) {
  MINER_ASSIGN_OR_RETURN(
      const auto lines, PossibleSequels(judge.oracle(), main.goal, main.position.After(main.move)));
  const std::vector<std::span<const Move>> sequels(lines.begin(), lines.end());
  const auto test = [&](Sequels some) {
    return judge.Test(main.position, main.move, main.earlier, some, /*is_key=*/false);
  };
  std::vector<Move> replies;
  MINER_ASSIGN_OR_RETURN(const Ruling with_all, test(sequels));
  if (with_all.is_sound != true) return replies;
  for (auto first = sequels.begin(); first != sequels.end();) {
    const Move reply = first->front();
    const auto end = std::find_if(first, sequels.end(),
                                  [&reply](const auto& line) { return line.front() != reply; });
    MINER_ASSIGN_OR_RETURN(const Ruling ruling, test({std::exchange(first, end), end}));
    if (ruling.is_sound == true) replies.push_back(reply);
  }
  return replies;
}

using Onward = std::vector<std::pair<Move, Position>>;

// Each reply, with the position after it and those after White's answers, where he has few.
absl::StatusOr<Onward> OnwardInDraw(Oracle& oracle, const Position& position) {
  Onward onward;
  MINER_ASSIGN_OR_RETURN(const std::vector<Move> replies, Defences(oracle, Goal::kDraw, position));
  for (const Move& reply : replies) {
    const Position asked = position.After(reply);
    MINER_ASSIGN_OR_RETURN(const auto answers, MovesKeeping(oracle, Goal::kDraw, asked));
    if (answers.size() >= kMostDraws) continue;
    onward.emplace_back(reply, asked);
    for (const RankedMove& answer : answers) onward.emplace_back(reply, asked.After(answer.move));
  }
  return onward;
}

// The judge's test of a draw is slow to fail, so here it is enough that each rival's play meets the
// move's within a move of each side.
absl::StatusOr<std::vector<Move>> RepliesInDraw(Oracle& oracle, const Position& position,
                                                const Move& move,
                                                std::span<const RankedMove> moves) {
  MINER_ASSIGN_OR_RETURN(const Onward own, OnwardInDraw(oracle, position.After(move)));
  std::vector<Move> replies;
  for (const auto& [reply, reached] : own) {
    if (replies.empty() || replies.back() != reply) replies.push_back(reply);
  }
  for (const RankedMove& rival : moves) {
    if (rival.move == move || IsLesserPromotion(rival.move, move)) continue;
    MINER_ASSIGN_OR_RETURN(const Onward theirs, OnwardInDraw(oracle, position.After(rival.move)));
    absl::flat_hash_set<Position> met;
    for (const auto& [reply, reached] : theirs) met.insert(reached);
    std::erase_if(replies, [&](const Move& reply) {
      return std::ranges::none_of(
          own, [&](const auto& way) { return way.first == reply && met.contains(way.second); });
    });
    if (replies.empty()) break;
  }
  return replies;
}

}  // namespace

absl::StatusOr<MoveWithMinorDuals> SeekMinorDuals(Oracle& oracle, Goal goal,
                                                  const Tolerance& tolerance,
                                                  const Position& position,
                                                  std::span<const Position> earlier) {
  if (IsDeadMaterial(position.board())) return MoveWithMinorDuals();
  MINER_ASSIGN_OR_RETURN(std::vector<RankedMove> moves, MovesKeeping(oracle, goal, position));
  const auto count = std::ranges::count_if(
      moves, [](const RankedMove& kept) { return !kept.move.IsUnderPromotion(); });
  if (std::cmp_greater(count, goal == Goal::kWin ? kMostWins : kMostDraws))
    return MoveWithMinorDuals();
  std::stable_partition(moves.begin(), moves.end(),
                        [](const RankedMove& kept) { return !kept.move.IsUnderPromotion(); });
  const Judge judge(oracle, goal, tolerance, kBudgetOfTest);
  for (const RankedMove& tried : std::span(moves).first(std::min(moves.size(), kMovesTried))) {
    MINER_ASSIGN_OR_RETURN(std::vector<Move> replies,
                           goal == Goal::kWin
                               ? RepliesInWin(judge, {goal, position, tried.move, earlier})
                               : RepliesInDraw(oracle, position, tried.move, moves));
    if (!replies.empty()) return MoveWithMinorDuals{tried.move, std::move(replies)};
  }
  return MoveWithMinorDuals();
}

}  // namespace miner
