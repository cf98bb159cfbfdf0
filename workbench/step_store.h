// What the searches of `compose` have found out about their steps, in SQLite. Each is kept under a
// digest, so the file shows no position.
#pragma once

#include <filesystem>

#include "miner/composing/step_judge.h"
#include "platform/sqlite/database.h"

namespace miner {

inline constexpr const char* kStepsFile = "composing.sqlite";

class StepStore final : public StepMemory {
 public:
  static absl::StatusOr<StepStore> Open(const std::filesystem::path& data_dir,
                                        const Patience& patience);

  absl::StatusOr<std::optional<std::int64_t>> Recall(std::uint64_t step) override;
  absl::Status Keep(std::span<const std::pair<std::uint64_t, std::int64_t>> steps) override;

 private:
  explicit StepStore(Database database) : database_(std::move(database)) {}

  Database database_;
};

}  // namespace miner
