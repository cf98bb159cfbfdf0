// The system's own calls on files, which posix/ and windows/ each supply to the rest of this
// folder. One that fails gives false or -1, and sets errno.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

namespace miner::native {

// No child process inherits one. An open file may be renamed or removed.
using Handle = std::intptr_t;

enum class Opening : std::uint8_t { kToRead, kToWrite, kNew, kOldOrNew };

[[nodiscard]] Handle Open(const std::filesystem::path& path, Opening opening);
[[nodiscard]] Handle CopyOfStandardInput();
void Close(Handle file);

// A lock hinders only other locks, and goes when the file is closed.
enum class Locking : std::uint8_t { kAwaitSole, kTrySole, kTryShared };

bool Lock(Handle file, Locking locking);
void Unlock(Handle file);

// 0 for a pipe.
[[nodiscard]] std::int64_t Size(Handle file);

// Each gives a count of bytes, which may be fewer than asked for. Without an offset they go on from
// where the file stands.
std::int64_t Read(Handle file, std::span<std::byte> bytes, std::optional<std::uint64_t> offset);
std::int64_t Write(Handle file, std::span<const std::byte> bytes,
                   std::optional<std::uint64_t> offset);

bool Sync(Handle file);
void StartSync(Handle file, std::uint64_t offset, std::uint64_t bytes);
[[nodiscard]] bool CanMap(Handle file, std::uint64_t bytes);

// Gives an empty file room for so many bytes, and maps them. Null if it fails.
[[nodiscard]] std::byte* MapToWrite(Handle file, std::uint64_t bytes);
void Unmap(std::span<std::byte> mapped);
// Takes the pages out of the process's memory. They keep what they hold.
void LetGo(std::span<std::byte> mapped);
// The pages of all mapped files that are in the process's memory, where the system says.
[[nodiscard]] std::optional<std::uint64_t> HeldBytesOfFiles();

// In one step, over any file that is there.
bool Rename(const std::filesystem::path& from, const std::filesystem::path& to);
bool Remove(const std::filesystem::path& path);
bool MakePrivateFolder(const std::filesystem::path& path);
[[nodiscard]] bool MayWrite(const std::filesystem::path& path);

// Whether it is a pipe or a device.
[[nodiscard]] bool IsDevice(const std::filesystem::path& path);
// The open stream of this process that the path names, or that is redirected to its file. `links`
// is the path, and each that its links lead to.
[[nodiscard]] std::optional<Handle> OwnStream(std::span<const std::filesystem::path> links);

}  // namespace miner::native
