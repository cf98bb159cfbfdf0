#include <cstdlib>

#include "platform/processes/native_process.h"
#include "platform/processes/windows/console.h"
#include "platform/windows/win32.h"

namespace miner::native {
namespace {

HANDLE InterruptEvent() {
  static HANDLE event = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  return event;
}

// It runs on a thread of its own. When the window is closed, the process ends as soon as it
// returns.
BOOL WINAPI NoteInterrupt(DWORD /*kind*/) {
  SetEvent(InterruptEvent());
  Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void CatchInterrupts() { SetConsoleCtrlHandler(NoteInterrupt, TRUE); }

void AwaitInterrupt() { WaitForSingleObject(InterruptEvent(), INFINITE); }

bool WasInterrupted() { return WaitForSingleObject(InterruptEvent(), 0) == WAIT_OBJECT_0; }

void DieOfInterrupt() {
  RestoreConsole();
  TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
  std::abort();
}

// Windows has no such limit.
void SurviveFileSizeLimit() {}

}  // namespace miner::native
