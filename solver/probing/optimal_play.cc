#include "solver/probing/optimal_play.h"

#include "platform/status.h"

namespace miner {
namespace {

absl::StatusOr<std::vector<ProbedMove>> ProbeMoves(Prober& prober, const Position& position,
                                                   Metric metric, int halfmove_clock) {
  MINER_ASSIGN_OR_RETURN(std::vector<RankedMove> ranked, RankMoves(prober, position, metric));
  std::vector<ProbedMove> moves;
  for (RankedMove& move : ranked) {
    move.value = WithClock(move.value, halfmove_clock, prober.rules());
    Depths depths{move.value, std::nullopt};
    if (metric == Metric::kDtm) {
      depths.dtm = move.value;
      MINER_ASSIGN_OR_RETURN(depths.dtz, ProbeMove(prober, position, move.move, Metric::kDtz));
    }
    moves.push_back({move.move, depths});
  }
  if (ranked.size() > 1) {
    moves.front().is_only_move = ranked[0].value.outcome != ranked[1].value.outcome;
    moves.front().is_uniquely_optimal = ranked[0].value != ranked[1].value;
  }
  return moves;
}

}  // namespace

absl::StatusOr<ProbedPosition> ProbeInFull(Prober& prober, const Position& position,
                                           Metric metric) {
  ProbedPosition probed{position, prober.rules(), {}, {}, {}};
  // DTM first: its tables hold the results that DTZ needs of the later phases.
  if (metric == Metric::kDtm) {
    MINER_ASSIGN_OR_RETURN(probed.depths.dtm, prober.Probe(position, Metric::kDtm));
  }
  MINER_ASSIGN_OR_RETURN(const Value dtz, prober.Probe(position, Metric::kDtz));
  probed.depths.dtz = WithClock(dtz, position.halfmove_clock(), prober.rules());
  // Not even the pass of a mutual stalemate is a move to show.
  if (ValueWithoutTables(position, prober.rules())) return probed;
  MINER_ASSIGN_OR_RETURN(probed.moves,
                         ProbeMoves(prober, position, metric, position.halfmove_clock()));
  if (dtz.outcome == Outcome::kDraw) return probed;

  for (Position next = position;; next = next.After(probed.line.back().move)) {
    if (!prober.ReachesDepths(next)) {
      probed.line_is_cut = !ValueWithoutTables(next, prober.rules());
      return probed;
    }
    MINER_ASSIGN_OR_RETURN(const std::vector<ProbedMove> moves,
                           ProbeMoves(prober, next, metric, 0));
    if (moves.empty()) return probed;
    probed.line.push_back(moves.front());
  }
}

}  // namespace miner
