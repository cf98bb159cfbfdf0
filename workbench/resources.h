// What all jobs share: one data folder, with its tables, its corpus and its runs. A job gets its
// own handle on each, which hears its progress and stops when it does.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "corpus/corpus.h"
#include "solver/tablebase.h"
#include "workbench/job.h"
#include "workbench/runs/run_store.h"

namespace miner {

// Someone's Syzygy files. They are of use under the Codex only.
struct SyzygyFolders {
  std::vector<std::filesystem::path> paths = {};
  std::string setting = "Syzygy files";  // What the front end calls them, to begin an error with.
};

// A limit in the place of the data folder's own, and how a user of this front end changes it.
struct StoreChoice {
  std::optional<std::uint64_t> limit = std::nullopt;
  std::string remedy = {};
};

class StoreLimit;

// Waits become the job's warnings, and end when it is stopped.
[[nodiscard]] Patience PatienceOf(Job& job);

// Thread-safe. Each function gives kCancelled to a job that is stopped.
class Resources {
 public:
  enum class Access : std::uint8_t {
    kExisting,  // Makes no file.
    kCreate,
  };

  Resources(std::filesystem::path data_dir, std::uint64_t memory_bytes, StoreChoice store = {});

  [[nodiscard]] const std::filesystem::path& data_dir() const { return data_dir_; }
  [[nodiscard]] std::uint64_t memory_bytes() const { return memory_bytes_; }
  [[nodiscard]] StoreLimit& store_limit() const { return *store_limit_; }

  // The files that are used through these stay in the store for as long as any copy of them lives,
  // which must not be longer than the job. Then the store is brought within its limit.
  absl::StatusOr<TablebaseOptions> Tables(Job& job, Rules rules,
                                          const SyzygyFolders& syzygy = {}) const;
  absl::StatusOr<Corpus> OpenCorpus(Job& job, Access access = Access::kExisting) const;
  absl::StatusOr<RunStore> OpenRuns(Job& job, Access access = Access::kExisting) const;

 private:
  std::filesystem::path data_dir_;
  std::uint64_t memory_bytes_;
  std::shared_ptr<SharedTables> tables_;
  std::shared_ptr<StoreLimit> store_limit_;
};

}  // namespace miner
