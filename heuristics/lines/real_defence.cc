#include "heuristics/lines/real_defence.h"

#include "heuristics/lines/giving_up.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"

namespace miner {
namespace {

absl::StatusOr<double> ProblemSetBy(SolutionFinder& finder, const Position& position,
                                    const Move& move) {
  const Position after = position.After(move);
  MINER_ASSIGN_OR_RETURN(const MainLine line, finder.FindIfPlain(after));
  return Difficulty(finder.oracle(), finder.goal(), after, line.moves);
}

}  // namespace

absl::StatusOr<bool> IsRealDefence(SolutionFinder& finder, const Position& position,
                                   const Move& move) {
  MINER_ASSIGN_OR_RETURN(const auto replies,
                         MovesKeeping(finder.oracle(), finder.goal(), position));
  if (replies.size() <= 1) return true;
  if (LosesFarSooner(replies, move)) return false;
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
