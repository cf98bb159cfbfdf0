// Small operations on text. Debian's Abseil has a string_view of its own, which these bridge.
#pragma once

#include <string_view>

#include "absl/strings/string_view.h"

namespace miner {

[[nodiscard]] constexpr absl::string_view ToAbsl(std::string_view text) {
  return {text.data(), text.size()};
}
[[nodiscard]] constexpr std::string_view ToStd(absl::string_view text) {
  return {text.data(), text.size()};
}

inline constexpr std::string_view kBlanks = " \t\r\n";

[[nodiscard]] constexpr std::string_view Trimmed(std::string_view text,
                                                 std::string_view unwanted = kBlanks) {
  const std::size_t first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(unwanted) + 1 - first);
}

}  // namespace miner
