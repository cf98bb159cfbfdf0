#include "platform/files/links.h"

#include <map>
#include <mutex>

#include "platform/windows/win32.h"

namespace miner {
namespace {

std::mutex links_mutex;
std::map<std::filesystem::path, std::filesystem::path> linked_files;

}  // namespace

void MakeLink(const std::filesystem::path& file, const std::filesystem::path& link) {
  const std::lock_guard lock(links_mutex);
  linked_files[link] = file;
}

void RemoveLink(const std::filesystem::path& link) {
  const std::lock_guard lock(links_mutex);
  linked_files.erase(link);
}

// Fathom is compiled to call this in place of CreateFileA.
extern "C" HANDLE WINAPI CreateFileThroughLinks(const char* link, DWORD access, DWORD sharing,
                                                SECURITY_ATTRIBUTES* security, DWORD making,
                                                DWORD flags, HANDLE model) {
  const std::lock_guard lock(links_mutex);
  const auto found = linked_files.find(link);
  if (found == linked_files.end()) return INVALID_HANDLE_VALUE;
  return CreateFileW(found->second.c_str(), access, sharing, security, making, flags, model);
}

}  // namespace miner
