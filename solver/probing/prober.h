// The one interface between the solver and everything that asks it about a position.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/play/move.h"
#include "chess/play/position.h"
#include "chess/play/rules.h"
#include "solver/values/value.h"

namespace miner {

class Prober {
 public:
  virtual ~Prober() = default;

  [[nodiscard]] virtual Rules rules() const = 0;

  // The exact value, with en passant and castling rights honoured and the halfmove clock taken as
  // zero. Solves what it needs; a position out of reach gives kResourceExhausted. Thread-safe.
  virtual absl::StatusOr<Value> Probe(const Position& position, Metric metric) = 0;

  // With Syzygy files a result may be at hand where a DTZ is not. These two tell, without solving,
  // whether the files have the position's material, and whether its phase may be solved for DTZ.
  [[nodiscard]] virtual bool ReadsResult(const Position& /*position*/) const { return false; }
  [[nodiscard]] virtual bool ReachesDepths(const Position& /*position*/) { return true; }

  // A prober that works with bounds proves such a position by itself and at a price, and may refuse
  // it though it has answered for the one before. So it pays to ask no more than is needed.
  [[nodiscard]] virtual bool UsesBounds() const { return false; }
  [[nodiscard]] virtual bool NeedsProof(const Position& /*position*/) { return false; }
  virtual absl::StatusOr<bool> Wins(const Position& position, Color winner);
};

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
absl::StatusOr<Value> ProbeMove(Prober& prober, const Position& position, const Move& move,
                                Metric metric);

// The position's value as its moves give it: that of the best, or of the end of the game.
absl::StatusOr<Value> ValueByMoves(Prober& prober, const Position& position, Metric metric);

// Every legal move, best first; equals keep the order of LegalMoves.
absl::StatusOr<std::vector<RankedMove>> RankMoves(Prober& prober, const Position& position,
                                                  Metric metric);

}  // namespace miner
