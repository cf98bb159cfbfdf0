#include "platform/files/stream_input.h"

#include <cerrno>
#include <system_error>

#include "platform/files/file_faults.h"

namespace miner {
namespace {

absl::Status LastCause() { return absl::UnavailableError(std::generic_category().message(errno)); }

}  // namespace

absl::StatusOr<std::unique_ptr<StreamInput>> StreamInput::Open(
    const std::optional<std::filesystem::path>& path) {
  if (std::error_code ignored; path && std::filesystem::is_directory(*path, ignored))
    return absl::UnavailableError("it is a folder");
  const native::Handle handle =
      path ? native::Open(*path, native::Opening::kToRead) : native::CopyOfStandardInput();
  if (handle < 0) return LastCause();
  std::unique_ptr<StreamInput> input(new StreamInput(handle));
  const std::int64_t size = native::Size(handle);
  if (size < 0) return LastCause();
  input->size_ = static_cast<std::uint64_t>(size);
  return input;
}

absl::StatusOr<std::string> StreamInput::ReadBlock() const {
  std::string block(std::size_t{1} << 16, '\0');
  const std::int64_t count =
      IsFaulted(FileCall::kRead, {})
          ? -1
          : native::Read(handle_, std::as_writable_bytes(std::span(block)), std::nullopt);
  if (count < 0) return LastCause();
  block.resize(static_cast<std::size_t>(count));
  return block;
}

}  // namespace miner
