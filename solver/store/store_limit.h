// Keeps the tables and bounds of a data folder within a size, by dropping the files that have gone
// unused for longest. A file's time of modification is that of its last use.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <mutex>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace miner {

inline constexpr std::uint64_t kDefaultStoreLimit = std::uint64_t{10} << 30;
inline constexpr std::uint64_t kNoStoreLimit = std::numeric_limits<std::uint64_t>::max();

// Bounds, and the tables that were solved on the way to an answer. Tables that were asked for are
// not, nor are those of a release that did not tell the two apart.
[[nodiscard]] bool IsDroppable(const std::filesystem::path& file);

// In bytes.
struct StoreSize {
  std::uint64_t kept = 0;
  std::uint64_t droppable = 0;
};

[[nodiscard]] StoreSize MeasureStore(const std::filesystem::path& data_dir);

struct Trimming {
  std::uint64_t limit = kNoStoreLimit;
  std::uint64_t dropped = 0;  // Bytes.
  bool is_over = false;       // Still, since running jobs need so much.
};

// Thread-safe. Any number of processes may each have one for the same folder.
class StoreLimit {
 public:
  // `given` takes the place of the folder's own limit. `remedy` tells a user how to change it.
  explicit StoreLimit(std::filesystem::path data_dir,
                      std::optional<std::uint64_t> given = std::nullopt, std::string remedy = "");

  [[nodiscard]] const std::string& remedy() const { return remedy_; }

  // Fails if the folder's own cannot be read.
  [[nodiscard]] absl::StatusOr<std::uint64_t> Bytes() const;
  // As the folder's own, which is then in force here too.
  absl::Status Set(std::uint64_t bytes);

  // Counts what has been written, and says whether that is enough to call for Enforce.
  bool Add(StoreSize written);

  // Looks at the files only if the folder's running total says that it must, or with `measures`.
  absl::StatusOr<Trimming> Enforce(bool measures = false);

 private:
  std::filesystem::path data_dir_;
  std::atomic<std::uint64_t> given_;  // 0 if none is.
  std::string remedy_;
  std::atomic<std::uint64_t> new_kept_ = 0;  // These two are not yet in the running total.
  std::atomic<std::uint64_t> new_droppable_ = 0;
  std::atomic<std::uint64_t> step_ = 0;  // So much may be written between two calls of Enforce.
  std::mutex enforcing_;
};

}  // namespace miner
