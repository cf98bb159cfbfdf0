#include "platform/files/paths.h"

#include <vector>

#include "platform/files/file.h"
#include "platform/files/native_files.h"
#include "platform/files/windows/held_files.h"
#include "platform/windows/win32.h"

namespace miner {

namespace fs = std::filesystem;

fs::path AbsolutePath(const fs::path& path) {
  std::wstring whole(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
  const DWORD size =
      GetFullPathNameW(path.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr);
  return size == 0 || size >= whole.size() ? path : fs::path(whole.substr(0, size));
}

std::optional<fs::path> CanonicalPath(const fs::path& path) {
  if (GetFileAttributesW(path.c_str()) == INVALID_FILE_ATTRIBUTES) return std::nullopt;
  return AbsolutePath(path);
}

std::optional<std::uint64_t> AvailableBytesIn(const fs::path& folder) {
  ULARGE_INTEGER bytes{};
  // The name of a share must end in a backslash.
  if (!GetDiskFreeSpaceExW((folder / "").c_str(), &bytes, nullptr, nullptr)) return std::nullopt;
  return bytes.QuadPart;
}

void RemoveTree(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return;
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
    native::Remove(path);
    return;
  }
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
    for (const fs::path& entry : ListFolder(path).value_or(std::vector<fs::path>()))
      RemoveTree(entry);
  }
  // A removed file stays in its folder until the last program closes it.
  native::OnceLetGo([&] { return RemoveDirectoryW(path.c_str()); },
                    [](DWORD error) { return error == ERROR_DIR_NOT_EMPTY; });
}

}  // namespace miner
