// Men written as a list, White's first: `Kg1 Pb2 d2 - Kh8 Pb7 d7`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/board/board.h"
#include "chess/notation/reading_options.h"

namespace miner {

// Also reads `wKg1 bKh8`, `White: Kg1, b2 Black: Kh8`, German letters and figurines. A bare square
// repeats the letter before it; after a king it is a pawn. The kings may be absent.
absl::StatusOr<Board> ParsePieceList(std::string_view text,
                                     std::vector<std::string>* warnings = nullptr,
                                     Language language = Language::kEnglish);

// One side's men, such as "Ka6 Pb7 Pc7".
[[nodiscard]] std::string ToPieceList(const Board& board, Color color);
// Both sides, with a dash between them.
[[nodiscard]] std::string ToPieceList(const Board& board);

}  // namespace miner
