// Plain text laid out for a terminal: columns, wrapped paragraphs and blocks side by side.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace miner {

inline constexpr std::size_t kPageWidth = 100;

using TextLines = std::vector<std::string>;

// The number of characters in UTF-8 text.
[[nodiscard]] std::size_t TextWidth(std::string_view text);

// "a, b and c"; past `most` items, "a, b and 3 more".
[[nodiscard]] std::string ListText(std::vector<std::string> items, std::size_t most = 5);

// Rows as aligned columns. `alignment` has an 'l' or an 'r' for each column; others go left.
[[nodiscard]] TextLines Columns(const std::vector<TextLines>& rows, std::string_view alignment);

// Breaks at spaces. A word longer than `width` has a line to itself.
[[nodiscard]] TextLines Wrapped(std::string_view text, std::size_t width = kPageWidth);

// Two blocks side by side, their first lines level.
[[nodiscard]] TextLines Beside(const TextLines& left, const TextLines& right);

// Each line indented and ended with a line break, with no trailing spaces.
[[nodiscard]] std::string Paragraph(const TextLines& lines, std::size_t indent = 0);

}  // namespace miner
