// Materials as text: by letters, or in the GBR code of study collections.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "chess/board/material.h"

namespace miner {

// Reads `KPPKPP`, `KPPvKPP` or `KPP-KPP` in either case, or a GBR code such as `0002.01` or `0500`.
// A code may have a sign and the kings' squares, which say nothing of the material.
absl::StatusOr<Material> ParseMaterial(std::string_view text);

// Without the task's sign and the kings' squares, which collections write around a code:
// "0016.32" for "(+0016.32d4g7)" or "d4g7+0016.32".
[[nodiscard]] std::string_view BareGbrCode(std::string_view name);

// Such as "0002.01". A digit is 9 where one side has three or more of a piece.
[[nodiscard]] std::string ToGbr(const Material& material);

// The code with the squares of the White and the Black king, such as "0016.32d4g7".
[[nodiscard]] std::string ToGbrWithKings(const Board& board);

}  // namespace miner
