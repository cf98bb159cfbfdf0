#include "chess/notation/spelling.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "chess/board/square.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

using Spellings = std::vector<std::pair<absl::string_view, absl::string_view>>;

bool IsAscii(std::string_view text) {
  return std::all_of(text.begin(), text.end(),
                     [](char letter) { return absl::ascii_isascii(letter); });
}

// Russian is often typed with the Latin letters that look like its own, and the other way round.
const Spellings& InitialsIn(Language language) {
  static const std::array<Spellings, kLanguages.size()> kInitials = {{
      {},
      {{"K", "K"}, {"D", "Q"}, {"T", "R"}, {"L", "B"}, {"S", "N"}, {"B", "P"}},
      {{"R", "K"}, {"D", "Q"}, {"T", "R"}, {"F", "B"}, {"C", "N"}, {"P", "P"}},
      {{"R", "K"}, {"D", "Q"}, {"T", "R"}, {"A", "B"}, {"C", "N"}, {"P", "P"}},
      {{"R", "K"}, {"D", "Q"}, {"T", "R"}, {"A", "B"}, {"C", "N"}, {"P", "P"}},
      {{"K", "K"}, {"D", "Q"}, {"T", "R"}, {"L", "B"}, {"P", "N"}},
      {{"Кр", "K"},
       {"Кp", "K"},
       {"Kр", "K"},
       {"Kp", "K"},
       {"Ф", "Q"},
       {"Л", "R"},
       {"С", "B"},
       {"C", "B"},
       {"К", "N"},
       {"K", "N"},
       {"П", "P"},
       {"п", "P"},
       {"а", "a"},
       {"с", "c"},
       {"е", "e"},
       {"х", "x"},
       {"О", "O"}},
  }};
  return kInitials[static_cast<std::size_t>(language)];
}

}  // namespace

std::string PlainSigns(std::string_view text) {
  if (IsAscii(text)) return std::string(text);
  return absl::StrReplaceAll(ToAbsl(text), {{"–", "-"},
                                            {"—", "-"},
                                            {"−", "-"},
                                            {"‑", "-"},
                                            {"‐", "-"},
                                            {"×", "x"},
                                            {"†", "+"},
                                            {"‡", "#"},
                                            {"½", "1/2"},
                                            {"…", "..."},
                                            {"\u00A0", " "},
                                            {"❗❗", "!!"},
                                            {"❓❓", "??"},
                                            {"\uFE0E", ""},
                                            {"\uFE0F", ""}});
}

std::string PlainNotation(std::string_view text) {
  if (IsAscii(text)) return std::string(text);
  return absl::StrReplaceAll(PlainSigns(text), {{"♔", "K"},
                                                {"♕", "Q"},
                                                {"♖", "R"},
                                                {"♗", "B"},
                                                {"♘", "N"},
                                                {"♙", "P"},
                                                {"♚", "K"},
                                                {"♛", "Q"},
                                                {"♜", "R"},
                                                {"♝", "B"},
                                                {"♞", "N"},
                                                {"♟", "P"}});
}

std::optional<std::string> InEnglish(std::string_view word, Language language) {
  if (language == Language::kEnglish) {
    // A keyboard left in Cyrillic gives files that look right.
    return IsAscii(word) ? std::string(word)
                         : absl::StrReplaceAll(PlainNotation(word),
                                               {{"а", "a"}, {"с", "c"}, {"е", "e"}, {"х", "x"}});
  }
  const Spellings& initials = InitialsIn(language);
  const auto is_foreign = [&](char capital) {
    return word.find(capital) != std::string_view::npos &&
           std::none_of(initials.begin(), initials.end(),
                        [&](const auto& initial) { return initial.first[0] == capital; });
  };
  constexpr std::string_view kKnownCapitals = "KQRBNPDTLS";
  if (std::any_of(kKnownCapitals.begin(), kKnownCapitals.end(), is_foreign)) return std::nullopt;
  return PlainNotation(absl::StrReplaceAll(ToAbsl(word), initials));
}

std::optional<Role> RoleFromAnyLetter(char capital) {
  constexpr std::string_view kGerman = "KDTLS";
  const std::size_t index = kGerman.find(capital);
  return index == std::string_view::npos ? RoleFromLetter(capital) : kRoles[index];
}

bool AreGermanLetters(std::string_view capitals) {
  return capitals.find_first_of("DTL") != std::string_view::npos &&
         capitals.find_first_of("QRNP") == std::string_view::npos;
}

bool NamesASquare(std::string_view text) {
  for (; text.size() >= 2; text.remove_prefix(1)) {
    if (Square::Parse(text.substr(0, 2))) return true;
  }
  return false;
}

std::string SingleSpaced(std::string text) {
  absl::StrReplaceAll({{"\u00A0", " "}}, &text);
  std::replace_if(text.begin(), text.end(), absl::ascii_iscntrl, ' ');
  absl::RemoveExtraAsciiWhitespace(&text);
  return text;
}

std::string Quoted(std::string_view text) {
  constexpr std::size_t kLongest = 90;
  std::size_t length = std::min(text.size(), kLongest);
  // Never cut inside a UTF-8 character.
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::replace_if(shown.begin(), shown.end(), absl::ascii_iscntrl, ' ');
  return absl::StrCat("\"", shown, length < text.size() ? "..." : "", "\"");
}

}  // namespace miner
