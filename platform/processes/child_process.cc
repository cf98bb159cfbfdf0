#include "platform/processes/child_process.h"

#include <array>
#include <cerrno>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace miner {

std::optional<std::filesystem::path> FindProgram(const std::filesystem::path& name) {
  for (const std::filesystem::path& place : native::PlacesOfProgram(name)) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(place, ignored)) return place;
  }
  return std::nullopt;
}

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    const std::filesystem::path& program) {
  std::unique_ptr<ChildProcess> process(new ChildProcess());
  process->child_ = native::StartChild(program);
  if (process->child_) return process;
  return absl::UnavailableError("cannot be started: " + std::generic_category().message(errno));
}

absl::Status ChildProcess::WriteLine(std::string_view line) const {
  if (child_->Write(std::string(line) + '\n')) return absl::OkStatus();
  return absl::UnavailableError("does not read its input");
}

absl::StatusOr<std::optional<std::string>> ChildProcess::ReadLine(
    std::chrono::milliseconds patience) {
  if (unread_.find('\n') == std::string::npos) {
    std::array<char, 8192> buffer{};
    const std::optional<std::size_t> count = child_->Read(buffer, patience);
    if (!count) return std::nullopt;
    if (*count == 0) return absl::UnavailableError(child_->KillAndWait());
    unread_.append(buffer.data(), *count);
  }
  const std::size_t end = unread_.find('\n');
  if (std::min(end, unread_.size()) > kLongestChildLine) {
    return absl::UnavailableError(
        absl::StrCat("printed a line of more than ", kLongestChildLine, " bytes"));
  }
  if (end == std::string::npos) return std::nullopt;
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

}  // namespace miner
