// The fields of a request, declared once. The command line, the server, saved runs and the
// equivalent command all read and write a request through its table.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace miner {

struct Field {
  using Read = std::function<absl::Status(const std::string&)>;
  using Write = std::function<std::vector<std::string>()>;

  std::string name;        // "min_dtz"; or in capitals, "FILE", for an argument of a command.
  std::string value_name;  // "N". A flag has none.
  std::string help;
  // Called for each value, and once with "" for a flag. An error need not name the field.
  Read read;
  // The values that `read` would need to give the target its present state. Only a field that is
  // saved, or shown in a command, must have it.
  Write write = nullptr;
  std::vector<std::string> choices = {};
  std::string name_of_list = {};   // In JSON, where one field holds all the values.
  std::string word_of_flag = {};   // The choice that true stands for in JSON.
  std::string usual_address = {};  // On a command line, its value unless an address follows.
  bool is_number = false;
  bool is_as_typed = false;  // What it writes is the user's own text, which a command must quote.
  bool required = false;
  bool repeats = false;

  [[nodiscard]] bool IsArgument() const { return name.front() >= 'A' && name.front() <= 'Z'; }
  [[nodiscard]] bool IsFlag() const { return value_name.empty() && !IsArgument(); }
  [[nodiscard]] const std::string& JsonName() const {
    return name_of_list.empty() ? name : name_of_list;
  }

  Field& Required() {
    required = true;
    return *this;
  }
  Field& AsTyped() {
    is_as_typed = true;
    return *this;
  }
  Field& Repeats() {
    repeats = true;
    return *this;
  }
};

// "--min-dtz" for "min_dtz".
[[nodiscard]] std::string OptionName(std::string_view field);

absl::StatusOr<std::int64_t> ParseWholeNumber(const std::string& text, std::int64_t least,
                                              std::int64_t most);

// It refers to its targets, which keep their value if their field is not given. Any target but a
// flag's or a list's may be a std::optional. The reference to a field lasts until the next is
// added.
class FieldTable {
 public:
  template <typename Target>
  using ValueOf = typename decltype(std::optional{std::declval<Target>()})::value_type;

  Field& Custom(std::string name, std::string value_name, std::string help, Field::Read read,
                Field::Write write = nullptr);

  Field& Flag(std::string name, bool& target, std::string help);

  // `parse` takes the text and gives an absl::StatusOr, as ParseMaterial does.
  template <typename T, typename Parse>
  Field& Parsed(const std::string& name, const std::string& value_name, T& target, Parse parse,
                const std::string& help) {
    return Custom(name, value_name, help, [&target, parse](const std::string& text) {
      auto value = parse(text);
      if (value.ok()) target = *value;
      return value.status();
    });
  }

  // The same, with the way back. `spell` gives "" for a value that stands for none.
  template <typename T, typename Parse, typename Spell>
  Field& Parsed(const std::string& name, const std::string& value_name, T& target, Parse parse,
                Spell spell, const std::string& help) {
    Field& field = Parsed(name, value_name, target, parse, help);
    field.write = [&target, spell] {
      const std::string text = Spelled(target, spell);
      return text.empty() ? std::vector<std::string>() : std::vector{text};
    };
    return field;
  }

  template <typename T>
  Field& Text(const std::string& name, const std::string& value_name, T& target,
              const std::string& help) {
    return Parsed(name, value_name, target, AsIs, std::identity(), help).AsTyped();
  }

  // A field that may be given many times, or all the remaining arguments.
  template <typename T, typename Parse, typename Spell>
  Field& List(const std::string& name, const std::string& value_name, std::vector<T>& target,
              Parse parse, Spell spell, const std::string& help) {
    const auto read = [&target, parse](const std::string& text) {
      const auto value = parse(text);
      if (value.ok()) Append(target, *value);
      return value.status();
    };
    const auto write = [&target, spell] {
      std::vector<std::string> texts;
      texts.reserve(target.size());
      for (const T& value : target) texts.emplace_back(spell(value));
      return texts;
    };
    return Custom(name, value_name, help, read, write).Repeats();
  }
  Field& Texts(const std::string& name, const std::string& value_name,
               std::vector<std::string>& target, const std::string& help) {
    return List(name, value_name, target, AsIs, std::identity(), help).AsTyped();
  }

  // A whole number, within the bounds and the range of the target's type.
  template <typename T>
  Field& Number(const std::string& name, T& target, const std::string& help, std::int64_t least = 0,
                std::int64_t most = std::numeric_limits<std::int64_t>::max()) {
    using Whole = ValueOf<T>;
    constexpr Whole kLargest = std::numeric_limits<Whole>::max();
    if (std::cmp_less(kLargest, most)) most = static_cast<std::int64_t>(kLargest);
    const auto parse = [least, most](const std::string& text) -> absl::StatusOr<Whole> {
      const absl::StatusOr<std::int64_t> number = ParseWholeNumber(text, least, most);
      if (!number.ok()) return number.status();
      return static_cast<Whole>(*number);
    };
    Field& field = Parsed(
        name, "N", target, parse, [](Whole number) { return std::to_string(number); }, help);
    field.is_number = true;
    return field;
  }

  // One of a few words, each of which stands for a value: {{"dtz", Metric::kDtz}, ...}.
  template <typename T>
  Field& Choice(const std::string& name, T& target,
                const std::vector<std::pair<std::string, ValueOf<T>>>& choices,
                const std::string& help) {
    std::vector<std::string> words(choices.size());
    for (std::size_t i = 0; i < choices.size(); ++i) words[i] = choices[i].first;
    return OneOf(
        name, words, help,
        [&target, choices](std::size_t index) { target = choices[index].second; },
        [&target, choices](std::size_t index) { return target == choices[index].second; });
  }
  // The same for all the values of a list, each under its name.
  template <typename T, typename Values, typename Name>
  Field& Choice(const std::string& name, T& target, const Values& values, Name name_of,
                const std::string& help) {
    std::vector<std::pair<std::string, ValueOf<T>>> choices;
    choices.reserve(values.size());
    for (const auto value : values) choices.emplace_back(name_of(value), value);
    return Choice(name, target, choices, help);
  }

  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }

  // As on a command line, each after a space. `usual` is the same table of an untouched request,
  // and what that has too is left out.
  [[nodiscard]] std::string Arguments(const FieldTable& usual) const;

 private:
  static absl::StatusOr<std::string> AsIs(const std::string& text) { return text; }
  template <typename T, typename Spell>
  static std::string Spelled(const T& value, Spell spell) {
    return spell(value);
  }
  template <typename T, typename Spell>
  static std::string Spelled(const std::optional<T>& value, Spell spell) {
    return value ? Spelled(*value, spell) : "";
  }
  template <typename T>
  static void Append(std::vector<T>& list, T value) {
    list.push_back(std::move(value));
  }
  template <typename T>
  static void Append(std::vector<T>& list, const std::vector<T>& values) {
    list.insert(list.end(), values.begin(), values.end());
  }

  Field& OneOf(std::string name, const std::vector<std::string>& words, std::string help,
               const std::function<void(std::size_t)>& choose,
               const std::function<bool(std::size_t)>& is_chosen);

  std::vector<Field> fields_;
};

}  // namespace miner
