// The system's own calls on processes, which posix/ and windows/ each supply to the rest of this
// folder.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace miner::native {

// A running program, with one pipe to its input and one from its output and its errors.
class Child {
 public:
  // Kills it, and all that it started.
  virtual ~Child() = default;

  // False unless all could be written without waiting.
  virtual bool Write(std::string_view bytes) = 0;
  // The count of bytes, which is 0 at the end; nothing if none came in time.
  virtual std::optional<std::size_t> Read(std::span<char> bytes,
                                          std::chrono::milliseconds patience) = 0;
  // Says how it ended, such as "ended with exit code 3".
  virtual std::string KillAndWait() = 0;
};

// Null, with errno set, if it cannot be started.
[[nodiscard]] std::unique_ptr<Child> StartChild(const std::filesystem::path& program);

// The files that a program of this name might be, the best first.
[[nodiscard]] std::vector<std::filesystem::path> PlacesOfProgram(const std::filesystem::path& name);

// From now on, being told to end only wakes AwaitInterrupt.
void CatchInterrupts();
void AwaitInterrupt();
[[nodiscard]] bool WasInterrupted();
// Ends the process as the interruption would have.
[[noreturn]] void DieOfInterrupt();

// Makes it an error, rather than the end of the process, to pass the limit on a file's size.
void SurviveFileSizeLimit();

}  // namespace miner::native
