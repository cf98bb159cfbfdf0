#include "heuristics/moves/sequels.h"

#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// With more moves that work, one is seldom unique. In a win the others may all waste time.
constexpr std::size_t kMostWinsInSequel = 8;
constexpr std::size_t kMostDrawsInSequel = 2;

}  // namespace

absl::StatusOr<std::vector<std::vector<Move>>> PossibleSequels(Oracle& oracle, Goal goal,
                                                               const Position& position) {
  std::vector<std::vector<Move>> sequels;
  MINER_ASSIGN_OR_RETURN(const auto defences, OrIfOutOfReach(Defences(oracle, goal, position)));
  for (const Move& defence : defences) {
    const Position asked = position.After(defence);
    MINER_ASSIGN_OR_RETURN(const auto answers, OrIfOutOfReach(MovesKeeping(oracle, goal, asked)));
    sequels.push_back({defence});
    if (answers.empty() ||
        answers.size() > (goal == Goal::kWin ? kMostWinsInSequel : kMostDrawsInSequel)) {
      continue;
    }
    const Move answer = answers.front().move;
    sequels.back().push_back(answer);
    for (const Move& reply : LegalMoves(asked.After(answer), oracle.rules())) {
      sequels.push_back({defence, answer, reply});
    }
  }
  return sequels;
}

}  // namespace miner
