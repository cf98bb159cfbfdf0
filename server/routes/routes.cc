#include "server/routes/routes.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "platform/status.h"
#include "workbench/online/online_tablebase.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

Answer WatchJob(Site& site, Call& call) {
  const auto heard = static_cast<std::size_t>(call.fields.Number("heard").value_or(0));
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.jobs.Watch(call.id, heard);
}

Answer ListJobs(Site& site, Call& /*call*/) { return site.jobs.List(); }

Answer StopJob(Site& site, Call& call) { return EmptyAnswer(site.jobs.Stop(call.id)); }

}  // namespace

void WarningList::Warn(std::string_view message) {
  constexpr std::size_t kMostWarnings = 100;
  if (messages.size() > kMostWarnings) return;
  if (std::find(messages.begin(), messages.end(), message) != messages.end()) return;
  messages.emplace_back(messages.size() < kMostWarnings ? message
                                                        : "further warnings are left out");
}

std::span<const Route> JobRoutes() {
  static constexpr std::array kRoutes = {
      Route{HttpMethod::kGet, "jobs", ListJobs},
      Route{HttpMethod::kGet, "jobs/([0-9a-f]{16})", WatchJob},
      Route{HttpMethod::kDelete, "jobs/([0-9a-f]{16})", StopJob}};
  return kRoutes;
}

std::optional<std::string> ReadOnline(const Site& site, Fields& fields) {
  return fields.Flag("online") ? site.equipment.online.value_or(kLichessTablebase)
                               : site.equipment.online;
}

Tolerance ReadTolerance(Fields& fields) {
  Tolerance tolerance;
  FieldTable table;
  DeclareTolerance(table, tolerance);
  fields.Read(table);
  return tolerance;
}

ReadingOptions ReadReadingOptions(Fields& fields) {
  ReadingOptions reading{.encoding_setting = "the Encoding setting",
                         .language_setting = "the Language setting"};
  FieldTable table;
  DeclareEncoding(table, reading);
  DeclareLanguage(table, reading);
  fields.Read(table);
  return reading;
}

StudySource TakeUpload(Call& call) {
  const std::string name = call.fields.Text("name");
  return {name.empty() ? "the text" : name, ReadReadingOptions(call.fields), std::move(call.file)};
}

Answer EmptyAnswer(const absl::Status& status) {
  MINER_RETURN_IF_ERROR(status);
  return Json::object();
}

}  // namespace miner
