#include "platform/processes/browser.h"

#include "platform/files/paths.h"
#include "platform/windows/win32.h"

// After windows.h, which they need.
#include <objbase.h>
#include <shellapi.h>

namespace miner {

absl::Status OpenInBrowser(const std::filesystem::path& page) {
  const std::filesystem::path file = AbsolutePath(page);
  CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
  SHELLEXECUTEINFOW request{};
  request.cbSize = sizeof request;
  request.fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI;
  request.lpFile = file.c_str();
  request.nShow = SW_SHOWNORMAL;
  if (ShellExecuteExW(&request)) return absl::OkStatus();
  return absl::UnavailableError("Windows has no program for web pages");
}

}  // namespace miner
