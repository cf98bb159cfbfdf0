// Makes file calls fail: those of platform/, and those of SQLite.
#pragma once

#include <atomic>
#include <cerrno>
#include <cstdint>

#include "platform/files/file_faults.h"

namespace miner {

// While it lives, the nth file call fails, counting from 1. To try every n:
//
//   for (int n = 1;; ++n) {
//     { FailingCall fault(n); result = Work(); if (!fault.has_failed()) break; }
//     ...
//   }
class FailingCall final : public FileFaults {
 public:
  enum class Kind : std::uint8_t {
    kOnce,      // With EIO.
    kDiskFull,  // Only calls that need room are counted. That one and all later fail with ENOSPC.
  };

  explicit FailingCall(int nth, Kind kind = Kind::kOnce);
  ~FailingCall() override;

  // False if fewer than n calls were made.
  [[nodiscard]] bool has_failed() const { return calls_ >= nth_; }

  int ErrorFor(FileCall call, const std::filesystem::path& path) override;

 private:
  int nth_;
  Kind kind_;
  std::atomic<int> calls_ = 0;
};

}  // namespace miner
