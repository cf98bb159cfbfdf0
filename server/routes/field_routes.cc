// What the jobs take, from the tables that read it.
#include <array>
#include <nlohmann/json.hpp>

#include "platform/status.h"
#include "server/routes/routes.h"
#include "workbench/requests/mining_fields.h"
#include "workbench/requests/search_fields.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

const char* KindOf(const Field& field) {
  if (field.IsFlag()) return "flag";
  if (field.repeats) return "list";
  if (!field.word_of_flag.empty()) return "text or flag";
  return field.is_number ? "number" : "text";
}

Json TableJson(const FieldTable& table) {
  Json fields = Json::array();
  for (const Field& field : table.fields())
    fields.push_back(
        {{"name", field.JsonName()}, {"kind", KindOf(field)}, {"choices", field.choices}});
  return fields;
}

Answer ListFields(Site& /*site*/, Call& call) {
  MINER_RETURN_IF_ERROR(call.fields.status());
  RunForm run;
  CheckRequest judging;
  FindIntroductionsRequest introductions;
  QueryForm query;
  Budget budget;
  FieldTable check;
  FieldTable composing;
  FieldTable search;
  DeclareJudging(check, judging, budget);
  DeclareComposing(composing, introductions.start, budget);
  query.Declare(search);
  Json tables = {{"family", TableJson(run.Table())},
                 {"check", TableJson(check)},
                 {"search", TableJson(search)},
                 {"neighbours", TableJson(composing)}};
  DeclareIntroductions(composing, introductions);
  tables["introductions"] = TableJson(composing);
  ComposeRequest compose;
  FieldTable wishes;
  DeclareComposing(wishes, compose.start, budget);
  DeclareWishes(wishes, compose);
  tables["compose"] = TableJson(wishes);
  return tables;
}

}  // namespace

std::span<const Route> FieldRoutes() {
  static constexpr std::array kRoutes = {Route{HttpMethod::kGet, "fields", ListFields}};
  return kRoutes;
}

}  // namespace miner
