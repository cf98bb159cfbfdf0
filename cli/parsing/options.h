// How a command declares its options. It is plain data, so that only one file needs the parser.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace miner {

struct Option {
  std::string name;        // "--top", or "FILE" for a positional argument.
  std::string value_name;  // "N". A flag has none.
  std::string help;
  // Called for each value, and once with "" for a flag. An error need not name the option.
  std::function<absl::Status(const std::string&)> read;
  std::vector<std::string> choices = {};
  bool required = false;
  bool repeats = false;
  bool is_output = false;
  std::vector<std::string> given = {};  // The values on the command line, once it is parsed.

  [[nodiscard]] bool IsPositional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool IsFlag() const { return value_name.empty() && !IsPositional(); }
  // Whether its value may name a file to be read. The manual's word for the value says so: FILE,
  // PATH, or FEN or POSITION, for which a file may stand.
  [[nodiscard]] bool IsInput() const;

  Option& Required() {
    required = true;
    return *this;
  }
  Option& Repeats() {
    repeats = true;
    return *this;
  }
};

absl::StatusOr<std::int64_t> ParseWholeNumber(const std::string& text, std::int64_t least,
                                              std::int64_t most);

// Targets are written before the command runs, in the order declared, and keep their value if the
// option is absent. Any target but a flag's may be a std::optional.
class Options {
 public:
  using Read = std::function<absl::Status(const std::string&)>;

  // The most general form. The reference lasts until the next option is added.
  Option& Custom(std::string name, std::string value_name, std::string help, Read read);

  Option& Flag(std::string name, bool& target, std::string help);
  // An option that may be given many times, or all the remaining positional arguments.
  Option& Texts(std::string name, std::string value_name, std::vector<std::string>& target,
                std::string help);
  // A file to be written with WriteOutputFile; a bad path is refused before any work.
  Option& OutputFile(std::string name, std::string& target, std::string help);
  Option& HtmlFile(std::string& target);

  // `parse` takes the text and gives an absl::StatusOr, as ParseMaterial does.
  template <typename T, typename Parse>
  Option& Parsed(const std::string& name, const std::string& value_name, T& target, Parse parse,
                 const std::string& help) {
    return Custom(name, value_name, help, [&target, parse](const std::string& text) {
      auto value = parse(text);
      if (value.ok()) target = *value;
      return value.status();
    });
  }

  template <typename T>
  Option& Text(const std::string& name, const std::string& value_name, T& target,
               const std::string& help) {
    const auto as_is = [](const std::string& text) { return absl::StatusOr<std::string>(text); };
    return Parsed(name, value_name, target, as_is, help);
  }

  // A whole number, within the bounds and the range of the target's type.
  template <typename T>
  Option& Number(const std::string& name, T& target, const std::string& help,
                 std::int64_t least = 0,
                 std::int64_t most = std::numeric_limits<std::int64_t>::max()) {
    using Whole = typename decltype(std::optional{target})::value_type;
    constexpr Whole kLargest = std::numeric_limits<Whole>::max();
    if (std::cmp_less(kLargest, most)) most = static_cast<std::int64_t>(kLargest);
    const auto parse = [least, most](const std::string& text) -> absl::StatusOr<Whole> {
      const absl::StatusOr<std::int64_t> number = ParseWholeNumber(text, least, most);
      if (!number.ok()) return number.status();
      return static_cast<Whole>(*number);
    };
    return Parsed(name, "N", target, parse, help);
  }

  // One of a few words, each of which stands for a value: {{"dtz", Metric::kDtz}, ...}.
  template <typename T,
            typename Value = typename decltype(std::optional{std::declval<T>()})::value_type>
  Option& Choice(const std::string& name, T& target,
                 const std::vector<std::pair<std::string, std::type_identity_t<Value>>>& choices,
                 const std::string& help) {
    std::vector<std::string> words(choices.size());
    for (std::size_t i = 0; i < choices.size(); ++i) words[i] = choices[i].first;
    return OneOf(name, words, help,
                 [&target, choices](std::size_t index) { target = choices[index].second; });
  }

  [[nodiscard]] const std::vector<Option>& all() const { return options_; }

 private:
  Option& OneOf(std::string name, const std::vector<std::string>& words, std::string help,
                const std::function<void(std::size_t)>& choose);

  std::vector<Option> options_;
};

}  // namespace miner
