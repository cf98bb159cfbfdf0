#include "chess/notation/reading/twin_words.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "chess/notation/spelling.h"
#include "chess/notation/task_phrases.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

// The last row means nothing.
constexpr auto kTwinSynonyms = std::to_array<std::pair<const char*, const char*>>({
    {"to", "to nach into becomes onto"},
    {"on", "on at from auf von"},
    {"by", "by with durch mit"},
    {"move", "mov move moved relocate"},
    {"remove", "rem remo remov remove without minus delete ohne"},
    {"add", "add plus"},
    {"exchange", "exc exch exchange swap interchange"},
    {"replace", "replace change ersetze"},
    {"instead", "instead statt"},
    {"substitute", "sub subs subst substitute"},
    {"mirror", "mir mirr mirror mirrored"},
    {"rotate", "rot rota rotate"},
    {"shift", "shi shif shift shifted"},
    {"polishtype", "pol poli polish polishtype"},
    {"stipulation", "sti stip stipulation"},
    {"continued", "cont conti continued further"},
    {"diagram", "diagram diagramm"},
    {"file", "file files"},
    {"rank", "rank ranks row rows"},
    {"up", "up upwards higher"},
    {"down", "down downwards lower"},
    {"", "and und also then the of all men pieces position whole degrees a an as in"},
});

std::string KeywordFor(const std::string& word) {
  const std::string lower = absl::AsciiStrToLower(word);
  for (const auto& [keyword, synonyms] : kTwinSynonyms) {
    for (const absl::string_view synonym : absl::StrSplit(synonyms, ' ')) {
      if (lower == synonym) return keyword;
    }
  }
  return absl::ascii_isdigit(word.back()) || word.size() <= 2 ? word : lower;
}

// A dash takes a man away, unless it stands between two squares.
std::string WithSignsSpelledOut(std::string_view text) {
  const std::string signs = absl::StrReplaceAll(PlainSigns(text), {{"<-->", " <> "},
                                                                   {"<->", " <> "},
                                                                   {"<=>", " <> "},
                                                                   {"↔", " <> "},
                                                                   {"-->", " to "},
                                                                   {"->", " to "},
                                                                   {"==>", " to "},
                                                                   {"=>", " to "},
                                                                   {"→", " to "},
                                                                   {"⇒", " to "},
                                                                   {">", " to "},
                                                                   {"=", " to "},
                                                                   {"+", " add "},
                                                                   {"°", " "}});
  std::string spelled;
  for (std::size_t i = 0; i < signs.size(); ++i) {
    if (signs[i] != '-') {
      spelled += signs[i];
      continue;
    }
    const std::string_view before = Trimmed(std::string_view(signs).substr(0, i));
    const std::string_view after = Trimmed(std::string_view(signs).substr(i + 1));
    const bool joins = !before.empty() && absl::ascii_isdigit(before.back()) &&
                       Square::Parse(after.substr(0, 2)) &&
                       (signs[i - 1] != ' ' || signs[i + 1] == ' ');
    spelled += joins ? " to " : " remove ";
  }
  return spelled;
}

std::optional<Role> RoleNamed(std::string_view word) {
  for (const Role role : kRoles) {
    if (word == RoleName(role) || word == std::string(RoleName(role)) + "s") return role;
  }
  return std::nullopt;
}

// After a word for the colour, Popeye's letters may be small.
std::optional<NamedMan> ManIn(std::string word, bool has_color, Language language) {
  NamedMan man;
  while (word.size() >= 2 && Square::Parse(word.substr(word.size() - 2))) {
    man.squares.insert(man.squares.begin(), *Square::Parse(word.substr(word.size() - 2)));
    word.resize(word.size() - 2);
  }
  if (has_color && word.size() == 1) word[0] = absl::ascii_toupper(word[0]);
  const bool is_german = word.starts_with('s');
  if (is_german || word.starts_with('w') || word.starts_with('b')) {
    man.color = word[0] == 'w' ? Color::kWhite : Color::kBlack;
    word.erase(0, 1);
  }
  if (word.empty()) return man.squares.empty() ? std::nullopt : std::optional(man);
  const std::string letter = InEnglish(word, is_german ? Language::kGerman : language).value_or("");
  if (letter.size() == 1) man.role = RoleFromAnyLetter(letter[0]);
  return man.role ? std::optional(man) : std::nullopt;
}

}  // namespace

TwinWords::TwinWords(std::string_view text, Language language) : language_(language) {
  for (const absl::string_view word : absl::StrSplit(
           WithSignsSpelledOut(text), absl::ByAnyChar(" \t\r\n,;:.()"), absl::SkipEmpty())) {
    std::string keyword = KeywordFor(std::string(word));
    if (!keyword.empty()) words_.push_back(std::move(keyword));
  }
}

bool TwinWords::Take(std::string_view keyword) {
  if (Peek() != keyword) return false;
  ++next_;
  return true;
}

std::optional<Square> TwinWords::TakeSquare() {
  const std::optional<Square> square = Square::Parse(Peek());
  if (square) ++next_;
  return square;
}

std::optional<NamedMan> TwinWords::TakeMan() {
  const std::size_t first = next_;
  const std::optional<Color> color = ColorNamed(Peek());
  if (color) ++next_;
  const std::string word = TakeAny();
  std::optional<NamedMan> man = ManIn(word, color.has_value(), language_);
  if (const std::optional<Role> role = RoleNamed(word)) man = {{}, role, {}};
  if (!man) {
    next_ = first;
    return std::nullopt;
  }
  if (color) man->color = color;
  if (!man->squares.empty()) return man;
  const std::size_t after_man = next_;
  Take("on");
  if (const std::optional<Square> square = TakeSquare()) {
    man->squares = {*square};
  } else {
    next_ = after_man;
  }
  return man;
}

}  // namespace miner
