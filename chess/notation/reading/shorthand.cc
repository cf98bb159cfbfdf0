#include "chess/notation/reading/shorthand.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "chess/board/square.h"
#include "chess/notation/pgn_words.h"

namespace miner {
namespace {

bool IsWordForAny(std::string_view word) {
  return word == "any" || word == "moves" || word == "bel." || word == "beliebig" || word == "~" ||
         word == "∼" || word == "-";
}

// `man` is a number, if there is one, and a man's letter.
Shorthand AfterBareMan(const std::string& man, Tokens tokens) {
  if (Square::Parse(WordAt(tokens, 1).substr(0, 2))) return {};
  std::vector<std::string> squares;
  while (IsAt(tokens, 1, PgnToken::Kind::kOpen) &&
         Square::Parse(WordAt(tokens, 2 + squares.size())))
    squares.push_back(tokens[2 + squares.size()].text);
  if (squares.empty() || !IsAt(tokens, 2 + squares.size(), PgnToken::Kind::kClose))
    return {IsWordForAny(WordAt(tokens, 1)) ? 2U : 1U, man + "~"};
  return {3 + squares.size(), man + squares.front(), {squares.begin() + 1, squares.end()}};
}

// "c8Q(R)" or "c8Q/R".
Shorthand TwoPromotions(const std::string& number, std::string_view move, std::string_view signs) {
  const std::size_t second = move.find_last_of("(/");
  if (second == std::string_view::npos || second < 3 || !absl::ascii_isupper(move[second - 1]) ||
      second + (move[second] == '(' ? 3 : 2) != move.size() ||
      !absl::ascii_isupper(move[second + 1]))
    return {};
  const std::string first(move.substr(0, second));
  return {1, number + first + std::string(signs), {first.substr(0, second - 1) + move[second + 1]}};
}

}  // namespace

Shorthand ShorthandIn(Tokens tokens, bool may_be_move) {
  const std::string_view word = WordAt(tokens, 0);
  const std::string_view move = SplitPgnWord(word).move;
  if (move.empty()) return {};
  const std::string number(word.substr(0, static_cast<std::size_t>(move.data() - word.data())));
  if (IsWordForAny(move) && move != "-" && move != "moves")
    return may_be_move && IsNumberedAt(tokens, 1) ? Shorthand{1, number + "~"} : Shorthand();
  if (absl::StrContains("KQRBSDTL", move.front()) && (may_be_move || !number.empty())) {
    if (move.size() == 1) return AfterBareMan(number + move.front(), tokens);
    if (IsWordForAny(move.substr(1))) return {1, number + move.front() + "~"};
  }
  // "Kd/e4" and "Kd(e)4" share their rank.
  const std::string_view last_two =
      move.substr(move.size() - std::min<std::size_t>(move.size(), 2));
  if (move.size() > 4 && move[move.size() - 3] == '/' && Square::Parse(last_two) &&
      absl::ascii_islower(move[move.size() - 4]))
    return {1,
            number + std::string(move.substr(0, move.size() - 3)) + move.back(),
            {std::string(last_two)}};
  const std::string other = std::string(WordAt(tokens, 2)).append(WordAt(tokens, 4).substr(0, 1));
  if (absl::ascii_islower(word.back()) && word.back() <= 'h' &&
      IsAt(tokens, 1, PgnToken::Kind::kOpen) && IsAt(tokens, 3, PgnToken::Kind::kClose) &&
      Square::Parse(other))
    return {5, tokens[0].text + tokens[4].text, {other}};
  return TwoPromotions(number, move, word.substr(number.size() + move.size()));
}

}  // namespace miner
