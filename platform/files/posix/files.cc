#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>

#include "absl/strings/numbers.h"
#include "platform/files/native_files.h"

namespace miner::native {

namespace fs = std::filesystem;

namespace {

int Descriptor(Handle file) { return static_cast<int>(file); }

template <typename Call>
std::int64_t DespiteSignals(Call call) {
  std::int64_t result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

}  // namespace

Handle Open(const fs::path& path, Opening opening) {
  constexpr std::array kFlags = {O_RDONLY, O_WRONLY, O_RDWR | O_CREAT | O_EXCL, O_RDWR | O_CREAT};
  return open(path.c_str(), kFlags[static_cast<std::size_t>(opening)] | O_CLOEXEC, 0666);
}

Handle CopyOfStandardInput() { return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0); }

void Close(Handle file) { close(Descriptor(file)); }

bool Lock(Handle file, Locking locking) {
  constexpr std::array kKinds = {LOCK_EX, LOCK_EX | LOCK_NB, LOCK_SH | LOCK_NB};
  return flock(Descriptor(file), kKinds[static_cast<std::size_t>(locking)]) == 0;
}

void Unlock(Handle file) { flock(Descriptor(file), LOCK_UN); }

std::int64_t Size(Handle file) {
  struct stat facts {};
  return fstat(Descriptor(file), &facts) == 0 ? facts.st_size : -1;
}

std::int64_t Read(Handle file, std::span<std::byte> bytes, std::optional<std::uint64_t> offset) {
  return DespiteSignals([&] {
    return offset ? pread(Descriptor(file), bytes.data(), bytes.size(), static_cast<off_t>(*offset))
                  : read(Descriptor(file), bytes.data(), bytes.size());
  });
}

std::int64_t Write(Handle file, std::span<const std::byte> bytes,
                   std::optional<std::uint64_t> offset) {
  return DespiteSignals([&] {
    return offset
               ? pwrite(Descriptor(file), bytes.data(), bytes.size(), static_cast<off_t>(*offset))
               : write(Descriptor(file), bytes.data(), bytes.size());
  });
}

// EINVAL is the answer of a file system that has no such thing.
bool Sync(Handle file) { return fsync(Descriptor(file)) == 0 || errno == EINVAL; }

// A failure to write is still reported by fsync, since this does not wait.
void StartSync([[maybe_unused]] Handle file, [[maybe_unused]] std::uint64_t offset,
               [[maybe_unused]] std::uint64_t bytes) {
#ifdef SYNC_FILE_RANGE_WRITE
  sync_file_range(Descriptor(file), static_cast<off_t>(offset), static_cast<off_t>(bytes),
                  SYNC_FILE_RANGE_WRITE);
#endif
}

bool CanMap(Handle file, std::uint64_t bytes) {
  void* const start = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, Descriptor(file), 0);
  return start != MAP_FAILED && munmap(start, bytes) == 0;
}

std::byte* MapToWrite(Handle file, std::uint64_t bytes) {
#ifdef __APPLE__
  if (ftruncate(Descriptor(file), static_cast<off_t>(bytes)) != 0) return nullptr;
#else
  errno = posix_fallocate(Descriptor(file), 0, static_cast<off_t>(bytes));
  if (errno != 0) return nullptr;
#endif
  void* const start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, Descriptor(file), 0);
  return start == MAP_FAILED ? nullptr : static_cast<std::byte*>(start);
}

void Unmap(std::span<std::byte> mapped) { munmap(mapped.data(), mapped.size()); }

void LetGo(std::span<std::byte> mapped) { madvise(mapped.data(), mapped.size(), MADV_DONTNEED); }

std::optional<std::uint64_t> HeldBytesOfFiles() {
  std::uint64_t pages = 0;
  // The third number is that of the pages which files hold.
  if (!(std::ifstream("/proc/self/statm") >> pages >> pages >> pages)) return std::nullopt;
  return pages * static_cast<std::uint64_t>(sysconf(_SC_PAGE_SIZE));
}

bool Rename(const fs::path& from, const fs::path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

bool Remove(const fs::path& path) { return unlink(path.c_str()) == 0; }

bool MakePrivateFolder(const fs::path& path) { return mkdir(path.c_str(), S_IRWXU) == 0; }

bool MayWrite(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

bool IsDevice(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

std::optional<Handle> OwnStream(std::span<const fs::path> links) {
  std::error_code ignored;
  for (const fs::path& link : links) {
    int descriptor = 0;
    if (absl::SimpleAtoi(link.filename().string(), &descriptor) &&
        fs::equivalent(link.parent_path(), "/dev/fd", ignored)) {
      return descriptor;
    }
  }
  struct stat named {};
  if (stat(links.front().c_str(), &named) != 0) return std::nullopt;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat open {};
    if (fstat(descriptor, &open) == 0 && open.st_dev == named.st_dev && open.st_ino == named.st_ino)
      return descriptor;
  }
  return std::nullopt;
}

}  // namespace miner::native
