#include "workbench/step_store.h"

#include "platform/sqlite/schema.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::int32_t kStepsApplicationId = 0x4D6E5374;
constexpr std::array kStepsSchema = {
    "CREATE TABLE steps (digest INTEGER PRIMARY KEY, verdict INTEGER NOT NULL)"};

}  // namespace

absl::StatusOr<StepStore> StepStore::Open(const std::filesystem::path& data_dir,
                                          const Patience& patience) {
  MINER_ASSIGN_OR_RETURN(
      Database database,
      OpenDatabase(data_dir / kStepsFile, {kStepsApplicationId, kStepsSchema}, patience));
  return StepStore(std::move(database));
}

absl::StatusOr<std::optional<std::int64_t>> StepStore::Recall(std::uint64_t step) {
  std::optional<std::int64_t> verdict;
  MINER_RETURN_IF_ERROR(database_.ForEachRow("SELECT verdict FROM steps WHERE digest = ?",
                                             {static_cast<std::int64_t>(step)},
                                             [&](const SqlRow& row) {
                                               verdict = row.Integer(0);
                                               return absl::OkStatus();
                                             }));
  return verdict;
}

absl::Status StepStore::Keep(std::span<const std::pair<std::uint64_t, std::int64_t>> steps) {
  if (steps.empty()) return absl::OkStatus();
  return database_.Transact([&]() -> absl::Status {
    for (const auto& [step, verdict] : steps)
      MINER_RETURN_IF_ERROR(database_.Run("INSERT OR REPLACE INTO steps VALUES (?, ?)",
                                          {static_cast<std::int64_t>(step), verdict}));
    return absl::OkStatus();
  });
}

}  // namespace miner
