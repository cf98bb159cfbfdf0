// The saved runs of a data folder, in SQLite.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "platform/sqlite/database.h"
#include "workbench/runs/run.h"

namespace miner {

class RunStore {
 public:
  // Makes the file if there is none.
  static absl::StatusOr<RunStore> Open(const std::filesystem::path& data_dir,
                                       const Patience& patience = {});
  // Makes no file: without one, there are no runs.
  static absl::StatusOr<RunStore> OpenExisting(const std::filesystem::path& data_dir,
                                               const Patience& patience = {});

  absl::StatusOr<RunId> Save(const FamilyRun& run);

  // Oldest first.
  absl::StatusOr<std::vector<RunSummary>> List();
  // By its number, or "last". Any other name is kInvalidArgument.
  absl::StatusOr<RunSummary> Find(const std::string& name);
  absl::StatusOr<FamilyRun> Load(RunId id);

  // All of them or, after an error, none.
  absl::Status Remove(std::span<const RunSummary> runs);

 private:
  explicit RunStore(Database database) : database_(std::move(database)) {}
  static absl::StatusOr<RunStore> OpenFile(const std::filesystem::path& path,
                                           const Patience& patience);

  Database database_;
};

}  // namespace miner
