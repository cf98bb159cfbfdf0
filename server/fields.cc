#include "server/fields.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "chess/notation/spelling.h"
#include "platform/status.h"
#include "workbench/requests/mining_fields.h"

namespace miner {

absl::StatusOr<Json> ParseJson(std::string_view text) {
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*part*/) {
    if (depth <= kDeepestJson) return true;
    throw std::length_error(absl::StrCat("it is nested more than ", kDeepestJson, " deep"));
  };
  try {
    return Json::parse(text, limit_depth);
  } catch (const std::exception& error) {
    return absl::InvalidArgumentError(absl::StrCat("the JSON cannot be read: ", error.what()));
  }
}

std::string ServersWords(std::string_view message) {
  return WithFieldsNamed(message, [](std::string_view name) {
    RunForm form;
    const FieldTable table = form.Table();
    const auto field = std::ranges::find(table.fields(), name, &Field::name);
    return "`" + (field == table.fields().end() ? std::string(name) : field->JsonName()) + "`";
  });
}

Fields::Fields(const Json& object, std::string place) : object_(object), place_(std::move(place)) {
  if (!object.is_object()) status_ = absl::InvalidArgumentError(place_ + "a JSON object is needed");
}

const Json* Fields::Part(const char* name) {
  read_.emplace_back(name);
  const auto field = object_.find(name);
  if (field == object_.end() || field->is_null()) return nullptr;
  return field->is_string() && field->get_ref<const std::string&>().empty() ? nullptr : &*field;
}

std::vector<const Json*> Fields::Parts(const char* name) {
  std::vector<const Json*> parts;
  const Json* const list = Part(name);
  if (list != nullptr && !list->is_array()) Fault(name, "must be a list");
  if (list == nullptr || !list->is_array()) return parts;
  for (const Json& part : *list) parts.push_back(&part);
  return parts;
}

std::string Fields::Text(const char* name) {
  const Json* const field = Part(name);
  if (field != nullptr && field->is_string()) return field->get<std::string>();
  if (field != nullptr) Fault(name, "must be text");
  return "";
}

bool Fields::Flag(const char* name) {
  const Json* const field = Part(name);
  if (field != nullptr && field->is_boolean()) return field->get<bool>();
  // An address has only text.
  if (field != nullptr && (*field == "true" || *field == "false")) return *field == "true";
  if (field != nullptr) Fault(name, "must be true or false");
  return false;
}

std::optional<std::string> Fields::GivenText(const char* name) {
  std::string text = Text(name);
  const bool is_given = object_.contains(name) && !object_.at(name).is_null();
  return is_given ? std::optional(std::move(text)) : std::nullopt;
}

std::optional<bool> Fields::GivenFlag(const char* name) {
  return Part(name) != nullptr ? std::optional(Flag(name)) : std::nullopt;
}

std::optional<std::int64_t> Fields::Number(const char* name, std::int64_t least,
                                           std::int64_t most) {
  const Json* const field = Part(name);
  if (field == nullptr) return std::nullopt;
  return Checked(
      name, ParseWholeNumber(field->is_string() ? field->get<std::string>() : CompactJson(*field),
                             least, most));
}

std::vector<std::string> Fields::Texts(const char* name) {
  std::vector<std::string> texts;
  for (const Json* const part : Parts(name)) {
    if (part->is_string()) {
      texts.push_back(part->get<std::string>());
    } else {
      Fault(name, "must be a list of texts");
    }
  }
  return texts;
}

std::vector<std::string> Fields::TextsFor(const Field& field) {
  const char* const name = field.JsonName().c_str();
  if (field.IsFlag()) return std::vector<std::string>(Flag(name) ? 1 : 0);
  const Json* const value = Part(name);
  if (value == nullptr) return {};
  if (field.repeats && !value->is_string()) return Texts(name);
  if (field.is_number && !value->is_string()) return {CompactJson(*value)};
  if (value->is_boolean() && !field.word_of_flag.empty())
    return std::vector<std::string>(value->get<bool>() ? 1 : 0, field.word_of_flag);
  return {Text(name)};
}

void Fields::Read(const FieldTable& table) {
  for (const Field& field : table.fields()) {
    for (const std::string& text : TextsFor(field)) {
      if (const absl::Status status = field.read(text); !status.ok())
        Fault(field.JsonName(), std::string(status.message()));
    }
  }
}

void Fields::Require(const char* name) {
  if (Part(name) == nullptr) Fault(name, "is needed");
}

void Fields::Fault(const std::string& name, const std::string& complaint) {
  status_.Update(absl::InvalidArgumentError(absl::StrCat(place_, name, ": ", complaint)));
}

absl::Status Fields::status() const {
  if (!status_.ok()) return status_;
  for (auto field = object_.begin(); field != object_.end(); ++field) {
    if (std::find(read_.begin(), read_.end(), field.key()) != read_.end()) continue;
    return absl::InvalidArgumentError(
        absl::StrCat(place_, "there is no field ", Quoted(field.key())));
  }
  return absl::OkStatus();
}

}  // namespace miner
