// The labels that part a text about a twin: "a) … b) …", "A) … B) …" or "I: … II: …".
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace miner {

struct PartText {
  std::size_t index = 0;      // 0 for a).
  std::size_t label = 0;      // Where its label begins in the text.
  bool is_continued = false;  // Popeye's "+c)" changes the part before.
  std::string change = {};    // The words before its first move.
  std::string solution = {};  // From that move on, if it is numbered 1.
};

// The labelled stretches of the text, in its order. A part may have several. `known` parts have
// been met in other texts, so a label may skip those.
[[nodiscard]] std::vector<PartText> PartTexts(std::string_view text, std::size_t known = 1);

// Where the text turns to the second part; otherwise its size.
[[nodiscard]] std::size_t SecondPartIn(std::string_view text);

}  // namespace miner
