// What every file of tables or of bounds has in common: a mark and a version, then frames, and a
// footer that leads to its index. It is written once, under another name until it is whole.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "platform/files/draft.h"
#include "platform/status.h"
#include "solver/store/frame.h"
#include "solver/work/progress.h"

namespace miner {

struct FileFormat {
  std::uint64_t mark;
  std::uint64_t version;  // The latest. The earlier ones are read too.
  const char* name;       // Such as "a table file".
};

struct FileEnds {
  std::uint64_t version;
  std::uint64_t size;
};

// Checks the header, and reads the footer. Damage gives kDataLoss, and a later version of the
// format kUnimplemented.
absl::StatusOr<FileEnds> ReadEnds(const File& file, const FileFormat& format,
                                  std::span<std::uint64_t> footer);

// Thread-safe, but for Publish. A file that is never published is removed.
class FileWriter {
 public:
  // No other process may choose the same path.
  static absl::StatusOr<std::unique_ptr<FileWriter>> Create(const std::filesystem::path& path,
                                                            const FileFormat& format,
                                                            Durability durability);

  // While the writer lives, the file must be read through this: its lock may be a mandatory one.
  [[nodiscard]] const std::shared_ptr<const File>& file() const { return draft_.file(); }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  absl::StatusOr<Frame> Append(std::span<const std::byte> bytes);
  absl::StatusOr<Frame> AppendWords(std::span<const std::uint64_t> words) {
    return Append(std::as_bytes(words));
  }
  absl::Status Publish(std::span<const std::uint64_t> footer);

 private:
  FileWriter(Draft draft, Durability durability)
      : draft_(std::move(draft)), durability_(durability) {}

  Draft draft_;
  Durability durability_;
  std::atomic<std::uint64_t> size_ = 0;
};

// A frame as an index lists it.
inline constexpr std::size_t kFrameWords = 3;
[[nodiscard]] inline std::array<std::uint64_t, kFrameWords> WordsOf(const Frame& frame) {
  return {frame.offset, frame.size, frame.checksum};
}
void ListFrames(std::span<const Frame> frames, std::vector<std::uint64_t>& index);
// They must lie before `end`.
absl::StatusOr<std::vector<Frame>> FramesWithin(std::span<const std::uint64_t> words,
                                                std::uint64_t end);
[[nodiscard]] absl::Status MalformedIndex();

// A share may give bad bytes once, or a file whose end has yet to arrive. So damage is believed
// only if it is still there the second time, for which `read` must open the file anew.
template <typename Read>
auto ReadTwiceIfDamaged(Read read) {
  auto contents = read();
  if (!absl::IsDataLoss(contents.status())) return contents;
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  return read();
}

// Warns of a file that could not be read, and removes it if it is damaged.
void ReportUnusable(const std::filesystem::path& file, const absl::Status& cause,
                    Progress& progress);

// Removes an unfinished file if its writer is known to have died. Says whether it did.
bool RemoveIfAbandoned(const std::filesystem::path& path);

}  // namespace miner
