// The many ways in which people spell men and moves, reduced to one.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chess/board/piece.h"
#include "chess/notation/reading_options.h"

namespace miner {

// Turns figurines into English capitals, and typographic dashes, crosses, dots and spaces into
// their ASCII forms. All else is kept.
[[nodiscard]] std::string PlainNotation(std::string_view text);

// The same, but figurines are kept too.
[[nodiscard]] std::string PlainSigns(std::string_view text);

// A move, or a man on a square, as PlainNotation would give it had it been written in English.
// Nothing if it has a capital that names no man in `language`.
[[nodiscard]] std::optional<std::string> InEnglish(std::string_view word, Language language);

// A piece's capital in English or German. B is the bishop, and S the knight.
[[nodiscard]] std::optional<Role> RoleFromAnyLetter(char capital);

// Whether capitals such as "KTBB" can only be German, so that B is a pawn (Bauer).
[[nodiscard]] bool AreGermanLetters(std::string_view capitals);

// Whether the name of a square, such as "e4", stands anywhere in the text.
[[nodiscard]] bool NamesASquare(std::string_view text);

// With each run of white space and control characters as one space, and none at either end.
[[nodiscard]] std::string SingleSpaced(std::string text);

// A user's text for an error message: quoted, shortened, and free of control characters.
[[nodiscard]] std::string Quoted(std::string_view text);

}  // namespace miner
