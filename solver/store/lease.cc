#include "solver/store/lease.h"

#include <chrono>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "platform/memory/byte_sizes.h"
#include "solver/store/store.h"

namespace miner {
namespace {

std::filesystem::path LeaseFolder(const std::filesystem::path& data_dir) {
  return data_dir / "in-use";
}

std::vector<std::filesystem::path> LiveLeases(const std::filesystem::path& data_dir) {
  auto paths = ListFolder(LeaseFolder(data_dir)).value_or(std::vector<std::filesystem::path>());
  std::erase_if(paths, RemoveIfAbandoned);
  return paths;
}

}  // namespace

// The leases of one job have it in common, so that the job hears each thing once.
struct Lease::Enforcement {
  Enforcement(std::shared_ptr<StoreLimit> store_limit, Progress& listener)
      : limit(std::move(store_limit)), progress(listener) {}

  void Run() {
    // A stopped job is to end at once, and to find its tables when it is started again.
    if (progress.IsStopped()) return;
    const absl::StatusOr<Trimming> trimming = limit->Enforce();
    if (!trimming.ok()) {
      return Say(has_told_of_fault,
                 absl::StrCat("the store has no limit for now: ", trimming.status().message()));
    }
    const std::string size = BytesText(trimming->limit);
    if (trimming->dropped > 0) {
      Say(has_told_of_dropping,
          absl::StrCat("the store has reached its limit of ", size,
                       ", so the tables that were unused for longest are dropped, to be solved "
                       "again if they are needed"));
    }
    if (trimming->is_over) {
      Say(has_told_of_excess,
          absl::StrCat("the work in hand needs more than the store's limit of ", size,
                       ", so some of its tables will be dropped when it is done"));
    }
  }

  void Say(std::atomic<bool>& is_told, const std::string& message) const {
    if (is_told.exchange(true)) return;
    progress.Warn(limit->remedy().empty() ? message : absl::StrCat(message, "; ", limit->remedy()));
  }

  std::shared_ptr<StoreLimit> limit;
  Progress& progress;
  std::atomic<bool> has_told_of_fault = false;
  std::atomic<bool> has_told_of_dropping = false;
  std::atomic<bool> has_told_of_excess = false;
};

Lease::Lease(std::filesystem::path data_dir) : data_dir_(std::move(data_dir)) {}

Lease::Lease(std::filesystem::path data_dir, std::shared_ptr<StoreLimit> limit, Progress& progress)
    : data_dir_(std::move(data_dir)),
      enforcement_(std::make_shared<Enforcement>(std::move(limit), progress)) {}

Lease::~Lease() { Release(); }

std::shared_ptr<Lease> Lease::Another() const {
  auto lease = std::make_shared<Lease>(data_dir_);
  lease->enforcement_ = enforcement_;
  return lease;
}

// Without its list a job is no worse off than after `tables prune`: it solves again what it lacks.
bool Lease::Hold(const std::filesystem::path& file) {
  if (const std::shared_lock lock(mutex_); held_.contains(file.native())) return false;
  const std::lock_guard lock(mutex_);
  if (!held_.insert(file.native()).second) return false;
  if (held_.size() == 1) {
    RemoveAbandonedLeases(data_dir_);
    if (auto draft = Draft::Beside(LeaseFolder(data_dir_) / UniqueName()); draft.ok())
      list_ = *std::move(draft);
  }
  const std::string line = file.filename().string() + "\n";
  if (list_ && list_->file()->WriteAt(list_bytes_, std::as_bytes(std::span(line))).ok())
    list_bytes_ += line.size();
  return true;
}

bool Lease::Use(const std::filesystem::path& file) { return !Hold(file) || TouchFile(file); }

void Lease::Wrote(const std::filesystem::path& file, std::uint64_t bytes) {
  const bool is_droppable = IsDroppable(file);
  if (is_droppable && Hold(file)) bytes = BytesOnDisk(bytes);
  has_written_ = true;
  if (enforcement_ &&
      enforcement_->limit->Add(is_droppable ? StoreSize{0, bytes} : StoreSize{bytes, 0})) {
    enforcement_->Run();
  }
}

void Lease::ReleaseIfItWrote() {
  if (has_written_) Release();
}

void Lease::Release() {
  {
    const std::lock_guard lock(mutex_);
    if (!has_written_.exchange(false) && held_.empty()) return;
    held_.clear();
    list_.reset();
    list_bytes_ = 0;
  }
  if (enforcement_) enforcement_->Run();
}

LeasedFiles::LeasedFiles(const std::filesystem::path& data_dir) {
  for (const std::filesystem::path& path : LiveLeases(data_dir)) {
    if (path.extension() != kDraftExtension) continue;
    const absl::StatusOr<std::string> list = ReadWholeFile(path);
    if (!list.ok() && !absl::IsNotFound(list.status())) is_incomplete_ = true;
    if (!list.ok()) continue;
    for (const auto name : absl::StrSplit(*list, '\n')) names_.emplace(name);
  }
}

bool LeasedFiles::Includes(const FolderEntry& file) const {
  return names_.contains(file.path.filename().string()) ||
         (is_incomplete_ &&
          file.modified + std::chrono::hours(24) > std::filesystem::file_time_type::clock::now());
}

void RemoveAbandonedLeases(const std::filesystem::path& data_dir) { LiveLeases(data_dir); }

}  // namespace miner
