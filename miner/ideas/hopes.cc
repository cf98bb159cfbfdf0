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
  const auto not_refuted = [&](const Position& start) -> absl::StatusOr<std::vector<Position>> {
    std::vector<Position> open;
    const auto lines = pool.lines.find(start);
    if (lines == pool.lines.end()) return open;
    for (const Position& rival : AfterRivals(start, lines->second, oracle.rules())) {
      MINER_ASSIGN_OR_RETURN(
          const bool may_work,
          OrIfOutOfReach(ProvedSoFar(oracle).Gets(rival, side, OutcomeOf(goal)), true));
      if (may_work) open.push_back(rival);
    }
    return open;
  };
  std::vector<Position> open;
  for (const Position& start : pool.positions) {
    MINER_ASSIGN_OR_RETURN(const std::vector<Position> own, not_refuted(start));
    open.insert(open.end(), own.begin(), own.end());
  }
  const Question question{.winner = goal == Goal::kWin ? side : Opposite(side),
                          .parts = 1,
                          .task = "trying the other moves"};
  MINER_RETURN_IF_ERROR(oracle.Settle(open, question).status());

  std::vector<Position> kept;
  for (const Position& start : pool.positions) {
    MINER_ASSIGN_OR_RETURN(const std::vector<Position> own, not_refuted(start));
    if (own.empty()) kept.push_back(start);
  }
  pool.positions = std::move(kept);
  return absl::OkStatus();
}

}  // namespace miner
