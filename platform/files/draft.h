// A file that appears whole or not at all: it is written under another name, and then renamed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "platform/files/file.h"

namespace miner {

// A path that is removed, with all below it, when this object goes or the process is interrupted.
class TemporaryPath {
 public:
  explicit TemporaryPath(std::filesystem::path path);
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;
  ~TemporaryPath();

  // Makes it a new folder that no other user can enter.
  absl::Status MakePrivateFolder() const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

enum class Durability : std::uint8_t {
  kSynced,
  kUnsynced,  // For what has checksums and can be made again: a power cut may leave it torn.
};

// If never published, it is removed. It is locked while open, which tells it from that of a killed
// process, but perhaps only on its own machine; so its name says whose it is.
class Draft {
 public:
  // A draft in the target's folder, which is made if need be.
  static absl::StatusOr<Draft> Of(const std::filesystem::path& target);
  // The same, in plain sight and named after a target whose name no other process will choose.
  static absl::StatusOr<Draft> Beside(const std::filesystem::path& target);

  // It may be kept, and stays open and locked for as long.
  [[nodiscard]] const std::shared_ptr<const File>& file() const { return file_; }

  // Puts it in the place of the target, whose permissions it takes. After an error the target is
  // as it was.
  absl::Status Publish(Durability durability = Durability::kSynced);

 private:
  Draft() = default;
  static absl::StatusOr<Draft> Named(const std::filesystem::path& stem,
                                     const std::filesystem::path& target);

  std::filesystem::path target_;
  std::unique_ptr<TemporaryPath> path_;
  std::shared_ptr<const File> file_;
};

// Replaces or makes a file by way of a draft.
absl::Status WriteWholeFile(const std::filesystem::path& path, std::string_view bytes);

// Whether it is a draft whose writer is known to have died: one of this machine that is not locked,
// or any that has lain unlocked and untouched for a day.
[[nodiscard]] bool IsAbandonedDraft(const std::filesystem::path& path);

// For the main function of one of a batch of jobs that share a folder. From now on its drafts are
// the batch's, which tidies up when all have ended; until then they must remove nothing.
void JoinBatch();
[[nodiscard]] bool IsInBatch();
[[nodiscard]] bool IsDraftOfBatch(const std::filesystem::path& path);

// For a process that is about to end: removes its temporary paths, and holds up any thread that
// would make another.
void AbandonDrafts();

}  // namespace miner
