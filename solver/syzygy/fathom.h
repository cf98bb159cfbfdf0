// The only door to Fathom, whose state belongs to the whole process. It sees no folder of the
// user's, only a link to one verified file at a time. All is thread-safe.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/play/position.h"
#include "solver/syzygy/catalogue.h"
#include "solver/values/rounded_dtz.h"
#include "solver/values/value.h"

namespace miner {

// Fathom is an optional library.
absl::Status CheckFathomIsBuiltIn();

// Takes a verified file of results, which must not change while the process lives. Debian builds
// Fathom without locks, so no probe may be left to load a table: threads would race to do it.
absl::Status LoadIntoFathom(const SyzygyFile& file);

// The outcome under the Codex of a legal position. Its table must be loaded, and so must all those
// that captures lead to; otherwise there is no answer, now or later.
[[nodiscard]] std::optional<Outcome> FathomOutcome(const Board& board, Color turn,
                                                   std::optional<Square> en_passant = std::nullopt);

// Zero stands for a draw. A move's depth includes the move.
struct RoundedDepths {
  RoundedDtz position;
  std::vector<std::pair<Move, RoundedDtz>> moves;
};

// For a position without castling rights, with the halfmove clock taken as zero. `file` is the
// verified DTZ file of its material.
absl::StatusOr<RoundedDepths> FathomDepths(const SyzygyFile& file, const Position& position);

}  // namespace miner
