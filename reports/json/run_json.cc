#include "reports/json/run_json.h"

#include <nlohmann/json.hpp>

#include "reports/json/family_json.h"

namespace miner {
namespace {

Json RunSummaryJson(const RunSummary& run) {
  return {{"id", run.id},           {"created", run.created},     {"version", run.version},
          {"command", run.command}, {"positions", run.positions}, {"candidates", run.candidates}};
}

}  // namespace

Json RunsJson(std::span<const RunSummary> runs) {
  Json list = Json::array();
  for (const RunSummary& run : runs) list.push_back(RunSummaryJson(run));
  return JsonDocument({{"runs", std::move(list)}});
}

Json RunJson(const RunSummary& summary, const MiningResult& result) {
  Json json = FamilyJson(result, {.top = 0});
  json.update(RunSummaryJson(summary));
  return json;
}

}  // namespace miner
