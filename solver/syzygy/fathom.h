// The only door to Fathom, whose state belongs to the whole process. It sees no folder of the
// user's, only a private one of links to the files that have been verified. All is thread-safe.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "chess/position.h"
#include "solver/syzygy/catalogue.h"
#include "solver/syzygy/rounded_dtz.h"
#include "solver/value.h"

namespace miner {

// The file must have been verified, and must not change while the process lives.
absl::Status ShowToFathom(const SyzygyFile& file);

// The outcome under the Codex of a legal position. Nothing if Fathom lacks a file, after which it
// may never find that file.
[[nodiscard]] std::optional<Outcome> FathomOutcome(const Board& board, Color turn,
                                                   std::optional<Square> en_passant = std::nullopt);

// Zero stands for a draw. A move's depth includes the move.
struct RoundedDepths {
  RoundedDtz position;
  std::vector<std::pair<Move, RoundedDtz>> moves;
};

// For a position without castling rights, with the halfmove clock taken as zero.
[[nodiscard]] std::optional<RoundedDepths> FathomDepths(const Position& position);

}  // namespace miner
