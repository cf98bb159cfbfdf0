// A family's constraints as they are typed, in both directions.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "miner/family/family.h"

namespace miner {

// "same", "different", "bd" or "ac:bc".
absl::StatusOr<PawnFiles> ParsePawnFiles(std::string_view text);
[[nodiscard]] std::string PawnFilesText(const PawnFiles& files);

// File letters such as "db", put in order.
absl::StatusOr<std::string> ParseFileLetters(std::string_view text);

// "wK" or "bP", in either case.
absl::StatusOr<Piece> ParseMan(std::string_view text);
[[nodiscard]] std::string ManText(Piece man);

// A man, then "=" and a list of regions.
absl::StatusOr<Fix> ParseFix(std::string_view text);
[[nodiscard]] std::string FixText(const Fix& fix);

}  // namespace miner
