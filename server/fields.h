// The fields of a JSON object that a page has sent. Reading goes on after a fault, so that a route
// reads them all and then asks once whether they were good.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "reports/json/json.h"
#include "workbench/requests/field_table.h"

namespace miner {

inline constexpr int kDeepestJson = 8;

// Refuses what is nested deeper.
absl::StatusOr<Json> ParseJson(std::string_view text);

// With each field that it speaks of under its name in JSON, as in `min_dtz`.
[[nodiscard]] std::string ServersWords(std::string_view message);

// A field that is absent, null or "" is not given.
class Fields {
 public:
  // `object` must outlive this. `place` goes in front of a field's name in errors.
  explicit Fields(const Json& object, std::string place = "");

  std::string Text(const char* name);
  bool Flag(const char* name);
  // For a field that can be cleared or turned off: here "" and false are given too.
  std::optional<std::string> GivenText(const char* name);
  std::optional<bool> GivenFlag(const char* name);
  // It may be written as text, as in an address.
  std::optional<std::int64_t> Number(const char* name, std::int64_t least = 0,
                                     std::int64_t most = std::numeric_limits<int>::max());
  std::vector<std::string> Texts(const char* name);
  // Null if it is not given.
  const Json* Part(const char* name);
  std::vector<const Json*> Parts(const char* name);

  // `parse` takes the text and gives an absl::StatusOr.
  template <typename Parse>
  auto Parsed(const char* name, Parse parse) {
    const std::string text = Text(name);
    return text.empty() ? std::nullopt : Checked(name, parse(text));
  }

  // The value; or nothing, and its error is the field's.
  template <typename T>
  std::optional<T> Checked(const char* name, absl::StatusOr<T> value) {
    if (value.ok()) return *std::move(value);
    Fault(name, std::string(value.status().message()));
    return std::nullopt;
  }

  // Into the targets of the table.
  void Read(const FieldTable& table);

  void Require(const char* name);
  void Fault(const std::string& name, const std::string& complaint);

  // The first fault; or failing that, a field that nobody has read.
  [[nodiscard]] absl::Status status() const;

 private:
  std::vector<std::string> TextsFor(const Field& field);

  const Json& object_;
  std::string place_;
  std::vector<std::string> read_;
  absl::Status status_;
};

}  // namespace miner
