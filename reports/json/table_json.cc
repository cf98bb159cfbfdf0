#include "reports/json/table_json.h"

#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "reports/json/json.h"
#include "reports/text/numbers.h"

namespace miner {
namespace {

Json TableKindJson(const TableKind& kind) {
  return {{"material", kind.material.Name()},
          {"rules", RulesName(kind.rules)},
          {"metric", MetricName(kind.metric)}};
}

Json DamagedFilesJson(std::span<const DamagedFile> files) {
  Json list = Json::array();
  for (const DamagedFile& file : files)
    list.push_back({{"path", file.path.string()}, {"cause", file.cause}});
  return list;
}

Json StoreStateJson(const StoreState& store) {
  const std::uint64_t limit = store.limit.value_or(kNoStoreLimit);
  return {{"limit", limit == kNoStoreLimit ? Json() : Json(limit)},
          {"kept_bytes", store.size.kept},
          {"droppable_bytes", store.size.droppable}};
}

}  // namespace

Json SolveJson(const SolveSummary& summary) {
  Json object = TableKindJson(summary.kind);
  object["slices"] = summary.cost.slices;
  object["tiles"] = summary.cost.tiles;
  object["solved_slices"] = summary.solved_slices;
  object["seconds"] = summary.seconds;
  return JsonDocument(object);
}

Json TablesJson(const TableList& list) {
  const auto& [data_dir, tables, bounds, store] = list;
  Json rows = Json::array();
  for (const StoredTable& table : tables) {
    Json object = TableKindJson(table.kind);
    object["slices"] = table.Slices().size();
    object["files"] = table.files.size();
    object["bytes"] = table.Bytes();
    rows.push_back(std::move(object));
  }
  return JsonDocument({{"data_dir", data_dir.string()},
                       {"bytes", list.Bytes()},
                       {"tables", rows},
                       {"bounds", {{"files", bounds.size()}, {"bytes", list.BytesOfBounds()}}},
                       {"store", StoreStateJson(store)},
                       {"damaged_files", DamagedFilesJson(list.UnreadableFiles())}});
}

Json StoreJson(const StoreState& store) {
  Json json = StoreStateJson(store);
  json["dropped_bytes"] = store.dropped;
  return JsonDocument(json);
}

Json PrunedJson(const Pruned& pruned) {
  return JsonDocument({{"removed_files", pruned.files}, {"removed_bytes", pruned.bytes}});
}

Json TableVerificationJson(const Verification& verification) {
  Json examples = Json::array();
  for (const WrongValue& wrong : verification.examples) {
    examples.push_back(
        {{"fen", ToFen(wrong.position)},
         {"rules", RulesName(wrong.rules)},
         {"stored", ValueText(wrong.stored, wrong.metric, wrong.rules)},
         {"by_successors", ValueText(wrong.by_successors, wrong.metric, wrong.rules)}});
  }
  return JsonDocument({{"files", verification.files},
                       {"slices", verification.slices},
                       {"positions", verification.positions},
                       {"wrong_values", verification.wrong_values},
                       {"unsupported_bounds", verification.unsupported_bounds},
                       {"examples", examples},
                       {"damaged_files", DamagedFilesJson(verification.damaged_files)}});
}

}  // namespace miner
