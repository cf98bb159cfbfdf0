// The tokens of PGN, as programs export it and as people type it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "chess/notation/text_input.h"

namespace miner {

struct PgnToken {
  // A word is a move, a move number, a result or a sign such as `!` or `$2`.
  enum class Kind : std::uint8_t { kEnd, kTag, kComment, kOpen, kClose, kWord, kFault };

  Kind kind = Kind::kEnd;
  std::string text = {};  // A tag's value, a comment with single spaces, a word, or a complaint.
  std::string name = {};  // Of a tag; ";" for a comment that began with one.
  std::size_t line = 0;
  bool after_empty_line = false;
  bool after_comma = false;
};

// Whether a line begins like `[Event "`.
[[nodiscard]] bool BeginsWithTag(std::string_view line);

class PgnLexer {
 public:
  static constexpr std::size_t kLongestWord = 255;
  static constexpr std::size_t kLongestTag = 4096;
  static constexpr std::size_t kLongestComment = 65536;

  // Typed text is a solution outside a PGN file. There a semicolon is punctuation, brackets are
  // parentheses, and there are no tags.
  enum class Dialect : std::uint8_t { kPgn, kTyped };

  explicit PgnLexer(TextInput& input, Dialect dialect = Dialect::kPgn)
      : input_(input), is_typed_(dialect == Dialect::kTyped) {}

  // Reading can go on after a fault.
  PgnToken Next();

 private:
  bool LoadLine();
  void TidyLine();
  PgnToken ReadToken();
  PgnToken ReadTag();
  bool JoinNextLine();
  PgnToken ReadComment();
  PgnToken ReadLongComment();
  void ResumeAt(std::vector<std::string> ahead, std::size_t lines, std::size_t offset);
  [[nodiscard]] bool IsSeparator(char letter) const;
  [[nodiscard]] bool WordGoesOn(std::size_t start) const;
  PgnToken ReadWord();

  TextInput& input_;
  bool is_typed_;
  bool may_nest_ = true;  // False once this game has shown a { inside a comment to be plain text.
  std::string line_;
  std::size_t offset_ = 0;
  bool after_empty_line_ = false;
};

}  // namespace miner
