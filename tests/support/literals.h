// Chess values from literals that a test knows to be good. A bad one throws, which fails the test.
#pragma once

#include <ostream>
#include <string_view>
#include <vector>

#include "chess/board/material.h"
#include "chess/play/position.h"

namespace miner {

// A FEN, or a list such as "Kg1 Pb2 - Kh8".
[[nodiscard]] Position Fen(std::string_view text);
[[nodiscard]] Material MaterialNamed(std::string_view name);
[[nodiscard]] Square SquareNamed(std::string_view name);
[[nodiscard]] Move San(const Position& position, std::string_view text);
[[nodiscard]] std::vector<Move> SanLine(const Position& start, std::string_view text);
// The position at the end of a line such as "Kg7 h4 Kf6".
[[nodiscard]] Position Play(const Position& start, std::string_view line);

// How failed assertions show these values.
void PrintTo(const Position& position, std::ostream* out);
void PrintTo(const Material& material, std::ostream* out);
void PrintTo(const Move& move, std::ostream* out);

}  // namespace miner
