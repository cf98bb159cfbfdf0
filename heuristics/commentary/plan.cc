#include "heuristics/commentary/plan.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"

namespace miner {
namespace {

// Only kings and pawns are left, and the kings face each other with an odd number of squares
// between.
bool HasOpposition(const Position& after) {
  const Board& board = after.board();
  const Square white = board.King(Color::kWhite);
  const Square black = board.King(Color::kBlack);
  return board.Occupied() == (board.Of(Role::kKing) | board.Of(Role::kPawn)) &&
         (white.file() == black.file() || white.rank() == black.rank()) &&
         KingDistance(white, black) % 2 == 0;
}

}  // namespace

std::vector<PlanStage> StagesOf(const Position& start, std::span<const Move> line) {
  using Kind = PlanStage::Kind;
  const std::vector<Position> positions = PositionsAlong(start, line);
  const auto walks = [&](std::size_t ply) {
    return line[ply].role == Role::kKing && !line[ply].IsCapture();
  };
  const auto opposes = [&](std::size_t ply) {
    return walks(ply) && HasOpposition(positions[ply + 1]);
  };
  const auto checks = [&](std::size_t ply) {
    return positions[ply + 1].InCheck() && !line[ply].IsCapture() && !line[ply].promotion;
  };
  const auto end_of_run = [&](std::size_t ply, const auto& holds) {
    while (ply + 2 < line.size() && holds(ply + 2)) ply += 2;
    return ply;
  };

  std::vector<PlanStage> stages;
  for (std::size_t ply = 0; ply < line.size(); ply += 2) {
    const Move& move = line[ply];
    const Square other = positions[ply].board().King(Opposite(start.turn()));
    const bool follows_opposition = !stages.empty() && stages.back().last + 2 == ply &&
                                    stages.back().kind <= Kind::kDistantOpposition;
    const bool is_taken = ply + 1 < line.size() && line[ply + 1].to == move.to;
    if (opposes(ply) && end_of_run(ply, opposes) > ply) {
      stages.push_back(
          {KingDistance(move.to, other) > 2 ? Kind::kDistantOpposition : Kind::kOpposition, ply,
           end_of_run(ply, opposes)});
    } else if (follows_opposition && walks(ply) && move.to.file() != move.from.file() &&
               move.to.rank() != move.from.rank() &&
               std::abs(move.to.rank() - other.rank()) <
                   std::abs(move.from.rank() - other.rank())) {
      stages.push_back({Kind::kOutflanking, ply, ply});
    } else if (walks(ply) && end_of_run(ply, walks) >= ply + 4) {
      const auto walks_on = [&](std::size_t next) {
        return walks(next) && !(opposes(next) && end_of_run(next, opposes) > next);
      };
      if (end_of_run(ply, walks_on) < ply + 4) continue;
      stages.push_back({Kind::kKingWalk, ply, end_of_run(ply, walks_on)});
    } else if (checks(ply) && end_of_run(ply, checks) > ply) {
      stages.push_back({Kind::kChecks, ply, end_of_run(ply, checks)});
    } else if (!is_taken && (move.IsCapture() || move.promotion == Role::kQueen) &&
               !IsSacrifice(positions[ply], move)) {
      stages.push_back({move.IsCapture() ? Kind::kGain : Kind::kQueening, ply, ply});
    } else {
      continue;
    }
    ply = stages.back().last;
  }
  for (std::size_t ply = 1; ply < line.size(); ply += 2) {
    if (IsCounterplay(positions[ply], line[ply])) stages.push_back({Kind::kCounterplay, ply, ply});
  }
  std::ranges::stable_sort(stages, {}, &PlanStage::first);
  return stages;
}

Move FirstLegalMove(const Position& position) { return LegalMoves(position).front(); }

}  // namespace miner
