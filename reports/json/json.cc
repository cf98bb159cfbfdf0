#include "reports/json/json.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace miner {
namespace {

std::string Indented(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

Json JsonDocument(Json object) {
  Json document = {{"json_version", kJsonVersion}};
  for (auto field = object.begin(); field != object.end(); ++field) {
    document[field.key()] = std::move(field.value());
  }
  return document;
}

std::string JsonText(const Json& document) { return Indented(document) + "\n"; }

std::string CompactJson(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string JsonListDocument::Begin(Json object) {
  const std::string text = JsonText(JsonDocument(std::move(object)));
  return text.substr(0, text.rfind(']'));
}

std::string JsonListDocument::Add(const Json& item) {
  return absl::StrCat(std::exchange(is_empty_, false) ? "" : ",", "\n    ",
                      absl::StrReplaceAll(Indented(item), {{"\n", "\n    "}}));
}

std::string JsonListDocument::End() const { return is_empty_ ? "]\n}\n" : "\n  ]\n}\n"; }

Json CountJson(const char* name, std::size_t count) { return JsonDocument({{name, count}}); }

Json NumberOrNull(std::optional<int> number) { return number ? Json(*number) : Json(); }

Json HistogramJson(const std::map<int, std::uint64_t>& counts) {
  Json histogram = Json::object();
  for (const auto& [depth, count] : counts) histogram[std::to_string(depth)] = count;
  return histogram;
}

Json CountOrNull(std::optional<std::uint64_t> count) { return count ? Json(*count) : Json(); }

Json KnowledgeJson(const Knowledge& enclosure) {
  return {{"at_least", OutcomeName(enclosure.at_least)},
          {"at_most", OutcomeName(enclosure.at_most)}};
}

}  // namespace miner
