#include "cli/parsing/options.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "chess/notation/spelling.h"
#include "cli/output/output_file.h"

namespace miner {

absl::StatusOr<std::int64_t> ParseWholeNumber(const std::string& text, std::int64_t least,
                                              std::int64_t most) {
  std::int64_t number = 0;
  if (!absl::SimpleAtoi(text, &number)) {
    return absl::InvalidArgumentError(absl::StrCat(Quoted(text), " is not a whole number"));
  }
  if (number < least) return absl::InvalidArgumentError(absl::StrCat("must be at least ", least));
  if (number > most) return absl::InvalidArgumentError(absl::StrCat("must be at most ", most));
  return number;
}

bool Option::IsInput() const {
  for (const absl::string_view word : absl::StrSplit(IsPositional() ? name : value_name, '|')) {
    if (word == "FILE" || word == "PATH" || word == "FEN" || word == "POSITION") return !is_output;
  }
  return false;
}

Option& Options::Custom(std::string name, std::string value_name, std::string help, Read read) {
  options_.push_back({std::move(name), std::move(value_name), std::move(help), std::move(read)});
  return options_.back();
}

Option& Options::Flag(std::string name, bool& target, std::string help) {
  return Custom(std::move(name), "", std::move(help), [&target](const std::string&) {
    target = true;
    return absl::OkStatus();
  });
}

Option& Options::Texts(std::string name, std::string value_name, std::vector<std::string>& target,
                       std::string help) {
  const auto append = [&target](const std::string& text) {
    target.push_back(text);
    return absl::OkStatus();
  };
  return Custom(std::move(name), std::move(value_name), std::move(help), append).Repeats();
}

Option& Options::OutputFile(std::string name, std::string& target, std::string help) {
  Option& option =
      Custom(std::move(name), "FILE", std::move(help), [&target](const std::string& path) {
        target = path;
        return CheckOutputPath(path);
      });
  option.is_output = true;
  return option;
}

Option& Options::HtmlFile(std::string& target) {
  return OutputFile("--html", target, "Write a page with playable diagrams; it needs no network");
}

Option& Options::OneOf(std::string name, const std::vector<std::string>& words, std::string help,
                       const std::function<void(std::size_t)>& choose) {
  const auto read = [words, choose](const std::string& text) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (!absl::EqualsIgnoreCase(text, words[i])) continue;
      choose(i);
      return absl::OkStatus();
    }
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(text), " is not one of ", absl::StrJoin(words, ", ")));
  };
  Option& option = Custom(std::move(name), absl::StrJoin(words, "|"), std::move(help), read);
  option.choices = words;
  return option;
}

}  // namespace miner
