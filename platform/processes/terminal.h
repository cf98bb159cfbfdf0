// The terminal or window in which the program was started. For a program's main function.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace miner {

// From now on the standard streams pass bytes unchanged, and a terminal shows them as UTF-8.
void PrepareTerminal();

// The words after the program's name, in UTF-8.
[[nodiscard]] std::vector<std::string> CommandLineWords(int count, char** words);

// Whether its window was opened for it, as by a double click, and will close when it ends.
[[nodiscard]] bool HasOwnWindow();

enum class StandardStream : std::uint8_t { kOutput = 1, kError = 2 };

// Whether it is a terminal that can redraw a line.
[[nodiscard]] bool IsCapableTerminal(StandardStream stream);

}  // namespace miner
