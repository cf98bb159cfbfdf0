// Another program, spoken to in lines of text.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "platform/processes/native_process.h"

namespace miner {

inline constexpr std::size_t kLongestChildLine = 65'536;

// A name without a folder is sought on the search path, and then where games are installed; on
// Windows beside this program, and then on the search path.
[[nodiscard]] std::optional<std::filesystem::path> FindProgram(const std::filesystem::path& name);

// It and all that it starts are killed when this object goes. Should this process be killed, or on
// Linux the starting thread end, the child is killed too. Errors go on a sentence that names the
// program.
class ChildProcess {
 public:
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(const std::filesystem::path& program);

  // Never waits: a child that has let much input pile up is at fault.
  absl::Status WriteLine(std::string_view line) const;

  // The next line of its output or its errors; nothing if none is whole in time.
  absl::StatusOr<std::optional<std::string>> ReadLine(std::chrono::milliseconds patience);

 private:
  ChildProcess() = default;

  std::unique_ptr<native::Child> child_;
  std::string unread_;
};

}  // namespace miner
