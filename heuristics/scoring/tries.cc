#include "heuristics/scoring/tries.h"

#include <algorithm>
#include <cmath>

#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// A move that looks this many pawns worse than the solution has odds of 1 to e of being tried.
constexpr double kAppealScale = 0.4;
constexpr double kLeastTemptation = 0.02;
constexpr double kUsualOfManyRefutations = 8;

// `standard` is the solution's appeal.
double Temptation(const Position& position, const Move& move, double standard) {
  if (move.IsUnderPromotion()) return 0;
  const double temptation = 1 / (1 + std::exp((standard - Appeal(position, move)) / kAppealScale));
  return temptation < kLeastTemptation ? 0 : temptation;
}

}  // namespace

absl::StatusOr<std::vector<Move>> RepliesThatRefute(Oracle& oracle, const Position& position,
                                                    Goal goal, std::size_t enough) {
  std::vector<Move> refutations;
  for (const Move& reply : LegalMoves(position, oracle.rules())) {
    MINER_ASSIGN_OR_RETURN(const bool achieved, Achieves(oracle, goal, position.After(reply)));
    if (!achieved) refutations.push_back(reply);
    if (refutations.size() == enough) break;
  }
  const auto natural =
      std::max_element(refutations.begin(), refutations.end(),
                       [](const Move& a, const Move& b) { return a.IsZeroing() < b.IsZeroing(); });
  if (natural != refutations.end()) std::iter_swap(refutations.begin(), natural);
  return refutations;
}

std::vector<Try> UnprovedTries(const Position& position, const Move& solution) {
  constexpr double kUsualRefutations = 4;
  const double standard = Appeal(position, solution);
  std::vector<Try> tries;
  for (const Move& move : LegalMoves(position)) {
    const double temptation = move == solution ? 0 : Temptation(position, move, standard);
    if (temptation > 0) tries.push_back({move, {}, temptation / std::sqrt(kUsualRefutations)});
  }
  return tries;
}

absl::StatusOr<std::vector<Try>> FindTries(Oracle& oracle, Goal goal, const Position& position,
                                           const Move& solution, std::size_t enough_refutations) {
  const double standard = Appeal(position, solution);
  std::vector<Try> tries;
  for (const Move& move : LegalMoves(position, oracle.rules())) {
    const double temptation = move == solution ? 0 : Temptation(position, move, standard);
    if (temptation == 0) continue;
    // A try is shown with all its refutations, or not at all.
    MINER_ASSIGN_OR_RETURN(const bool works,
                           OrIfOutOfReach(Achieves(oracle, goal, position.After(move)), true));
    if (works) continue;
    absl::StatusOr<std::vector<Move>> found =
        RepliesThatRefute(oracle, position.After(move), goal, enough_refutations);
    if (IsOutOfReach(found.status())) continue;
    MINER_ASSIGN_OR_RETURN(std::vector<Move> refutations, std::move(found));
    const double ways = refutations.size() >= kManyRefutations
                            ? kUsualOfManyRefutations
                            : std::max(1.0, static_cast<double>(refutations.size()));
    tries.push_back({move, std::move(refutations), temptation / std::sqrt(ways)});
  }
  std::stable_sort(tries.begin(), tries.end(),
                   [](const Try& a, const Try& b) { return a.plausibility > b.plausibility; });
  return tries;
}

std::vector<Move> StalemateTrap(const Position& position, const Try& attempt) {
  const Position tried = position.After(attempt.move);
  if (IsStalemate(tried)) return {attempt.move};
  for (const Move& refutation : attempt.refutations) {
    const Position offered = tried.After(refutation);
    for (const Move& capture : LegalMoves(offered)) {
      if (capture.IsCapture() && capture.to == refutation.to &&
          IsStalemate(offered.After(capture))) {
        return {attempt.move, refutation, capture};
      }
    }
  }
  return {};
}

}  // namespace miner
