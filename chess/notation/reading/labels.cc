#include "chess/notation/reading/labels.h"

#include "absl/strings/ascii.h"
#include "chess/notation/pgn_words.h"
#include "chess/notation/plain_marks.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

// "B)", "B:", "II." or, in front of a move of Black's, "(b)".
LineLabel NameOfLine(Tokens tokens) {
  const std::string_view word = WordAt(tokens, 0);
  if (IsLineName(word) && IsAt(tokens, 1, PgnToken::Kind::kClose)) return {std::string(word), 2};
  const std::string_view name = word.substr(0, word.empty() ? 0 : word.size() - 1);
  if ((word.ends_with(':') || word.ends_with('.')) && IsLineName(name) &&
      !absl::ascii_isdigit(name.front()))
    return {std::string(name), 1};
  const bool is_bracketed =
      IsAt(tokens, 0, PgnToken::Kind::kOpen) && IsLineName(WordAt(tokens, 1)) &&
      absl::ascii_isalpha(WordAt(tokens, 1).back()) && IsAt(tokens, 2, PgnToken::Kind::kClose);
  if (is_bracketed && SplitPgnWord(WordAt(tokens, 3)).dots > 1) return {tokens[1].text, 3};
  return {};
}

}  // namespace

bool IsAt(Tokens tokens, std::size_t index, PgnToken::Kind kind) {
  return index < tokens.size() && tokens[index].kind == kind;
}

std::string_view WordAt(Tokens tokens, std::size_t index) {
  return IsAt(tokens, index, PgnToken::Kind::kWord) ? tokens[index].text : std::string_view();
}

bool IsNumberedAt(Tokens tokens, std::size_t index) {
  const PgnWord word = SplitPgnWord(WordAt(tokens, index));
  return word.number || word.dots > 1;
}

LineLabel LabelIn(Tokens tokens, bool follows_prose) {
  const auto bare = [&](std::size_t index) {
    return absl::AsciiStrToLower(ToAbsl(Trimmed(WordAt(tokens, index), ":")));
  };
  if (!IsMainWord(bare(0))) {
    LineLabel label = NameOfLine(tokens);
    label.name += ")";
    return label;
  }
  const std::size_t words = bare(1) == "line" || bare(1) == "variation" ? 2 : 1;
  LineLabel name = NameOfLine(tokens.subspan(words));
  if (name.tokens == 0 && IsLineName(WordAt(tokens, words)) && IsNumberedAt(tokens, words + 1))
    name = {tokens[words].text, 1};
  if (name.tokens > 0) return {"Main " + name.name + ")", words + name.tokens};
  const bool is_heading = WordAt(tokens, words - 1).ends_with(':') || !follows_prose;
  return {"Main", is_heading && IsNumberedAt(tokens, words) ? words : 0};
}

}  // namespace miner
