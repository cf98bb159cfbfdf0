#include "heuristics/opinions/position_opinion.h"

#include "heuristics/opinions/play_out.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::uint64_t kPlayOutFactor = 4;  // Of the effort.
constexpr std::size_t kMovesShown = 5;

}  // namespace

absl::StatusOr<PositionOpinion> OpineOnPosition(Inquiry& inquiry, const Position& position) {
  PositionOpinion opinion{position};
  const std::uint64_t nodes = kPlayOutFactor * inquiry.effort();
  inquiry.Forget();
  for (std::vector<Move> listed; listed.size() < kMovesShown;) {
    const std::vector<Move> others = MovesExcept(position, listed);
    if (others.empty()) break;
    MINER_ASSIGN_OR_RETURN(
        opinion.moves.emplace_back(),
        inquiry.Ask({position, {}, others, listed.empty() ? nodes : inquiry.effort()}));
    listed.push_back(opinion.moves.back().line.front());
  }

  // The side that stands better is the attacker.
  const Analysis& best = opinion.moves.front();
  const bool mover_attacks = best.lead >= 0;
  const Goal goal = mover_attacks == (position.turn() == Color::kWhite) ? Goal::kWin : Goal::kDraw;
  const Trial trial{goal, position, {}, nodes};
  inquiry.Forget();
  MINER_ASSIGN_OR_RETURN(PlayedOut played, PlayOut(inquiry, {}, trial));
  if (played.is_firm && played.achieves == SeemsAchieved(goal, position.turn(), best)) {
    const bool is_won = played.achieves == (goal == Goal::kWin);
    opinion.outcome = mover_attacks ? Outcome::kWin : Outcome::kLoss;
    if (!is_won) opinion.outcome = Outcome::kDraw;
    MINER_RETURN_IF_ERROR(PlayToExact(inquiry, trial, played));
  }
  opinion.line = played.line.empty() ? best.line : played.line;
  opinion.source = inquiry.source();
  return opinion;
}

}  // namespace miner
