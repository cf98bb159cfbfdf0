#include "heuristics/lines/real_defence.h"

#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"

namespace miner {
namespace {

// A defence must hold out for half as long as the best, less this many plies.
constexpr int kForgivenPlies = 4;

absl::StatusOr<double> ProblemSetBy(BestSolutionFinder& finder, const Position& position,
                                    const Move& move) {
  const Position after = position.After(move);
  MINER_ASSIGN_OR_RETURN(const MainLine line, finder.FindIfPlain(after));
  return Difficulty(finder.prober(), finder.goal(), after, line.moves);
}

}  // namespace

absl::StatusOr<bool> IsRealDefence(BestSolutionFinder& finder, const Position& position,
                                   const Move& move) {
  MINER_ASSIGN_OR_RETURN(const auto replies,
                         MovesKeeping(finder.prober(), finder.goal(), position));
  if (replies.size() <= 1) return true;
  // A zeroing move starts the count again, so its DTZ says nothing of its resistance.
  for (const RankedMove& reply : replies) {
    if (reply.move == move && !move.IsZeroing() &&
        2 * (reply.value.depth.count() + kForgivenPlies) < replies.front().value.depth.count()) {
      return false;
    }
  }
  const double appeal = Appeal(position, move);
  std::optional<double> own;
  for (const RankedMove& reply : replies) {
    if (Appeal(position, reply.move) < appeal + Worth(Role::kPawn)) continue;
    if (!own) {
      MINER_ASSIGN_OR_RETURN(own, ProblemSetBy(finder, position, move));
    }
    MINER_ASSIGN_OR_RETURN(const double other, ProblemSetBy(finder, position, reply.move));
    if (other > *own) return false;
  }
  return true;
}

}  // namespace miner
