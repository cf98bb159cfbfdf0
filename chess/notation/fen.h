// Positions as one line of text: FEN, EPD, or a list of men.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/notation/reading_options.h"
#include "chess/play/position.h"

namespace miner {

// Reads a FEN, whose fields after the board may be missing; an EPD line; a link that holds a FEN;
// or a list in `language` such as `Kg1 Pb2 d2 - Kh8 Pb7 d7`, with `b` at the end for Black to move.
// Castling rights that the board rules out are dropped, with a line in `warnings`.
absl::StatusOr<Position> ParseFen(std::string_view text,
                                  std::vector<std::string>* warnings = nullptr,
                                  Language language = Language::kEnglish);

// The same, but the position may be illegal.
absl::StatusOr<Setup> ParseSetup(std::string_view text,
                                 std::vector<std::string>* warnings = nullptr,
                                 Language language = Language::kEnglish);

// Whether such a text says who is to move. If it does not, White is.
[[nodiscard]] bool NamesSideToMove(std::string_view text);

// The operands of an EPD line by opcode, unquoted. Any other line has none.
[[nodiscard]] std::map<std::string, std::string> EpdOperations(std::string_view line);

[[nodiscard]] std::string ToFen(const Setup& setup);
[[nodiscard]] inline std::string ToFen(const Position& position) { return ToFen(position.setup()); }

// The position in which a game begins.
[[nodiscard]] const Position& InitialPosition();

}  // namespace miner
