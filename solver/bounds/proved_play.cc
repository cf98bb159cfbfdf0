#include "solver/bounds/proved_play.h"

#include <algorithm>
#include <tuple>

#include "chess/play/legal_moves.h"
#include "platform/status.h"

namespace miner {
namespace {

absl::StatusOr<Enclosure> EncloseMove(BoundedProber& prober, const Position& position,
                                      const Move& move) {
  const Metric metric = move.IsZeroing() ? Metric::kResult : Metric::kDtz;
  MINER_ASSIGN_OR_RETURN(const Enclosure after, prober.Enclose(position.After(move), metric));
  const std::optional<Value> value = after.Exact(metric);
  if (!value) return after.Reversed();
  return Enclosure::OfDtz(ValueOfMove(move, *value, Metric::kDtz, prober.rules()));
}

void PutBestFirst(std::vector<EnclosedMove>& moves) {
  const auto merit = [](const EnclosedMove& move) {
    const Enclosure& known = move.enclosure;
    const std::optional<Value> value = known.Exact(Metric::kDtz);
    const int depth = value ? value->depth.count() : 0;
    return std::tuple(known.at_least, known.at_most, value.has_value(),
                      known.at_least == Outcome::kWin ? -depth : depth);
  };
  std::stable_sort(moves.begin(), moves.end(),
                   [&](const auto& a, const auto& b) { return merit(a) > merit(b); });
  if (moves.size() < 2) return;
  moves.front().is_only_move = std::all_of(moves.begin() + 1, moves.end(), [&](const auto& other) {
    return other.enclosure.at_most < moves.front().enclosure.at_least;
  });
}

}  // namespace

bool ProvedPosition::HasNews() const {
  return enclosure != Enclosure() || std::any_of(moves.begin(), moves.end(), [](const auto& move) {
           return move.enclosure != Enclosure();
         });
}

absl::StatusOr<ProvedPosition> ProveInFull(BoundedProber& prober, const Position& position) {
  ProvedPosition proved{position, prober.rules()};
  const MoveList moves = LegalMoves(position, prober.rules());
  std::vector<Position> successors;
  for (const Move& move : moves) successors.push_back(position.After(move));

  prober.AllowOnePartIn(1);
  MINER_ASSIGN_OR_RETURN(Refined end, prober.Prove({&position, 1}, std::nullopt, Metric::kResult,
                                                   "proving the result"));
  MINER_ASSIGN_OR_RETURN(const Enclosure first, prober.Enclose(position, Metric::kResult));
  if (first.outcome() != Outcome::kLoss && end != Refined::kOverBudget) {
    const Color winner =
        first.at_least == Outcome::kWin ? position.turn() : Opposite(position.turn());
    MINER_ASSIGN_OR_RETURN(end,
                           prober.Prove(successors, winner, Metric::kResult, "trying the moves"));
  }
  if (end != Refined::kOverBudget) {
    MINER_ASSIGN_OR_RETURN(
        end, prober.Prove(successors, std::nullopt, Metric::kResult, "trying the moves"));
  }
  proved.is_over_budget = end == Refined::kOverBudget;
  if (first.outcome().value_or(Outcome::kDraw) != Outcome::kDraw) {
    const Color winner =
        first.at_least == Outcome::kWin ? position.turn() : Opposite(position.turn());
    MINER_RETURN_IF_ERROR(prober.Prove({&position, 1}, winner, Metric::kDtz).status());
  }

  Enclosure by_moves = Enclosure::Of(Outcome::kLoss);
  for (const Move& move : moves) {
    MINER_ASSIGN_OR_RETURN(const Enclosure enclosure, EncloseMove(prober, position, move));
    proved.moves.push_back({move, enclosure});
    by_moves = by_moves.BetterOf(enclosure);
  }
  PutBestFirst(proved.moves);
  MINER_ASSIGN_OR_RETURN(proved.enclosure, prober.Enclose(position, Metric::kDtz));
  if (!proved.enclosure.outcome()) {
    proved.enclosure = {std::max(proved.enclosure.at_least, by_moves.at_least),
                        std::min(proved.enclosure.at_most, by_moves.at_most)};
  }
  proved.spent = prober.bounds().spent();
  return proved;
}

}  // namespace miner
