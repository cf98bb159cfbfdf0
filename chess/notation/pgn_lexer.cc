#include "chess/notation/pgn_lexer.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "chess/notation/pgn_words.h"
#include "chess/notation/spelling.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

PgnToken FaultToken(std::string complaint) {
  return {PgnToken::Kind::kFault, std::move(complaint)};
}

PgnToken TooLong(const char* what, std::size_t limit) {
  return FaultToken(absl::StrCat(what, " may take at most ", limit, " bytes"));
}

PgnToken CommentToken(std::string text) {
  if (text.size() > PgnLexer::kLongestComment)
    return TooLong("a comment", PgnLexer::kLongestComment);
  return {PgnToken::Kind::kComment, SingleSpaced(std::move(text))};
}

bool IsTagLine(std::string_view line) {
  return BeginsWithTag(line) && Trimmed(line).ends_with("\"]");
}

bool FitsTagName(char letter) { return absl::ascii_isalnum(letter) || letter == '_'; }

// Whether the line ends after `[` or `[Name`.
bool IsTagCutAtName(std::string_view text) {
  const std::string_view name = Trimmed(text.substr(1));
  return name.size() <= PgnLexer::kLongestWord &&
         std::all_of(name.begin(), name.end(), FitsTagName);
}

// The name in `[Name "`, or nothing.
std::string_view TagName(std::string_view text) {
  if (!text.starts_with('[')) return {};
  const std::size_t quote = text.substr(0, 2 * PgnLexer::kLongestWord).find('"');
  if (quote == std::string_view::npos) return {};
  const std::string_view name = Trimmed(text.substr(1, quote - 1));
  return std::all_of(name.begin(), name.end(), FitsTagName) ? name : std::string_view();
}

// The offset of the bracket that ends a tag. Many files leave quotes inside a value unescaped, so
// a quote ends the value only before a bracket.
std::size_t ReadTagValue(std::string_view text, std::string& value) {
  value.clear();
  for (std::size_t i = text.find('"') + 1; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i + 1);
    // In "C:\"] the backslash escapes nothing.
    if (text[i] == '\\' && (rest.starts_with('\\') || (rest.starts_with('"') && rest != "\"]"))) {
      value += text[++i];
      continue;
    }
    const std::size_t next = text[i] == '"' ? rest.find_first_not_of(kBlanks) : rest.size();
    if (next < rest.size() && rest[next] == ']') return i + 1 + next;
    value += text[i];
  }
  return std::string_view::npos;
}

// A result that holds separators, such as "1 - 0" or "0,5-0,5", at the start of `text`.
std::optional<std::pair<std::string, std::size_t>> SpreadResult(std::string_view text) {
  constexpr std::array<std::string_view, 6> kScores = {"1/2", "½", "0,5", "0.5", "1", "0"};
  constexpr std::array<std::string_view, 3> kDashes = {"-", "–", ":"};
  std::string result;
  std::size_t end = 0;
  const auto take = [&](std::span<const std::string_view> parts) {
    const std::size_t start = std::min(text.find_first_not_of(' ', end), text.size());
    const auto part = std::find_if(parts.begin(), parts.end(), [&](std::string_view known) {
      return text.substr(start).starts_with(known);
    });
    if (part == parts.end()) return false;
    result += *part;
    end = start + part->size();
    return true;
  };
  if (!take(kScores) || !take(kDashes) || !take(kScores)) return std::nullopt;
  if (end < text.size() && !absl::ascii_isspace(text[end]) && text[end] != ')') return std::nullopt;
  result = absl::StrReplaceAll(PlainSigns(result), {{",", "."}});
  if (SplitPgnWord(result).result.empty()) return std::nullopt;
  return std::pair(result, end);
}

}  // namespace

bool BeginsWithTag(std::string_view line) { return !TagName(Trimmed(line)).empty(); }

PgnToken PgnLexer::Next() {
  bool after_comma = false;
  while (true) {
    while (offset_ < line_.size() && IsSeparator(line_[offset_]))
      after_comma = line_[offset_++] == ',' || after_comma;
    if (offset_ < line_.size()) break;
    if (!LoadLine()) return {.line = input_.line_number()};
    if (!is_typed_ && line_.starts_with('%')) offset_ = line_.size();
    if (Trimmed(line_).empty()) after_empty_line_ = true;
  }
  const std::size_t line = input_.line_number();
  PgnToken token = ReadToken();
  token.line = line;
  token.after_comma = after_comma;
  token.after_empty_line = std::exchange(after_empty_line_, false);
  return token;
}

bool PgnLexer::LoadLine() {
  offset_ = 0;
  if (!input_.ReadLine(line_)) {
    line_.clear();
    return false;
  }
  TidyLine();
  return true;
}

// A line that has been begun keeps its offsets.
void PgnLexer::TidyLine() {
  if (line_.find("\u00A0") != std::string::npos) absl::StrReplaceAll({{"\u00A0", "  "}}, &line_);
  if (offset_ > 0) return;
  if (line_.starts_with('[')) may_nest_ = true;
  // Word processors curl the quotes of tags.
  if (line_.starts_with('[') && line_.find('"') == std::string::npos) {
    absl::StrReplaceAll({{"“", "\""}, {"”", "\""}, {"„", "\""}}, &line_);
  }
}

bool PgnLexer::IsSeparator(char letter) const {
  return letter == ',' || absl::ascii_isspace(letter) ||
         (is_typed_ && (letter == ';' || letter == '"'));
}

PgnToken PgnLexer::ReadToken() {
  const char first = line_[offset_];
  if (absl::ascii_isalnum(first)) return ReadWord();
  if (first == '[' && !is_typed_) return ReadTag();
  if (first == ';') {
    PgnToken comment = CommentToken(line_.substr(std::exchange(offset_, line_.size()) + 1));
    comment.name = ";";
    return comment;
  }
  if (std::string_view(is_typed_ ? "{}()[]" : "{}()").find(first) == std::string_view::npos)
    return ReadWord();
  ++offset_;
  if (first == '{') return ReadComment();
  if (first == '}') return FaultToken("this } closes no comment");
  return {first == '(' || first == '[' ? PgnToken::Kind::kOpen : PgnToken::Kind::kClose};
}

PgnToken PgnLexer::ReadTag() {
  // Every byte of the value may be escaped.
  constexpr std::size_t kLongestAsWritten = 2 * (kLongestTag + kLongestWord);
  PgnToken tag{PgnToken::Kind::kTag};
  while (IsTagCutAtName(std::string_view(line_).substr(offset_)) && JoinNextLine()) {
  }
  tag.name = TagName(std::string_view(line_).substr(offset_));
  while (!tag.name.empty()) {
    const std::string_view text = std::string_view(line_).substr(offset_, kLongestAsWritten);
    if (const std::size_t end = ReadTagValue(text, tag.text); end != std::string_view::npos) {
      offset_ += end + 1;
      return tag.text.size() > kLongestTag ? TooLong("a tag", kLongestTag) : tag;
    }
    if (text.size() == kLongestAsWritten) {
      offset_ = line_.size();
      return TooLong("a tag", kLongestTag);
    }
    if (!JoinNextLine()) break;
  }
  const std::string shown = Quoted(std::string_view(line_).substr(offset_));
  offset_ = line_.size();
  return FaultToken(shown + " is not a tag like [Event \"Name\"]");
}

// A line may break anywhere in a tag.
bool PgnLexer::JoinNextLine() {
  std::string more;
  if (!input_.ReadLine(more)) return false;
  if (Trimmed(more).empty() || BeginsWithTag(more)) {
    input_.UnreadLine(std::move(more));
    return false;
  }
  line_ += " " + more;
  return true;
}

PgnToken PgnLexer::ReadComment() {
  const std::size_t start = offset_;
  const std::size_t end = line_.find_first_of(may_nest_ ? "{}" : "}", start);
  if (end == std::string::npos || line_[end] == '{') return ReadLongComment();
  offset_ = end + 1;
  return CommentToken(line_.substr(start, end - start));
}

// PGN ends a comment at the first }. But braces inside it nest if they all close within the game,
// and a { after what looks like the next game's tags shows that this comment has lost its }.
PgnToken PgnLexer::ReadLongComment() {
  struct End {
    std::size_t lines_ahead, offset, text_size;
  };
  std::vector<std::string> ahead;
  std::string text;
  std::optional<End> end;
  std::optional<std::size_t> next_game;  // An index into `ahead`.
  int depth = 1;
  std::size_t at = offset_;
  while (depth > 0 && text.size() <= kLongestComment) {
    const std::string& line = ahead.empty() ? line_ : ahead.back();
    if (at == line.size()) {
      std::string more;
      if (!input_.ReadLine(more)) break;
      const bool begins_game = !is_typed_ && IsTagLine(more);
      if (begins_game) next_game = next_game.value_or(ahead.size());
      ahead.push_back(std::move(more));
      if (begins_game && end) break;
      text += ' ';
      at = 0;
      continue;
    }
    const char letter = line[at++];
    if (letter == '{' && next_game && !end) break;
    depth += static_cast<int>(letter == '{' && may_nest_);
    if (letter == '}' && (--depth == 0 || !end)) end = {ahead.size(), at, text.size()};
    text += letter;
  }
  if (depth > 0) may_nest_ = false;
  const End resume = end.value_or(next_game ? End{*next_game + 1, 0, 0} : End{ahead.size(), at, 0});
  ResumeAt(std::move(ahead), resume.lines_ahead, resume.offset);
  if (end) return CommentToken(text.substr(0, end->text_size));
  if (!next_game && text.size() > kLongestComment) return TooLong("a comment", kLongestComment);
  return FaultToken("the comment that begins here has no closing }");
}

// Of the lines that were read `ahead`, so many are passed over or entered, and the others put back.
void PgnLexer::ResumeAt(std::vector<std::string> ahead, std::size_t lines, std::size_t offset) {
  offset_ = offset;
  if (lines == 0) return;
  for (; ahead.size() >= lines; ahead.pop_back()) input_.UnreadLine(std::move(ahead.back()));
  input_.ReadLine(line_);
  TidyLine();
}

bool PgnLexer::WordGoesOn(std::size_t start) const {
  if (offset_ == line_.size() || line_[start] == '*') return false;
  const char letter = line_[offset_];
  const char before = line_[offset_ - 1];
  // Moves may be typed with nothing but their signs between them.
  if (absl::ascii_isalnum(letter))
    return offset_ < start + 3 ||
           (before != '+' && before != '#' && before != '!' && before != '?');
  if (letter == ' ' || letter == '.') return letter == '.';
  // Popeye's capture, unlike the result that may follow a move.
  if (letter == '*')
    return offset_ + 1 < line_.size() && line_[offset_ + 1] >= 'a' && line_[offset_ + 1] <= 'h';
  return !IsSeparator(letter) &&
         std::string_view("(){}[;$").find(letter) == std::string_view::npos &&
         !(is_typed_ && letter == ']');
}

PgnToken PgnLexer::ReadWord() {
  const char first = line_[offset_];
  const char second = line_[offset_ + 1];
  if (first == '0' || (first == '1' && second != '.' && !absl::ascii_isdigit(second)) ||
      !absl::ascii_isascii(first)) {
    if (auto result = SpreadResult(std::string_view(line_).substr(offset_))) {
      offset_ += result->second;
      return {PgnToken::Kind::kWord, std::move(result->first)};
    }
  }
  const std::size_t start = offset_++;
  while (WordGoesOn(start)) ++offset_;
  // The parentheses of e8(Q) open no variation.
  if (offset_ + 2 < line_.size() && line_[offset_] == '(' && line_[offset_ + 2] == ')' &&
      absl::ascii_isupper(line_[offset_ + 1])) {
    offset_ += 3;
    while (WordGoesOn(start)) ++offset_;
  }
  if (offset_ - start > kLongestWord) return TooLong("a word", kLongestWord);
  const std::string_view word = std::string_view(line_).substr(start, offset_ - start);
  // Among the letters of another language, a figurine must not pass for one of them.
  const bool is_english = input_.options().language == Language::kEnglish;
  return {PgnToken::Kind::kWord, is_english ? PlainNotation(word) : PlainSigns(word)};
}

}  // namespace miner
