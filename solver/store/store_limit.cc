#include "solver/store/store_limit.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <tuple>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "platform/files/draft.h"
#include "platform/files/folder_entries.h"
#include "platform/status.h"
#include "solver/store/lease.h"
#include "solver/store/store.h"

namespace miner {
namespace {

constexpr std::string_view kLimitHeading = "miner store limit 1\n";
constexpr std::uint64_t kTotalVersion = 1;
constexpr std::uint64_t kStepsInLimit = 32;

std::vector<FolderEntry> FilesOfStore(const std::filesystem::path& data_dir) {
  std::vector<FolderEntry> files = FilesBelow(data_dir / "tables");
  for (FolderEntry& file : FilesBelow(data_dir / "bounds")) files.push_back(std::move(file));
  return files;
}

StoreSize SizeOf(std::span<const FolderEntry> files) {
  StoreSize size;
  for (const FolderEntry& file : files)
    (IsDroppable(file.path) ? size.droppable : size.kept) += BytesOnDisk(file.bytes);
  return size;
}

// What is kept counts against the limit. But if it left no room, each job would begin from nothing.
std::uint64_t RoomToDropFrom(const StoreSize& size, std::uint64_t limit) {
  return std::max(limit - std::min(limit, size.kept), limit / 4);
}

// It leaves a tenth of the room free, which pays for looking at every file.
StoreSize TrimStore(const std::filesystem::path& data_dir, Trimming& trimming) {
  std::vector<FolderEntry> files = FilesOfStore(data_dir);
  std::erase_if(files, [](const FolderEntry& file) { return RemoveIfAbandoned(file.path); });
  StoreSize size = SizeOf(files);
  const std::uint64_t room = RoomToDropFrom(size, trimming.limit);
  if (size.droppable <= room) return size;

  const LeasedFiles leased(data_dir);
  std::erase_if(files, [&](const FolderEntry& file) {
    return !IsDroppable(file.path) || file.path.extension() == kDraftExtension ||
           leased.Includes(file);
  });
  std::sort(files.begin(), files.end(), [](const FolderEntry& a, const FolderEntry& b) {
    return std::tie(a.modified, a.path) < std::tie(b.modified, b.path);
  });
  for (const FolderEntry& file : files) {
    if (size.droppable <= room - room / 10) break;
    const std::optional<FolderEntry> now = EntryOf(file.path);
    // A job may have taken it up since the leases were read.
    if (now && (now->modified != file.modified || !RemoveFile(file.path).ok())) continue;
    size.droppable -= BytesOnDisk(file.bytes);
    if (now) trimming.dropped += file.bytes;
  }
  trimming.is_over = size.droppable > room;
  return size;
}

// The size of the store as its writers have added it up. It is measured anew each day, since files
// also come and go in other ways, and whenever it cannot be had.
class RunningTotal {
 public:
  explicit RunningTotal(const std::filesystem::path& data_dir)
      : file_(File::TryLock(data_dir / "store-size")) {}

  [[nodiscard]] std::optional<StoreSize> Read() const {
    Words words{};
    if (!file_ || !file_->ReadAt(0, std::as_writable_bytes(std::span(words))).ok() ||
        words[0] != kTotalVersion || words[1] != Today()) {
      return std::nullopt;
    }
    return StoreSize{words[2], words[3]};
  }

  void Write(const StoreSize& size) const {
    const Words words = {kTotalVersion, Today(), size.kept, size.droppable};
    if (file_) file_->WriteAt(0, std::as_bytes(std::span(words))).IgnoreError();
  }

 private:
  using Words = std::array<std::uint64_t, 4>;

  static std::uint64_t Today() {
    return static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch() /
                                      std::chrono::hours(24));
  }

  std::optional<File> file_;
};

}  // namespace

bool IsDroppable(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  if (name.ends_with(kBoundsExtension) || name.ends_with(kAccountExtension)) return true;
  return name.find(std::string(kCachedMark) + ".") != std::string::npos &&
         (name.ends_with(kPackExtension) || name.ends_with(kDraftExtension));
}

StoreSize MeasureStore(const std::filesystem::path& data_dir) {
  return SizeOf(FilesOfStore(data_dir));
}

StoreLimit::StoreLimit(std::filesystem::path data_dir, std::optional<std::uint64_t> given,
                       std::string remedy)
    : data_dir_(std::move(data_dir)), given_(given.value_or(0)), remedy_(std::move(remedy)) {}

absl::StatusOr<std::uint64_t> StoreLimit::Bytes() const {
  if (const std::uint64_t given = given_; given > 0) return given;
  const std::filesystem::path path = data_dir_ / "store-limit";
  const absl::StatusOr<std::string> text = ReadWholeFile(path);
  if (absl::IsNotFound(text.status())) return kDefaultStoreLimit;
  MINER_RETURN_IF_ERROR(text.status());
  std::uint64_t bytes = 0;
  if (text->starts_with(kLimitHeading) && text->ends_with('\n') &&
      absl::SimpleAtoi(text->substr(kLimitHeading.size()), &bytes) && bytes > 0) {
    return bytes;
  }
  return absl::DataLossError(
      absl::StrCat(path.string(), " is damaged, or from a later release of miner"));
}

absl::Status StoreLimit::Set(std::uint64_t bytes) {
  MINER_RETURN_IF_ERROR(WriteWholeFile(data_dir_ / "store-limit",
                                       absl::StrCat(std::string(kLimitHeading), bytes, "\n")));
  given_ = 0;
  return absl::OkStatus();
}

bool StoreLimit::Add(StoreSize written) {
  return (new_kept_ += written.kept) + (new_droppable_ += written.droppable) > step_;
}

absl::StatusOr<Trimming> StoreLimit::Enforce(bool measures) {
  const std::lock_guard lock(enforcing_);
  const StoreSize written{new_kept_.exchange(0), new_droppable_.exchange(0)};
  step_ = kDefaultStoreLimit / kStepsInLimit;
  if (IsInBatch() || !MayWriteIn(data_dir_)) return Trimming();
  MINER_ASSIGN_OR_RETURN(const std::uint64_t limit, Bytes());
  step_ = limit / kStepsInLimit;

  Trimming trimming{limit};
  const RunningTotal total(data_dir_);
  std::optional<StoreSize> size = measures ? std::nullopt : total.Read();
  if (size) size = {size->kept + written.kept, size->droppable + written.droppable};
  if (!size || size->droppable > RoomToDropFrom(*size, limit))
    size = TrimStore(data_dir_, trimming);
  total.Write(*size);
  return trimming;
}

}  // namespace miner
