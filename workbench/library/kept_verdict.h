// A verdict that outlasts its check, with all that it rests on.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

namespace miner {

// Each thing that could change a verdict, by its name, such as "tolerance".
using VerdictGrounds = std::map<std::string, std::string>;

struct KeptVerdict {
  std::int64_t serial = 0;  // Higher for a later one.
  std::string made;         // In UTC.
  VerdictGrounds grounds;
  std::string text;  // As the front end wrote it.
};

// Sixteen hexadecimal digits that stand for these texts.
[[nodiscard]] std::string Digest(std::initializer_list<std::string_view> texts);

}  // namespace miner
