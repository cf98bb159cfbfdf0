// Main lines and their ends as people mark them, such as {main}, {Main B}, A) … B) and {eg}.
#pragma once

#include <string_view>

#include "chess/play/game.h"

namespace miner {

// "A", "b", "B2", "II", "iv" or "2": what may name a line or a note.
[[nodiscard]] bool IsLineName(std::string_view word);

// "main" or "Hauptvariante", in lower case.
[[nodiscard]] bool IsMainWord(std::string_view word);

// Whether the comment calls its line a main line. "As in the main line" does not.
[[nodiscard]] bool SaysMainLine(std::string_view comment);

// Whether the comment names a line, as "B)" does.
[[nodiscard]] bool HasLineLabel(std::string_view comment);

// Whether the move at `node` begins a line with such a name.
[[nodiscard]] bool IsLabelled(const Game& game, Game::Node node);

// Adds <main> and <eg> where the comments say as much, so that nothing else need know the words.
void SpellOutMarks(Game& game);

}  // namespace miner
