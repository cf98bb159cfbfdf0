#include "workbench/resources.h"

#include "platform/status.h"
#include "solver/store/lease.h"
#include "solver/syzygy/files.h"

namespace miner {

Patience PatienceOf(Job& job) {
  return {.on_wait = [&job](const std::string& message) { job.Warn(message); },
          .is_stopped = [&job] { return job.IsStopped(); }};
}

Resources::Resources(std::filesystem::path data_dir, std::uint64_t memory_bytes, StoreChoice store)
    : data_dir_(std::move(data_dir)),
      memory_bytes_(memory_bytes),
      tables_(MakeSharedTables(data_dir_, memory_bytes)),
      store_limit_(std::make_shared<StoreLimit>(data_dir_, store.limit, std::move(store.remedy))) {}

absl::StatusOr<TablebaseOptions> Resources::Tables(Job& job, Rules rules,
                                                   const SyzygyFolders& syzygy) const {
  MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
  TablebaseOptions options{
      .data_dir = data_dir_, .rules = rules, .memory_bytes = memory_bytes_, .progress = &job};
  options.shared = tables_;
  options.lease = std::make_shared<Lease>(data_dir_, store_limit_, job);
  options.caches = true;
  if (syzygy.paths.empty() || rules != Rules::kCodex) return options;
  auto files = SyzygyFiles::Open(syzygy.paths, data_dir_, &job);
  if (!files.ok()) {
    return Reworded(files.status(), syzygy.setting + ": " + std::string(files.status().message()));
  }
  options.syzygy = *std::move(files);
  return options;
}

absl::StatusOr<Corpus> Resources::OpenCorpus(Job& job, Access access) const {
  MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
  return access == Access::kCreate ? Corpus::Open(data_dir_, PatienceOf(job))
                                   : Corpus::OpenForReading(data_dir_, PatienceOf(job));
}

absl::StatusOr<RunStore> Resources::OpenRuns(Job& job, Access access) const {
  MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
  return access == Access::kCreate ? RunStore::Open(data_dir_, PatienceOf(job))
                                   : RunStore::OpenExisting(data_dir_, PatienceOf(job));
}

}  // namespace miner
