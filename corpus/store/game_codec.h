// A game's tags and annotated tree as compact bytes, far quicker to read and write than PGN.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/play/game.h"

namespace miner {

[[nodiscard]] std::string EncodeGame(const Game& game);

// Nothing if the bytes are damaged.
[[nodiscard]] std::optional<Game> DecodeGame(const Position& start, std::string_view bytes);
[[nodiscard]] std::optional<Game> DecodeGameFrom(std::string_view fen, std::string_view bytes);

}  // namespace miner
