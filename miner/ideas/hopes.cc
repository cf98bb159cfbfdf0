#include "miner/ideas/hopes.h"

#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/proofs/proved_so_far.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// The positions after the other moves of the side that begins. Other promotions of the same pawn on
// the same square are no rivals, unless to a higher piece.
std::vector<Position> AfterRivals(const Position& start, std::span<const std::vector<Move>> lines,
                                  Rules rules) {
  std::vector<Position> rivals;
  for (const std::vector<Move>& line : lines) {
    const std::vector<Position> positions = PositionsAlong(start, line);
    for (std::size_t ply = 0; ply < line.size(); ply += 2) {
      const Move& own = line[ply];
      for (const Move& move : LegalMoves(positions[ply], rules)) {
        if (move.from != own.from || move.to != own.to || move.promotion < own.promotion)
          rivals.push_back(positions[ply].After(move));
      }
    }
  }
  return rivals;
}

}  // namespace

absl::Status SettleHopes(Oracle& oracle, Goal goal, Pool& pool) {
  if (pool.positions.empty()) return absl::OkStatus();
  const Color side = pool.positions.front().turn();
  ProvedSoFar proved(oracle);
  std::vector<Position> open;
  std::vector<std::size_t> ends;  // In that list, of each position's own.
  for (const Position& start : pool.positions) {
    if (const auto lines = pool.lines.find(start); lines != pool.lines.end()) {
      for (const Position& rival : AfterRivals(start, lines->second, oracle.rules())) {
        const absl::Status known = proved.Gets(rival, side, OutcomeOf(goal)).status();
        MINER_RETURN_IF_ERROR(UnlessOutOfReach(known));
        if (!known.ok()) open.push_back(rival);
      }
    }
    ends.push_back(open.size());
  }
  // The keys of the others will be sought next, which is cheaper together too.
  for (const Position& start : pool.positions) {
    if (pool.lines.contains(start)) continue;
    for (const Move& move : LegalMoves(start, oracle.rules())) open.push_back(start.After(move));
  }
  const Question question{.winner = goal == Goal::kWin ? side : Opposite(side),
                          .parts = 1,
                          .task = "trying the other moves"};
  MINER_RETURN_IF_ERROR(oracle.Settle(open, question).status());

  std::vector<Position> kept;
  for (std::size_t i = 0, rival = 0; i < ends.size(); rival = ends[i++]) {
    bool may_work = false;
    for (; rival < ends[i] && !may_work; ++rival) {
      MINER_ASSIGN_OR_RETURN(may_work,
                             OrIfOutOfReach(proved.Gets(open[rival], side, OutcomeOf(goal)), true));
    }
    if (!may_work) kept.push_back(pool.positions[i]);
  }
  pool.positions = std::move(kept);
  return absl::OkStatus();
}

}  // namespace miner
