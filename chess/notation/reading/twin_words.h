// The words of a twin's change, and the men that they name.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "chess/board/board.h"
#include "chess/notation/reading_options.h"

namespace miner {

// As much as the text says of one man, or of several of a kind as in "Pa2b2".
struct NamedMan {
  std::optional<Color> color;
  std::optional<Role> role;
  std::vector<Square> squares;
};

// Each keyword stands for its synonyms, arrows and Popeye's abbreviations: "to" for "→".
class TwinWords {
 public:
  TwinWords(std::string_view text, Language language);

  [[nodiscard]] bool AtEnd() const { return next_ == words_.size(); }
  // Empty at the end.
  [[nodiscard]] std::string Peek() const { return AtEnd() ? "" : words_[next_]; }
  std::string TakeAny() { return AtEnd() ? "" : words_[next_++]; }
  bool Take(std::string_view keyword);

  // "wKd7", "white king on d7", "bS" or "d7". Takes nothing if there is none.
  std::optional<NamedMan> TakeMan();
  std::optional<Square> TakeSquare();

 private:
  std::vector<std::string> words_;
  std::size_t next_ = 0;
  Language language_;
};

}  // namespace miner
