// A file, a pipe or standard input, read from start to end.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "platform/files/native_files.h"

namespace miner {

// An error gives only the cause, such as "it is a folder".
class StreamInput {
 public:
  // Without a path, standard input.
  static absl::StatusOr<std::unique_ptr<StreamInput>> Open(
      const std::optional<std::filesystem::path>& path);

  StreamInput(const StreamInput&) = delete;
  StreamInput& operator=(const StreamInput&) = delete;
  ~StreamInput() { native::Close(handle_); }

  // Whatever has arrived, waiting if nothing has. Empty at the end.
  [[nodiscard]] absl::StatusOr<std::string> ReadBlock() const;
  // 0 for a pipe.
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  explicit StreamInput(native::Handle handle) : handle_(handle) {}

  native::Handle handle_;
  std::uint64_t size_ = 0;
};

}  // namespace miner
