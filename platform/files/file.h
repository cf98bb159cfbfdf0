// An open file, read and written by offset from any thread. Errors name the file and the cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace miner {

// Ends the name of a file that is still being written.
inline constexpr std::string_view kDraftExtension = ".part";

// `action` is such as "write to".
absl::Status FileError(std::string_view action, const std::filesystem::path& path,
                       int error_number);

// Whether a FileError was for want of room: a full disk, a quota or a limit on a file's size.
[[nodiscard]] bool IsDiskFull(const absl::Status& status);
// The errno of a FileError, and otherwise 0.
[[nodiscard]] int ErrorNumberOf(const absl::Status& status);

absl::Status MakeFolder(const std::filesystem::path& folder);
[[nodiscard]] bool MayWriteIn(const std::filesystem::path& folder);
// Sorted. kNotFound if there is no such folder.
absl::StatusOr<std::vector<std::filesystem::path>> ListFolder(const std::filesystem::path& folder);
// For a small file.
absl::StatusOr<std::string> ReadWholeFile(const std::filesystem::path& path);
// A file that is gone already is no error.
absl::Status RemoveFile(const std::filesystem::path& path);

class File {
 public:
  static absl::StatusOr<File> Open(const std::filesystem::path& path);
  // A new file, locked for as long as it is open. If it cannot be locked, none is left.
  static absl::StatusOr<File> Create(const std::filesystem::path& path);
  static absl::StatusOr<File> CreateUnlocked(const std::filesystem::path& path);
  // Opens or creates a file, and locks it; nothing if it is locked already or cannot be written.
  static std::optional<File> TryLock(const std::filesystem::path& path);
  // A file without a name, which vanishes however the process ends.
  static absl::StatusOr<File> CreateScratch(const std::filesystem::path& folder);

  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] absl::StatusOr<std::uint64_t> Size() const;
  // Whether the process that created the file still has it open.
  [[nodiscard]] bool IsLocked() const;
  // Where locks are mandatory, as on an SMB share, no other descriptor can read a locked file.
  void Unlock() const;

  // kDataLoss if the file ends too soon.
  absl::Status ReadAt(std::uint64_t offset, std::span<std::byte> bytes) const;
  absl::Status WriteAt(std::uint64_t offset, std::span<const std::byte> bytes) const;
  // Returns once what was written would survive a power cut.
  absl::Status Sync() const;
  // A hint that these bytes will not change before Sync.
  void StartSync(std::uint64_t offset, std::uint64_t bytes) const;

  // Whether the whole file can be mapped into memory.
  absl::Status TryMapping() const;
  // For PagedMemory, which also ends the mapping.
  [[nodiscard]] absl::StatusOr<std::span<std::byte>> MapToWrite(std::uint64_t bytes) const;

 private:
  File(std::intptr_t handle, std::filesystem::path path);

  std::intptr_t handle_;
  std::filesystem::path path_;
};

// Sixteen hexadecimal digits that no other process will choose.
[[nodiscard]] std::string UniqueName();

}  // namespace miner
