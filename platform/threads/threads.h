// The threads that parallel loops run on. Every such loop comes down to RunTasks.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace miner {

// For a program's main function: runs `work` with so many threads for its loops, by default one a
// core, or with as many as the system will start.
absl::Status RunOnThreads(std::optional<int> threads, absl::FunctionRef<absl::Status()> work);

// The threads that the calling thread's parallel loops may use.
[[nodiscard]] std::size_t ThreadCount();

// What the calling thread may take on while it waits for the last tasks.
enum class WhileWaiting : std::uint8_t { kOwnTasks, kAnyTask };

// Runs `task` for 0 to count - 1 on the calling thread's oneTBB arena. Either all have run when it
// returns, or it throws what one of them threw: no failure of an enclosing loop cuts it short.
void RunTasks(std::size_t count, WhileWaiting waiting, absl::FunctionRef<void(std::size_t)> task);

// The first error among the tasks of one loop.
class FirstError {
 public:
  [[nodiscard]] bool HasFailed() const { return failed_.load(std::memory_order_relaxed); }
  void Note(absl::Status status) {
    if (!status.ok() && !failed_.exchange(true)) status_ = std::move(status);
  }
  // Once the loop is over.
  [[nodiscard]] const absl::Status& status() const { return status_; }

 private:
  std::atomic<bool> failed_ = false;
  absl::Status status_;
};

}  // namespace miner
