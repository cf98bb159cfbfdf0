#include "workbench/tourneys/amendment.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "platform/status.h"

namespace miner {
namespace {

// Those that JSON holds as they are.
template <typename Subject, typename Visit>
void ForEachPlainPart(Subject& amendment, Visit visit) {
  visit("name", amendment.name);
  visit("judge", amendment.judge);
  visit("preface", amendment.preface);
  visit("encoding", amendment.encoding);
  visit("indicators", amendment.indicators);
  visit("order", amendment.order);
  visit("entry", amendment.entry);
  visit("composer", amendment.composer);
  visit("distinction", amendment.distinction);
  visit("comment", amendment.comment);
  visit("withdrawn", amendment.withdrawn);
  visit("file", amendment.file);
  visit("count", amendment.count);
}

absl::StatusOr<Amendment> AmendmentOfJson(const nlohmann::json& json) {
  Amendment amendment;
  ForEachPlainPart(amendment, [&](const char* name, auto& part) {
    if (json.contains(name)) json.at(name).get_to(part.emplace());
  });
  if (json.contains("tolerate")) {
    MINER_ASSIGN_OR_RETURN(amendment.tolerance,
                           ParseTolerance(json.at("tolerate").get<std::string>()));
  }
  if (json.contains("language")) {
    MINER_ASSIGN_OR_RETURN(amendment.language,
                           ParseLanguage(json.at("language").get<std::string>()));
  }
  const std::int64_t first = amendment.entry.value_or(1);
  const int count = amendment.count.value_or(1);
  if (json.is_object() && first >= 1 && count >= 0 && first + count - 1 <= kMostTourneyEntries)
    return amendment;
  return absl::InvalidArgumentError(
      absl::StrCat("a tourney's entries are numbered from 1 to ", kMostTourneyEntries));
}

}  // namespace

std::string AmendmentText(const Amendment& amendment) {
  nlohmann::json json = nlohmann::json::object();
  ForEachPlainPart(amendment, [&](const char* name, const auto& part) {
    if (part) json[name] = *part;
  });
  if (amendment.tolerance) json["tolerate"] = ToleranceText(*amendment.tolerance);
  if (amendment.language) json["language"] = LanguageName(*amendment.language);
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

absl::StatusOr<Amendment> ParseAmendment(std::string_view text) {
  try {
    return AmendmentOfJson(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    return absl::InvalidArgumentError(
        absl::StrCat("a change to the tourney cannot be read: ", error.what()));
  }
}

}  // namespace miner
