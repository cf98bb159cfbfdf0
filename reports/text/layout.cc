#include "reports/text/layout.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace miner {

std::size_t TextWidth(std::string_view text) {
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

std::string ListText(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most) {
    items[most] = absl::StrCat(items.size() - most, " more");
    items.resize(most + 1);
  }
  if (items.size() < 2) return items.empty() ? "" : items.front();
  return absl::StrCat(absl::StrJoin(items.begin(), items.end() - 1, ", "), " and ", items.back());
}

TextLines Columns(const std::vector<TextLines>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths;
  for (const TextLines& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], TextWidth(row[i]));
  }
  TextLines lines;
  for (const TextLines& row : rows) {
    std::string& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - TextWidth(row[i]), ' ');
      const bool right = i < alignment.size() && alignment[i] == 'r';
      line.append(right ? padding : row[i]).append(right ? row[i] : padding).append("  ");
    }
    absl::StripTrailingAsciiWhitespace(&line);
  }
  return lines;
}

TextLines Wrapped(std::string_view text, std::size_t width) {
  TextLines lines;
  const TextLines words = absl::StrSplit(std::string(text), ' ', absl::SkipEmpty());
  for (const std::string& word : words) {
    if (lines.empty() || TextWidth(lines.back()) + 1 + TextWidth(word) > width) {
      lines.push_back(word);
    } else {
      lines.back().append(" ").append(word);
    }
  }
  return lines;
}

TextLines Beside(const TextLines& left, const TextLines& right) {
  std::vector<TextLines> rows(std::max(left.size(), right.size()), TextLines(3));
  for (std::size_t i = 0; i < left.size(); ++i) rows[i].front() = left[i];
  for (std::size_t i = 0; i < right.size(); ++i) rows[i].back() = right[i];
  return Columns(rows, "lll");
}

std::string Paragraph(const TextLines& lines, std::size_t indent) {
  std::string text;
  for (const std::string& line : lines) {
    std::string indented = std::string(indent, ' ') + line;
    absl::StripTrailingAsciiWhitespace(&indented);
    text.append(indented).append("\n");
  }
  return text;
}

}  // namespace miner
