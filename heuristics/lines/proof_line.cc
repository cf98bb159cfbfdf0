#include "heuristics/lines/proof_line.h"

#include <limits>
#include <utility>

#include "chess/board/material.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr int kWinningProofPlies = 12;
constexpr int kDrawingProofPlies = 5;

// A move that gives a man away tests nothing, however few replies it leaves.
std::pair<bool, int> EaseOfReplying(const std::vector<RankedMove>& replies) {
  std::pair ease(false, 0);
  for (const RankedMove& reply : replies) {
    if (reply.value != replies.front().value) break;
    ease = {ease.first || reply.move.IsCapture(), ease.second + 1};
  }
  return ease;
}

// A capture simplifies towards the draw, so it comes before any other move.
absl::StatusOr<Move> MostTestingDraw(Oracle& oracle, const Position& position,
                                     const std::vector<RankedMove>& moves) {
  Move best = moves.front().move;
  std::pair least(true, std::numeric_limits<int>::max());
  for (const RankedMove& move : moves) {
    if (move.value.outcome != Outcome::kDraw) break;
    if (move.move.IsCapture()) return move.move;
    MINER_ASSIGN_OR_RETURN(const auto replies,
                           RankMoves(oracle, position.After(move.move), Metric::kResult));
    if (EaseOfReplying(replies) >= least) continue;
    least = EaseOfReplying(replies);
    best = move.move;
  }
  return best;
}

// The defence that a reader would ask about: the capture or the queening that gains most.
std::optional<Move> NaturalDefence(const Position& position, Rules rules) {
  std::optional<Move> best;
  const auto merit = [&](const Move& move) {
    return std::pair(move.IsCapture(), Appeal(position, move));
  };
  for (const Move& move : LegalMoves(position, rules)) {
    if (move.promotion ? move.promotion != Role::kQueen : !move.IsCapture()) continue;
    if (!best || merit(move) > merit(*best)) best = move;
  }
  return best;
}

enum class Resistance : std::uint8_t { kLongest, kNatural };

absl::Status PlayFurther(Oracle& oracle, const Position& start, std::vector<Move>& line,
                         Resistance resistance) {
  Position position = start.AfterLine(line);
  MINER_ASSIGN_OR_RETURN(const Value value, oracle.Probe(position, Metric::kResult));
  const bool drawn = value.outcome == Outcome::kDraw;
  for (int ply = 0; drawn || ply < kWinningProofPlies || line.back().IsCapture(); ++ply) {
    MINER_ASSIGN_OR_RETURN(const bool goes_on, drawn ? true : HasDepths(oracle, position));
    if (!goes_on) break;
    MINER_ASSIGN_OR_RETURN(const auto moves,
                           RankMoves(oracle, position, drawn ? Metric::kResult : Metric::kDtz));
    if (moves.empty() || (drawn && IsDeadMaterial(position.board()))) break;
    Move move = moves.front().move;
    if (drawn) {
      MINER_ASSIGN_OR_RETURN(move, MostTestingDraw(oracle, position, moves));
      // An exchange is shown to its end.
      if (ply >= kDrawingProofPlies && !move.IsCapture()) break;
    }
    if (moves.front().value.outcome < Outcome::kDraw && resistance == Resistance::kNatural) {
      move = NaturalDefence(position, oracle.rules()).value_or(move);
    }
    line.push_back(move);
    position = position.After(move);
    if (moves.front().value.outcome > Outcome::kDraw && (move.IsCapture() || move.promotion)) break;
  }
  return absl::OkStatus();
}

// The line ends where the play is not proved.
absl::StatusOr<std::vector<Move>> PlayOn(Oracle& oracle, const Position& start,
                                         std::vector<Move> line, Resistance resistance) {
  MINER_RETURN_IF_ERROR(UnlessOutOfReach(PlayFurther(oracle, start, line, resistance)));
  return line;
}

}  // namespace

absl::StatusOr<Proof> Prove(Oracle& oracle, const Position& start, const std::vector<Move>& line,
                            std::size_t fixed_plies) {
  MINER_ASSIGN_OR_RETURN(std::vector<Move> longest,
                         PlayOn(oracle, start, line, Resistance::kLongest));
  Position position = start;
  for (std::size_t ply = 0; ply < longest.size(); position = position.After(longest[ply++])) {
    const std::optional<Move> natural = NaturalDefence(position, oracle.rules());
    if (ply < fixed_plies || !natural || natural == longest[ply]) continue;
    MINER_ASSIGN_OR_RETURN(const Value value,
                           OrIfOutOfReach(oracle.Probe(position, Metric::kResult)));
    if (value.outcome >= Outcome::kDraw) continue;
    std::vector<Move> other(longest.begin(), longest.begin() + static_cast<std::ptrdiff_t>(ply));
    other.push_back(*natural);
    MINER_ASSIGN_OR_RETURN(other, PlayOn(oracle, start, std::move(other), Resistance::kNatural));
    return Proof{std::move(other), std::move(longest)};
  }
  return Proof{std::move(longest)};
}

}  // namespace miner
