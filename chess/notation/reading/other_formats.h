// Files that people take for files of studies, and that miner does not read.
#pragma once

#include <string>
#include <string_view>

namespace miner {

// Each gives the end of a sentence that names the format and the way out, or nothing.

// By how the file begins.
[[nodiscard]] std::string OtherFormatByStart(std::string_view start);
// For a file whose content tells nothing.
[[nodiscard]] std::string OtherFormatByName(std::string_view name);

}  // namespace miner
