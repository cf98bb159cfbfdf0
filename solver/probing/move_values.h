// From the values of positions to those of moves.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/play/move.h"
#include "solver/oracle.h"

namespace miner {

// A move with its value for the side that plays it. The depth includes the move itself, so that the
// best move has the position's own value, and a zeroing move has DTZ 1.
struct RankedMove {
  Move move;
  Value value;
};

// Whether the move has depth 1, whatever follows it.
[[nodiscard]] bool EndsTheCount(const Move& move, Metric metric);

// The value of a move, given the value of the position it leads to.
[[nodiscard]] Value ValueOfMove(const Move& move, Value after, Metric metric, Rules rules);

// The value of a position that has no legal move.
[[nodiscard]] Value ValueWithoutMoves(const Position& position, Rules rules);

// The value once `halfmove_clock` plies of the phase have gone: under the fifty-move rule a win
// that no longer fits is cursed. The depth does not change.
[[nodiscard]] Value WithClock(Value value, int halfmove_clock, Rules rules);

// The value of a mate, a stalemate or a mutual stalemate, however many men there are.
[[nodiscard]] std::optional<Value> ValueWithoutTables(const Position& position, Rules rules);

// Under DTZ, a zeroing move needs only the result of the phase that follows.
absl::StatusOr<Value> ProbeMove(Oracle& oracle, const Position& position, const Move& move,
                                Metric metric);

// The position's value as its moves give it: that of the best, or of the end of the game.
absl::StatusOr<Value> ValueByMoves(Oracle& oracle, const Position& position, Metric metric);

// Every legal move, best first; equals keep the order of LegalMoves.
absl::StatusOr<std::vector<RankedMove>> RankMoves(Oracle& oracle, const Position& position,
                                                  Metric metric);

// Whether the DTZ of the position can be had, and that of every move which keeps its result.
absl::StatusOr<bool> HasDepths(Oracle& oracle, const Position& position);

}  // namespace miner
