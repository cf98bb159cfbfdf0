#include "platform/files/draft.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <functional>
#include <mutex>
#include <set>

#include "absl/strings/ascii.h"
#include "platform/files/file_faults.h"
#include "platform/files/native_files.h"
#include "platform/files/paths.h"
#include "platform/memory/machine.h"
#include "platform/status.h"
#include "platform/threads/shared_mutex.h"

namespace miner {
namespace {

constexpr const char* kBatchEnding = ".batch.part";
std::atomic<bool> is_in_batch = false;

const std::string& MachineEnding() {
  static const std::string kEnding = [] {
    std::string name = MachineName();
    std::replace_if(name.begin(), name.end(), std::not_fn(absl::ascii_isalnum), '-');
    return ".on-" + name + std::string(kDraftExtension);
  }();
  return kEnding;
}

struct TemporaryPaths {
  SharedMutex making;  // Held, shared, while one comes into being on the disk.
  std::mutex mutex;
  std::multiset<std::filesystem::path> paths;
};

// Never destroyed, since an interruption may come while the process is exiting.
TemporaryPaths& TheTemporaryPaths() {
  static auto* const kPaths = new TemporaryPaths();
  return *kPaths;
}

}  // namespace

TemporaryPath::TemporaryPath(std::filesystem::path path) : path_(std::move(path)) {
  const std::lock_guard lock(TheTemporaryPaths().mutex);
  TheTemporaryPaths().paths.insert(path_);
}

TemporaryPath::~TemporaryPath() {
  if (!IsFaulted(FileCall::kRemove, path_)) RemoveTree(path_);
  TemporaryPaths& all = TheTemporaryPaths();
  const std::lock_guard lock(all.mutex);
  all.paths.erase(all.paths.find(path_));
}

absl::Status TemporaryPath::MakePrivateFolder() const {
  const std::shared_lock making(TheTemporaryPaths().making);
  if (!IsFaulted(FileCall::kMakeFolder, path_) && native::MakePrivateFolder(path_)) {
    return absl::OkStatus();
  }
  return FileError("create the folder", path_, errno);
}

absl::StatusOr<Draft> Draft::Of(const std::filesystem::path& target) {
  return Named(target.parent_path() / (".miner-" + UniqueName()), target);
}

absl::StatusOr<Draft> Draft::Beside(const std::filesystem::path& target) {
  return Named(target.parent_path() / target.stem(), target);
}

absl::StatusOr<Draft> Draft::Named(const std::filesystem::path& stem,
                                   const std::filesystem::path& target) {
  Draft draft;
  draft.target_ = target;
  const auto create = [&](const std::string& ending, auto make) {
    draft.path_ = std::make_unique<TemporaryPath>(std::filesystem::path(stem) += ending);
    const std::shared_lock making(TheTemporaryPaths().making);
    return make(draft.path_->path());
  };
  absl::StatusOr<File> file = create(is_in_batch ? kBatchEnding : MachineEnding(), File::Create);
  // Without a lock it would seem abandoned to this machine, so it is nobody's.
  if (ErrorNumberOf(file.status()) == ENOLCK)
    file = create(is_in_batch ? kBatchEnding : std::string(kDraftExtension), File::CreateUnlocked);
  MINER_RETURN_IF_ERROR(file.status());
  draft.file_ = std::make_shared<const File>(*std::move(file));
  return draft;
}

absl::Status Draft::Publish(Durability durability) {
  if (durability == Durability::kSynced) MINER_RETURN_IF_ERROR(file_->Sync());
  std::error_code absent;
  const std::filesystem::file_status old = std::filesystem::status(target_, absent);
  if (!absent) std::filesystem::permissions(path_->path(), old.permissions(), absent);
  return RenameFile(path_->path(), target_);
}

absl::Status WriteWholeFile(const std::filesystem::path& path, std::string_view bytes) {
  MINER_ASSIGN_OR_RETURN(Draft draft, Draft::Of(path));
  MINER_RETURN_IF_ERROR(draft.file()->WriteAt(0, std::as_bytes(std::span(bytes))));
  return draft.Publish();
}

bool IsAbandonedDraft(const std::filesystem::path& path) {
  if (path.extension() != kDraftExtension) return false;
  std::error_code error;
  const auto changed = std::filesystem::last_write_time(path, error);
  if (error) return false;
  // A writer takes its lock before it writes a byte, so only an empty file can be too new for it.
  std::chrono::minutes patience(std::filesystem::file_size(path, error) == 0 ? 1 : 0);
  if (!path.filename().string().ends_with(MachineEnding())) patience = std::chrono::hours(24);
  if (patience.count() > 0 && changed + patience > std::filesystem::file_time_type::clock::now())
    return false;
  const absl::StatusOr<File> file = File::Open(path);
  return file.ok() && !file->IsLocked();
}

void JoinBatch() { is_in_batch = true; }

bool IsInBatch() { return is_in_batch; }

bool IsDraftOfBatch(const std::filesystem::path& path) {
  return path.filename().string().ends_with(kBatchEnding);
}

void AbandonDrafts() {
  TemporaryPaths& all = TheTemporaryPaths();
  all.making.lock();
  all.mutex.lock();
  // Not RemoveTree, which would wait for files that this very process holds.
  std::error_code ignored;
  for (const std::filesystem::path& path : all.paths) std::filesystem::remove_all(path, ignored);
}

}  // namespace miner
