// The ways in which a family's men other than the kings can stand.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "miner/family/family.h"
#include "solver/values/slice.h"

namespace miner {

// Every pawn placement that the constraints allow, mirror images included. Too many to list give
// kResourceExhausted, within a fraction of a second.
absl::StatusOr<std::vector<Slice>> PawnPlacements(const Family& family);

// Every set of squares that the fixes allow to the family's pieces of one kind.
absl::StatusOr<std::vector<Bitboard>> PiecePlacements(const Family& family, Piece piece);

// The refusal of a family: kResourceExhausted with `reason` and a constraint that would help.
[[nodiscard]] absl::Status FamilyTooLarge(const Family& family, const std::string& reason);

}  // namespace miner
