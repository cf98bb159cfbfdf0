// Under DTM and DTC every zeroing move waits in a calendar for its ply, which with six men takes
// more memory than the planes. The calendars of the blocks that pass a budget wait in a scratch
// file.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>

#include "platform/threads/threads.h"
#include "solver/retrograde/attack.h"

namespace miner {

// Different blocks may be used by different threads.
class CalendarFile {
 public:
  CalendarFile(std::filesystem::path folder, std::uint64_t memory_bytes)
      : folder_(std::move(folder)), memory_bytes_(memory_bytes) {}

  // For a block whose zeroing moves have all been entered.
  absl::Status KeepWithinBudget(BlockAgenda& agenda);

  // After a failure it is empty, and status() says so.
  PackedTiles Read(const Frame& day);
  // Once this is an error, the solving is void. No thread may be reading.
  [[nodiscard]] const absl::Status& status() const { return read_error_.status(); }

  [[nodiscard]] std::uint64_t bytes() const { return end_; }

 private:
  absl::Status MoveToDisk(Calendar& calendar);

  std::filesystem::path folder_;
  std::uint64_t memory_bytes_;
  std::atomic<std::uint64_t> seen_bytes_ = 0;
  std::mutex opening_;
  std::optional<File> file_;
  std::atomic<std::uint64_t> end_ = 0;
  FirstError read_error_;
};

}  // namespace miner
