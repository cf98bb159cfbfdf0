#include "chess/notation/reading_options.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "chess/notation/spelling.h"
#include "platform/text/decoder.h"
#include "platform/text/strings.h"

namespace miner {

const char* LanguageName(Language language) {
  constexpr std::array kNames = {"English", "German", "French", "Spanish",
                                 "Italian", "Dutch",  "Russian"};
  return kNames[static_cast<std::size_t>(language)];
}

absl::StatusOr<Language> ParseLanguage(std::string_view text) {
  constexpr std::array kCodes = {"en", "de", "fr", "es", "it", "nl", "ru"};
  std::vector<std::string> names;
  for (const Language language : kLanguages) {
    names.push_back(absl::AsciiStrToLower(LanguageName(language)));
    if (absl::EqualsIgnoreCase(ToAbsl(text), names.back()) ||
        absl::EqualsIgnoreCase(ToAbsl(text), kCodes[static_cast<std::size_t>(language)])) {
      return language;
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(text), " is none of the languages ", absl::StrJoin(names, ", ")));
}

absl::StatusOr<std::string> ParseEncoding(std::string_view text) {
  std::string name(text);
  if (!name.empty() && Decoder::From(name)) return name;
  return absl::InvalidArgumentError(
      Quoted(text) + " is no encoding that this system knows, such as windows-1251 or iso-8859-2");
}

}  // namespace miner
