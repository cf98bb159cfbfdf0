#include "heuristics/lines/giving_up.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "heuristics/ideas/ending.h"
#include "heuristics/scoring/appeal.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// A defence must hold out for half as long as the best, less this many plies.
constexpr int kForgivenPlies = 4;

// The most that White can gain at once and keep the goal. A move is left out if Black `has_gained`
// a piece or its like for it, or can do so next.
absl::StatusOr<int> GainAtOnce(Oracle& oracle, Goal goal, const Position& position,
                               std::optional<int> has_gained = std::nullopt) {
  int most = 0;
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    const int gain = MaterialGain(move);
    if (gain <= most) continue;
    const Position after = position.After(move);
    const auto makes_up = [&](const Move& reply) {
      return *has_gained + MaterialGain(reply) >= std::min(gain, Worth(Role::kKnight));
    };
    if (has_gained && std::ranges::any_of(LegalMoves(after), makes_up)) continue;
    MINER_ASSIGN_OR_RETURN(const bool keeps, Achieves(oracle, goal, after));
    if (keeps) most = gain;
  }
  return most;
}

// Whether a move that looks as good to White as any would fail.
absl::StatusOr<bool> HasTrap(Oracle& oracle, Goal goal, const Position& position) {
  std::optional<double> best_that_works;
  std::optional<double> best_that_fails;
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    MINER_ASSIGN_OR_RETURN(const bool keeps, Achieves(oracle, goal, position.After(move)));
    std::optional<double>& best = keeps ? best_that_works : best_that_fails;
    best = std::max(best, std::optional(Appeal(position, move)));
  }
  return best_that_fails >= best_that_works;
}

absl::StatusOr<bool> LosesMaterialNeedlessly(Oracle& oracle, Goal goal, const Position& position,
                                             const Move& move,
                                             std::span<const RankedMove> replies) {
  MINER_ASSIGN_OR_RETURN(const int loss,
                         GainAtOnce(oracle, goal, position.After(move), MaterialGain(move)));
  if (loss == 0) return false;
  for (const RankedMove& other : replies) {
    MINER_ASSIGN_OR_RETURN(const int other_loss,
                           GainAtOnce(oracle, goal, position.After(other.move)));
    if (other_loss < loss) return true;
  }
  return false;
}

absl::StatusOr<bool> GivesUpInReach(Oracle& oracle, Goal goal, const Position& position,
                                    const Move& move) {
  const Position after = position.After(move);
  const MoveList answers = LegalMoves(after, oracle.rules());
  if (answers.empty()) return false;
  for (const Move& answer : answers) {
    if (!IsCheckmate(after.After(answer))) continue;
    MINER_ASSIGN_OR_RETURN(const Ending ending,
                           EndingOf(oracle, goal, position, std::array{move, answer}));
    return ending.is_cooperative;
  }
  MINER_ASSIGN_OR_RETURN(const auto replies, MovesKeeping(oracle, goal, position));
  if (!LosesFarSooner(replies, move)) {
    MINER_ASSIGN_OR_RETURN(const bool loses,
                           LosesMaterialNeedlessly(oracle, goal, position, move, replies));
    if (!loses) return false;
  }
  MINER_ASSIGN_OR_RETURN(const bool has_trap, HasTrap(oracle, goal, after));
  return !has_trap;
}

}  // namespace

bool LosesFarSooner(std::span<const RankedMove> replies, const Move& move) {
  const auto reply = std::ranges::find(replies, move, &RankedMove::move);
  // A zeroing move starts the count again, so its DTZ says nothing of its resistance.
  return reply != replies.end() && !move.IsZeroing() &&
         2 * (reply->value.depth.count() + kForgivenPlies) < replies.front().value.depth.count();
}

absl::StatusOr<bool> GivesUp(Oracle& oracle, Goal goal, const Position& position,
                             const Move& move) {
  return OrIfOutOfReach(GivesUpInReach(oracle, goal, position, move));
}

absl::StatusOr<std::optional<Move>> StrongestDefence(Oracle& oracle, Goal goal,
                                                     const Position& position) {
  MINER_ASSIGN_OR_RETURN(const auto replies, MovesKeeping(oracle, goal, position));
  std::optional<Move> strongest;
  std::tuple<bool, int, std::size_t> least;
  for (const RankedMove& reply : replies) {
    MINER_ASSIGN_OR_RETURN(const bool gives_up, GivesUp(oracle, goal, position, reply.move));
    MINER_ASSIGN_OR_RETURN(const auto answers,
                           OrIfOutOfReach(MovesKeeping(oracle, goal, position.After(reply.move))));
    const std::tuple weakness(gives_up, -reply.value.depth.count(), answers.size());
    if (strongest && weakness >= least) continue;
    strongest = reply.move;
    least = weakness;
  }
  return strongest;
}

}  // namespace miner
