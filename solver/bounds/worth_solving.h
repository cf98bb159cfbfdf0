// Judges, from the material alone, what is worth solving. A bad guess costs time, never truth.
#pragma once

#include <cstdint>

#include "solver/bounds/claim.h"
#include "solver/tiles/exits.h"

namespace miner {

// Whether one side's pieces are enough to win by themselves.
[[nodiscard]] bool HasDecisiveLead(const Material& material, Color color);
[[nodiscard]] bool SeemsWon(const Slice& slice, Color attacker);

[[nodiscard]] bool NeedsOwnPawnMoves(const Material& material, Claim claim);

[[nodiscard]] bool IsFirstQueening(const Slice& slice, const Exit& exit, Color color);

// How much of what lies below a claim's slice is solved along with it.
enum class Scope : std::uint8_t {
  kWithOwnPawnMoves,  // As the next, and the prover's pawn moves however far ahead he is.
  kUsual,             // The opponent's pawn moves and most captures, but no promotion.
  kFewerPieces,       // Only captures of pieces, and what is usual below those.
  kAlone,
};

[[nodiscard]] bool IsInScope(const Slice& slice, const Exit& exit, Claim claim, Scope scope);

}  // namespace miner
