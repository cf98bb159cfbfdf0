#include "platform/memory/machine.h"

#include "platform/windows/win32.h"

namespace miner {

const char kPathListSeparator = ';';
const char* const kTemporaryFolderVariable = "TMP";

std::string Environment(const char* name) {
  const std::string_view letters = name;
  std::wstring value(32'768, L'\0');
  value.resize(GetEnvironmentVariableW(std::wstring(letters.begin(), letters.end()).c_str(),
                                       value.data(), static_cast<DWORD>(value.size())));
  return native::Utf8Of(value).value_or("");
}

std::string MachineName() { return Environment("COMPUTERNAME"); }

std::filesystem::path ThisProgram() {
  std::wstring path(32'768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

std::uint64_t MachineMemoryBytes() {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  GlobalMemoryStatusEx(&memory);
  return memory.ullTotalPhys;
}

std::optional<std::filesystem::path> UserDataFolder() {
  const std::string folder = Environment("LOCALAPPDATA");
  if (folder.empty()) return std::nullopt;
  return folder;
}

}  // namespace miner
