#include "platform/files/file.h"

#include <algorithm>
#include <cerrno>
#include <random>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "platform/files/file_faults.h"
#include "platform/files/native_files.h"
#include "platform/files/paths.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr absl::string_view kErrorNumberMark = "miner/errno";

using native::Locking;
using native::Opening;

native::Handle OpenHandle(FileCall call, const std::filesystem::path& path, Opening opening) {
  return IsFaulted(call, path) ? -1 : native::Open(path, opening);
}

bool TakeLock(native::Handle file, const std::filesystem::path& path, Locking locking) {
  return !IsFaulted(FileCall::kLock, path) && native::Lock(file, locking);
}

// Windows has no number of its own for a quota.
int WithQuotaAsDiskFull(int error_number) {
#ifdef EDQUOT
  if (error_number == EDQUOT) return ENOSPC;
#endif
  return error_number;
}

}  // namespace

absl::Status FileError(std::string_view action, const std::filesystem::path& path,
                       int error_number) {
  std::string message = absl::StrCat("cannot ", std::string(action), " ", path.string(), ": ");
  switch (WithQuotaAsDiskFull(error_number)) {
    case ENOSPC:
      message += "the disk is full";
      break;
    case EFBIG:
      message += "the file would pass the limit on a file's size";
      break;
    case EROFS:
    case EACCES:
    case EPERM:
      message += "it is read-only or not yours";
      break;
    case EBUSY:
      message += "another program has it open";
      break;
    default:
      message += std::generic_category().message(error_number);
  }
  absl::Status status =
      error_number == ENOENT ? absl::NotFoundError(message) : absl::UnavailableError(message);
  status.SetPayload(kErrorNumberMark, absl::Cord(absl::StrCat(error_number)));
  return status;
}

int ErrorNumberOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kErrorNumberMark);
  int number = 0;
  return payload && absl::SimpleAtoi(std::string(*payload), &number) ? number : 0;
}

bool IsDiskFull(const absl::Status& status) {
  const int number = WithQuotaAsDiskFull(ErrorNumberOf(status));
  return number == ENOSPC || number == EFBIG;
}

absl::Status MakeFolder(const std::filesystem::path& folder) {
  if (IsFaulted(FileCall::kMakeFolder, folder))
    return FileError("create the folder", folder, errno);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return error ? FileError("create the folder", folder, error.default_error_condition().value())
               : absl::OkStatus();
}

bool MayWriteIn(const std::filesystem::path& folder) { return native::MayWrite(folder); }

absl::StatusOr<std::vector<std::filesystem::path>> ListFolder(const std::filesystem::path& folder) {
  if (IsFaulted(FileCall::kListFolder, folder)) return FileError("read", folder, errno);
  std::vector<std::filesystem::path> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    paths.push_back(entry->path());
  }
  if (error) return FileError("read", folder, error.default_error_condition().value());
  std::sort(paths.begin(), paths.end());
  return paths;
}

absl::StatusOr<std::string> ReadWholeFile(const std::filesystem::path& path) {
  MINER_ASSIGN_OR_RETURN(const File file, File::Open(path));
  MINER_ASSIGN_OR_RETURN(const std::uint64_t size, file.Size());
  std::string bytes(size, '\0');
  MINER_RETURN_IF_ERROR(file.ReadAt(0, std::as_writable_bytes(std::span(bytes))));
  return bytes;
}

absl::Status RemoveFile(const std::filesystem::path& path) {
  const bool is_gone =
      !IsFaulted(FileCall::kRemove, path) && (native::Remove(path) || errno == ENOENT);
  return is_gone ? absl::OkStatus() : FileError("remove", path, errno);
}

absl::Status RenameFile(const std::filesystem::path& from, const std::filesystem::path& to) {
  const bool is_renamed = !IsFaulted(FileCall::kRename, to) && native::Rename(from, to);
  return is_renamed ? absl::OkStatus() : FileError("write to", to, errno);
}

absl::StatusOr<File> File::Open(const std::filesystem::path& path) {
  const native::Handle handle = OpenHandle(FileCall::kOpen, path, Opening::kToRead);
  if (handle < 0) return FileError("read", path, errno);
  return File(handle, path);
}

absl::StatusOr<File> File::Create(const std::filesystem::path& path) {
  MINER_ASSIGN_OR_RETURN(File file, CreateUnlocked(path));
  if (TakeLock(file.handle_, path, Locking::kAwaitSole)) return file;
  RemoveFile(path).IgnoreError();
  return FileError("lock", path, ENOLCK);
}

absl::StatusOr<File> File::CreateUnlocked(const std::filesystem::path& path) {
  if (path.has_parent_path()) MINER_RETURN_IF_ERROR(MakeFolder(path.parent_path()));
  const native::Handle handle = OpenHandle(FileCall::kCreate, path, Opening::kNew);
  if (handle < 0) {
    const int error = errno;
    return FileError("write to", path.parent_path(), error);
  }
  return File(handle, path);
}

std::optional<File> File::TryLock(const std::filesystem::path& path) {
  File file(OpenHandle(FileCall::kCreate, path, Opening::kOldOrNew), path);
  if (file.handle_ < 0 || !TakeLock(file.handle_, path, Locking::kTrySole)) return std::nullopt;
  return file;
}

absl::StatusOr<File> File::CreateScratch(const std::filesystem::path& folder) {
  MINER_ASSIGN_OR_RETURN(File file,
                         CreateUnlocked(folder / (UniqueName() + std::string(kDraftExtension))));
  MINER_RETURN_IF_ERROR(RemoveFile(file.path_));
  file.path_ = folder;
  return file;
}

File::File(native::Handle handle, std::filesystem::path path)
    : handle_(handle), path_(std::move(path)) {}

File::File(File&& other) noexcept
    : handle_(std::exchange(other.handle_, -1)), path_(std::move(other.path_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(handle_, other.handle_);
  std::swap(path_, other.path_);
  return *this;
}

File::~File() {
  if (handle_ >= 0) native::Close(handle_);
}

absl::StatusOr<std::uint64_t> File::Size() const {
  const std::int64_t size = IsFaulted(FileCall::kSize, path_) ? -1 : native::Size(handle_);
  if (size < 0) return FileError("read", path_, errno);
  return static_cast<std::uint64_t>(size);
}

bool File::IsLocked() const { return !TakeLock(handle_, path_, Locking::kTryShared); }

void File::Unlock() const { native::Unlock(handle_); }

absl::Status File::ReadAt(std::uint64_t offset, std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const std::int64_t done =
        IsFaulted(FileCall::kRead, path_) ? -1 : native::Read(handle_, bytes, offset);
    if (done < 0) return FileError("read", path_, errno);
    if (done == 0) return absl::DataLossError("it is cut short");
    offset += static_cast<std::size_t>(done);
    bytes = bytes.subspan(static_cast<std::size_t>(done));
  }
  return absl::OkStatus();
}

absl::Status File::WriteAt(std::uint64_t offset, std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const std::int64_t done =
        IsFaulted(FileCall::kWrite, path_) ? -1 : native::Write(handle_, bytes, offset);
    if (done < 0) return FileError("write to", path_, errno);
    offset += static_cast<std::size_t>(done);
    bytes = bytes.subspan(static_cast<std::size_t>(done));
  }
  return absl::OkStatus();
}

void File::StartSync(std::uint64_t offset, std::uint64_t bytes) const {
  native::StartSync(handle_, offset, bytes);
}

absl::Status File::Sync() const {
  const bool is_synced = !IsFaulted(FileCall::kSync, path_) && native::Sync(handle_);
  return is_synced ? absl::OkStatus() : FileError("write to", path_, errno);
}

absl::Status File::TryMapping() const {
  MINER_ASSIGN_OR_RETURN(const std::uint64_t bytes, Size());
  return native::CanMap(handle_, bytes) ? absl::OkStatus() : FileError("map", path_, errno);
}

absl::StatusOr<std::span<std::byte>> File::MapToWrite(std::uint64_t bytes) const {
  std::byte* const start =
      IsFaulted(FileCall::kWrite, path_) ? nullptr : native::MapToWrite(handle_, bytes);
  if (start == nullptr) return FileError("write to", path_, errno);
  return std::span(start, bytes);
}

std::string UniqueName() {
  std::random_device device;
  return absl::StrCat(absl::Hex(device(), absl::kZeroPad8), absl::Hex(device(), absl::kZeroPad8));
}

}  // namespace miner
