// Moves in algebraic notation: written as the PGN standard has them, read as people type them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/notation/reading_options.h"
#include "chess/play/move.h"
#include "chess/play/position.h"

namespace miner {

// Such as "Nbd2", "exd8=Q+" or "O-O"; a pass is "--". The move must be legal.
[[nodiscard]] std::string ToSan(const Position& position, const Move& move);

// Each move of a line that begins in `start`.
[[nodiscard]] std::vector<std::string> ToSanLine(const Position& start, std::span<const Move> line);

// "4." with White to move, "4..." with Black.
[[nodiscard]] std::string MoveNumber(const Position& position);

// Also reads S for the knight, German letters, figurines, long notation, `:` for a capture, `e8Q`,
// `0-0`, and a pass as `--`, `Z0` or `<>`. Signs such as `+` and `!` are ignored. An error begins
// with the move, so that its number can be put in front: "Kd5 is illegal: the square is attacked".
absl::StatusOr<Move> ParseSan(const Position& position, std::string_view text,
                              Language language = Language::kEnglish);

// A line with no variations, with or without move numbers: "1.Kg7 h4 2.Kf6" or "Kg7 h4 Kf6".
absl::StatusOr<std::vector<Move>> ParseSanLine(const Position& start, std::string_view text,
                                               Language language = Language::kEnglish);

}  // namespace miner
