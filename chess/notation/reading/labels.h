// The labels with which typed solutions name their lines and notes, as found among the tokens.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "chess/notation/pgn_lexer.h"

namespace miner {

using Tokens = std::span<const PgnToken>;

[[nodiscard]] bool IsAt(Tokens tokens, std::size_t index, PgnToken::Kind kind);
// Empty unless it is a word.
[[nodiscard]] std::string_view WordAt(Tokens tokens, std::size_t index);
// Whether the word there begins with a move's number.
[[nodiscard]] bool IsNumberedAt(Tokens tokens, std::size_t index);

struct LineLabel {
  std::string name;        // "B)", "Main B)" or "Main".
  std::size_t tokens = 0;  // That it takes; none if there is no label.
};

// At the first token: "B)", "B:", "II.", "(b)", or words such as "Main line B:" in front of a move.
[[nodiscard]] LineLabel LabelIn(Tokens tokens, bool follows_prose);

}  // namespace miner
