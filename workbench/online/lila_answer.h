// What a lila-tablebase server says of a position, read as results under the Codex.
#pragma once

#include <string>
#include <string_view>

#include "solver/proofs/remote_tables.h"

namespace miner {

// The tables of seven men, and of eight with a pair of opposed pawns. None knows of castling.
[[nodiscard]] bool LilaMayHold(const Position& position);

// What follows the server's address. The halfmove clock is zero.
[[nodiscard]] std::string LilaQuery(const Position& position);

// The position's own comes first. An answer that does not list just the legal moves, or that
// contradicts itself or the rules, is an error.
absl::StatusOr<RemoteTables::Results> ReadLilaAnswer(const Position& position,
                                                     std::string_view body);

}  // namespace miner
