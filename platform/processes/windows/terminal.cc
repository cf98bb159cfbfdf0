#include "platform/processes/terminal.h"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "platform/processes/windows/console.h"
#include "platform/windows/win32.h"

// After windows.h, which it needs.
#include <shellapi.h>

namespace miner {
namespace {

UINT former_code_page = 0;

HANDLE HandleOf(StandardStream stream) {
  return GetStdHandle(stream == StandardStream::kOutput ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

}  // namespace

void native::RestoreConsole() {
  if (former_code_page != 0) SetConsoleOutputCP(former_code_page);
}

void PrepareTerminal() {
  for (std::FILE* stream : {stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
    // Unbuffered, a letter would reach the console a byte at a time.
    std::setvbuf(stream, nullptr, _IOFBF, 1 << 20);
  }
  former_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit(native::RestoreConsole);
}

// Those that main is given have lost the letters that the system's code page lacks.
std::vector<std::string> CommandLineWords(int count, char** /*words*/) {
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int word = 1; word < count; ++word)
    words.push_back(native::Utf8Of(wide[word]).value_or("?"));
  LocalFree(wide);
  return words;
}

bool HasOwnWindow() {
  std::array<DWORD, 2> sharers{};
  DWORD mode = 0;
  return GetConsoleProcessList(sharers.data(), sharers.size()) == 1 && GetConsoleWindow() &&
         GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

bool IsCapableTerminal(StandardStream stream) {
  DWORD mode = 0;
  return GetConsoleMode(HandleOf(stream), &mode) &&
         SetConsoleMode(HandleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace miner
