// A diagram says nothing of castling or en passant, and a FEN made from one often omits them. A
// solution claims such a right by using it, and has it if the Codex agrees: see
// chess/history/codex.h.
#pragma once

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "chess/notation/reading_options.h"
#include "chess/play/game.h"

namespace miner {

// The game's start with the one further right that would make `san` legal at `node`.
[[nodiscard]] std::optional<Position> StartImpliedBy(const Game& game, Game::Node node,
                                                     std::string_view san, Language language);

// The same tree from such a start. An error says why the Codex denies the further right.
absl::StatusOr<Game> WithImpliedStart(const Game& game, const Position& start);

}  // namespace miner
