// One move typed for several: "K any", "Kd(e)4", "K(d4,e4)" or "c8Q(R)".
#pragma once

#include <string>
#include <vector>

#include "chess/notation/reading/labels.h"

namespace miner {

struct Shorthand {
  std::size_t tokens = 0;  // That it takes; none if there is no shorthand.
  std::string move = {};   // With its number and signs. Any move is spelled "~" or "K~".
  std::vector<std::string> alternatives = {};
};

// At the first token. In the midst of prose, "any" is just a word.
[[nodiscard]] Shorthand ShorthandIn(Tokens tokens, bool may_be_move);

}  // namespace miner
