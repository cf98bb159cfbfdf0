#include "platform/files/paged_memory.h"

#include <chrono>

#include "platform/files/native_files.h"
#include "platform/status.h"

namespace miner {

absl::StatusOr<std::unique_ptr<PagedMemory>> PagedMemory::Create(
    const std::filesystem::path& folder, std::uint64_t bytes, std::uint64_t most_held) {
  MINER_RETURN_IF_ERROR(MakeFolder(folder));
  MINER_ASSIGN_OR_RETURN(File file, File::CreateScratch(folder));
  MINER_ASSIGN_OR_RETURN(const std::span<std::byte> mapped, file.MapToWrite(bytes));
  return std::unique_ptr<PagedMemory>(new PagedMemory(std::move(file), mapped, most_held));
}

// Pages are let go at half the limit, which leaves room for what comes in between two looks.
PagedMemory::PagedMemory(File file, std::span<std::byte> bytes, std::uint64_t most_held)
    : file_(std::move(file)), bytes_(bytes) {
  const std::uint64_t limit = native::HeldBytesOfFiles().value_or(0) + most_held / 2;
  watch_ = std::jthread([bytes, limit](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const std::optional<std::uint64_t> held = native::HeldBytesOfFiles();
      if (!held || *held > limit) native::LetGo(bytes);
      std::this_thread::sleep_for(std::chrono::milliseconds(held ? 4 : 100));
    }
  });
}

PagedMemory::~PagedMemory() {
  watch_ = {};
  native::Unmap(bytes_);
}

}  // namespace miner
