#include "workbench/requests/field_table.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "chess/notation/spelling.h"
#include "platform/processes/shell_word.h"

namespace miner {

std::string OptionName(std::string_view field) {
  std::string option = "--" + std::string(field);
  std::ranges::replace(option, '_', '-');
  return option;
}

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

Field& FieldTable::Custom(std::string name, std::string value_name, std::string help,
                          Field::Read read, Field::Write write) {
  fields_.push_back(
      {std::move(name), std::move(value_name), std::move(help), std::move(read), std::move(write)});
  return fields_.back();
}

Field& FieldTable::Flag(std::string name, bool& target, std::string help) {
  const auto read = [&target](const std::string& /*nothing*/) {
    target = true;
    return absl::OkStatus();
  };
  return Custom(std::move(name), "", std::move(help), read,
                [&target] { return std::vector<std::string>(target ? 1 : 0); });
}

Field& FieldTable::OneOf(std::string name, const std::vector<std::string>& words, std::string help,
                         const std::function<void(std::size_t)>& choose,
                         const std::function<bool(std::size_t)>& is_chosen) {
  const auto read = [words, choose](const std::string& text) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (!absl::EqualsIgnoreCase(text, words[i])) continue;
      choose(i);
      return absl::OkStatus();
    }
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(text), " is not one of ", absl::StrJoin(words, ", ")));
  };
  const auto write = [words, is_chosen] {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (is_chosen(i)) return std::vector{words[i]};
    }
    return std::vector<std::string>();
  };
  Field& field = Custom(std::move(name), absl::StrJoin(words, "|"), std::move(help), read, write);
  field.choices = words;
  return field;
}

std::string FieldTable::Arguments(const FieldTable& usual) const {
  std::string text;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = fields_[i];
    const std::vector<std::string> values = field.write();
    if (values == usual.fields_.at(i).write()) continue;
    for (const std::string& value : values)
      absl::StrAppend(&text, " ", OptionName(field.name), field.IsFlag() ? "" : " ",
                      field.is_as_typed ? ShellWord(value) : value);
  }
  return text;
}

}  // namespace miner
