#include <algorithm>
#include <array>
#include <cerrno>

#include "platform/files/native_files.h"
#include "platform/files/paths.h"
#include "platform/files/windows/held_files.h"
#include "platform/windows/win32.h"

namespace miner::native {

namespace fs = std::filesystem;

namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
// Windows' locks forbid reading, so they are put on a byte that no file has.
constexpr std::uint64_t kLockedByte = std::uint64_t{1} << 62;

// NOLINTNEXTLINE(performance-no-int-to-ptr)
HANDLE Win32(Handle file) { return reinterpret_cast<HANDLE>(file); }

bool Succeeded(bool result) {
  if (!result) errno = LastErrorNumber();
  return result;
}

OVERLAPPED At(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

DWORD AtMostOneCall(std::size_t bytes) {
  return static_cast<DWORD>(std::min(bytes, std::size_t{16} << 20));
}

// Windows denies access to a file that is open, mapped or half removed just as to one that is not
// ours, but only for the former is it worth waiting.
bool IsOnlyHeld(const fs::path& path, DWORD error) {
  if (error != ERROR_ACCESS_DENIED) return false;
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return GetLastError() == ERROR_ACCESS_DENIED;
  if ((attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) != 0) return false;
  const OwnedHandle file(
      CreateFileW(path.c_str(), DELETE, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr));
  return file.get() != INVALID_HANDLE_VALUE || GetLastError() != ERROR_ACCESS_DENIED;
}

HANDLE OpenOnceLetGo(const fs::path& path, DWORD access, DWORD making, DWORD flags) {
  HANDLE file = nullptr;
  OnceLetGo(
      [&] {
        file = CreateFileW(path.c_str(), access, kShareAll, nullptr, making, flags, nullptr);
        return file != INVALID_HANDLE_VALUE;
      },
      [](DWORD /*error*/) { return false; });
  return file;
}

OwnedHandle OpenForFacts(const fs::path& path) {
  return OwnedHandle(CreateFileW(path.c_str(), 0, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr));
}

std::optional<std::array<DWORD, 3>> IdentityOf(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts))
    return std::nullopt;
  return std::array{facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow};
}

}  // namespace

Handle Open(const fs::path& path, Opening opening) {
  constexpr DWORD kBoth = GENERIC_READ | GENERIC_WRITE;
  constexpr std::array<DWORD, 4> kAccess = {GENERIC_READ, GENERIC_WRITE, kBoth, kBoth};
  constexpr std::array<DWORD, 4> kMaking = {OPEN_EXISTING, OPEN_EXISTING, CREATE_NEW, OPEN_ALWAYS};
  const auto kind = static_cast<std::size_t>(opening);
  HANDLE file = OpenOnceLetGo(path, kAccess[kind], kMaking[kind], FILE_ATTRIBUTE_NORMAL);
  return file != INVALID_HANDLE_VALUE ? reinterpret_cast<Handle>(file) : -1;
}

Handle CopyOfStandardInput() {
  HANDLE copy = nullptr;
  return Succeeded(DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE),
                                   GetCurrentProcess(), &copy, 0, FALSE, DUPLICATE_SAME_ACCESS))
             ? reinterpret_cast<Handle>(copy)
             : -1;
}

void Close(Handle file) { CloseHandle(Win32(file)); }

bool Lock(Handle file, Locking locking) {
  constexpr std::array<DWORD, 3> kKinds = {LOCKFILE_EXCLUSIVE_LOCK,
                                           LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY,
                                           LOCKFILE_FAIL_IMMEDIATELY};
  OVERLAPPED place = At(kLockedByte);
  return Succeeded(
      LockFileEx(Win32(file), kKinds[static_cast<std::size_t>(locking)], 0, 1, 0, &place));
}

void Unlock(Handle file) {
  OVERLAPPED place = At(kLockedByte);
  UnlockFileEx(Win32(file), 0, 1, 0, &place);
}

std::int64_t Size(Handle file) {
  if (GetFileType(Win32(file)) != FILE_TYPE_DISK) return 0;
  LARGE_INTEGER size{};
  return Succeeded(GetFileSizeEx(Win32(file), &size)) ? size.QuadPart : -1;
}

std::int64_t Read(Handle file, std::span<std::byte> bytes, std::optional<std::uint64_t> offset) {
  OVERLAPPED place = At(offset.value_or(0));
  DWORD count = 0;
  const bool is_read = ReadFile(Win32(file), bytes.data(), AtMostOneCall(bytes.size()), &count,
                                offset ? &place : nullptr) ||
                       GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE;
  return Succeeded(is_read) ? std::int64_t{count} : -1;
}

std::int64_t Write(Handle file, std::span<const std::byte> bytes,
                   std::optional<std::uint64_t> offset) {
  OVERLAPPED place = At(offset.value_or(0));
  DWORD count = 0;
  return Succeeded(WriteFile(Win32(file), bytes.data(), AtMostOneCall(bytes.size()), &count,
                             offset ? &place : nullptr))
             ? std::int64_t{count}
             : -1;
}

bool Sync(Handle file) { return Succeeded(FlushFileBuffers(Win32(file))); }

// Windows has no such hint.
void StartSync(Handle /*file*/, std::uint64_t /*offset*/, std::uint64_t /*bytes*/) {}

bool CanMap(Handle file, std::uint64_t bytes) {
  const OwnedHandle mapping(CreateFileMappingW(Win32(file), nullptr, PAGE_READONLY, 0, 0, nullptr));
  void* const start = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, bytes) : nullptr;
  return Succeeded(start != nullptr && UnmapViewOfFile(start));
}

std::byte* MapToWrite(Handle file, std::uint64_t bytes) {
  const OwnedHandle mapping(CreateFileMappingW(Win32(file), nullptr, PAGE_READWRITE,
                                               static_cast<DWORD>(bytes >> 32),
                                               static_cast<DWORD>(bytes), nullptr));
  void* const start = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_WRITE, 0, 0, bytes) : nullptr;
  return Succeeded(start != nullptr) ? static_cast<std::byte*>(start) : nullptr;
}

void Unmap(std::span<std::byte> mapped) { UnmapViewOfFile(mapped.data()); }

// Unlocking pages that are not locked takes them out of the working set.
void LetGo(std::span<std::byte> mapped) { VirtualUnlock(mapped.data(), mapped.size()); }

std::optional<std::uint64_t> HeldBytesOfFiles() { return std::nullopt; }

bool Rename(const fs::path& from, const fs::path& to) {
  return OnceLetGo([&] { return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING); },
                   [&](DWORD error) { return IsOnlyHeld(to, error); });
}

bool Remove(const fs::path& path) {
  return OnceLetGo([&] { return DeleteFileW(path.c_str()); },
                   [&](DWORD error) { return IsOnlyHeld(path, error); });
}

// Those that we make lie in the user's own temporary folder, whose rights they inherit.
bool MakePrivateFolder(const fs::path& path) {
  return Succeeded(CreateDirectoryW(path.c_str(), nullptr));
}

bool MayWrite(const fs::path& path) {
  // The right to write to a folder is the right to add a file to it.
  const OwnedHandle file(
      OpenOnceLetGo(path, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
  return file.get() != INVALID_HANDLE_VALUE;
}

// Windows spells out NUL, CON and the like with the prefix that pipes have.
bool IsDevice(const fs::path& path) { return AbsolutePath(path).native().starts_with(LR"(\\.\)"); }

std::optional<Handle> OwnStream(std::span<const fs::path> links) {
  if (IsDevice(links.front())) return std::nullopt;
  const auto named = IdentityOf(OpenForFacts(links.front()).get());
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    if (named && named == IdentityOf(GetStdHandle(stream)))
      return reinterpret_cast<Handle>(GetStdHandle(stream));
  }
  return std::nullopt;
}

}  // namespace miner::native
