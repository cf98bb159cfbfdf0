#include "solver/syzygy/file_play.h"

#include <algorithm>
#include <map>

#include "platform/status.h"

namespace miner {
namespace {

bool SeemsBetter(const ProbedMove& first, const ProbedMove& second) {
  const Evaluation& a = first.evaluation;
  const Evaluation& b = second.evaluation;
  if (a.known != b.known) return a.known.at_least > b.known.at_least;
  return a.known.at_least == Outcome::kWin ? a.rounded_dtz < b.rounded_dtz
                                           : a.rounded_dtz > b.rounded_dtz;
}

void AddRoundedDtz(Evaluation& evaluation, std::optional<RoundedDtz> dtz) {
  if (evaluation.known.outcome() != Outcome::kDraw) evaluation.rounded_dtz = dtz;
}

}  // namespace

absl::StatusOr<ProbedPosition> ProbeInFiles(Oracle& results, SyzygyFiles& files,
                                            const Position& position) {
  MINER_ASSIGN_OR_RETURN(ProbedPosition probed, ProbeMoves(results, position, Metric::kResult));
  probed.line_is_cut = probed.evaluation.known.outcome() != Outcome::kDraw && !probed.moves.empty();
  if (!probed.moves.empty()) probed.moves.front().is_uniquely_optimal = false;
  MINER_ASSIGN_OR_RETURN(const std::optional<RoundedDepths> depths, files.ProbeDepths(position));
  if (!depths) return probed;
  AddRoundedDtz(probed.evaluation, depths->position);
  std::map<Move, std::optional<RoundedDtz>> of_move(depths->moves.begin(), depths->moves.end());
  for (ProbedMove& move : probed.moves) AddRoundedDtz(move.evaluation, of_move[move.move]);
  std::stable_sort(probed.moves.begin(), probed.moves.end(), SeemsBetter);
  return probed;
}

}  // namespace miner
