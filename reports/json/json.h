// What all JSON output has in common. Names are snake_case, depths are in plies, and fields keep
// the order in which they were set.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "chess/board/piece.h"
#include "solver/values/knowledge.h"

namespace miner {

using Json = nlohmann::ordered_json;

// Raised when a field changes its meaning or goes away, never for a new field.
inline constexpr int kJsonVersion = 1;

// A whole document: "json_version", and the fields of `object`.
[[nodiscard]] Json JsonDocument(Json object);

// Indented, and with a line break. Bytes that are not UTF-8 become the replacement character.
[[nodiscard]] std::string JsonText(const Json& document);

// On one line, with the same care for bytes.
[[nodiscard]] std::string CompactJson(const Json& json);

// The text of a document in pieces, for a document whose last field is a list too long to hold.
class JsonListDocument {
 public:
  // `object` must end in that list, still empty.
  [[nodiscard]] static std::string Begin(Json object);
  [[nodiscard]] std::string Add(const Json& item);
  [[nodiscard]] std::string End() const;

 private:
  bool is_empty_ = true;
};

// Such as {"removed": 3}.
[[nodiscard]] Json CountJson(const char* name, std::size_t count);

[[nodiscard]] Json NumberOrNull(std::optional<int> number);
[[nodiscard]] Json CountOrNull(std::optional<std::uint64_t> count);

// {"1": n, "3": n, ...}, shallowest first.
[[nodiscard]] Json HistogramJson(const std::map<int, std::uint64_t>& counts);

// Its "at_least" and "at_most".
[[nodiscard]] inline const char* SideName(Color side) {
  return side == Color::kWhite ? "white" : "black";
}
[[nodiscard]] Json KnowledgeJson(const Knowledge& enclosure);

}  // namespace miner
