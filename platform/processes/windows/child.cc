#include <array>
#include <cerrno>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "platform/files/file.h"
#include "platform/files/paths.h"
#include "platform/memory/machine.h"
#include "platform/processes/native_process.h"
#include "platform/windows/win32.h"

namespace miner::native {

namespace fs = std::filesystem;

namespace {

constexpr DWORD kPipeBytes = 65'536;

class WindowsChild final : public Child {
 public:
  ~WindowsChild() override { KillAndWait(); }

  bool Start(const fs::path& program) {
    // The job dies with its last handle, however this process ends.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    return SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits,
                                   sizeof limits) &&
           MakeInput() && MakeOutput() && Launch(program);
  }

  bool Write(std::string_view bytes) override {
    DWORD count = 0;
    return WriteFile(input_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count,
                     nullptr) &&
           count == bytes.size();
  }

  std::optional<std::size_t> Read(std::span<char> bytes,
                                  std::chrono::milliseconds patience) override {
    OVERLAPPED reading{};
    reading.hEvent = arrival_.get();
    bool has_ended = false;
    if (!ReadFile(output_.get(), bytes.data(), static_cast<DWORD>(bytes.size()), nullptr,
                  &reading)) {
      if (GetLastError() != ERROR_IO_PENDING) return 0;
      // Its end may not close the pipe: the reporter of a crash inherits it.
      const std::array<HANDLE, 2> events = {arrival_.get(), process_.get()};
      const DWORD first =
          WaitForMultipleObjects(2, events.data(), FALSE, static_cast<DWORD>(patience.count()));
      has_ended = first == WAIT_OBJECT_0 + 1;
      if (first != WAIT_OBJECT_0) CancelIoEx(output_.get(), &reading);
    }
    DWORD count = 0;
    const bool is_open = GetOverlappedResult(output_.get(), &reading, &count, TRUE) ||
                         GetLastError() == ERROR_OPERATION_ABORTED;
    if (is_open && !has_ended && count == 0) return std::nullopt;
    return count;
  }

  std::string KillAndWait() override {
    DWORD code = 0;
    if (process_) {
      TerminateJobObject(job_.get(), 1);
      WaitForSingleObject(process_.get(), INFINITE);
      GetExitCodeProcess(process_.get(), &code);
    }
    constexpr DWORD kFirstException = 0xC000'0000;
    return code < kFirstException ? absl::StrCat("ended with exit code ", code)
                                  : absl::StrCat("crashed with exception ", absl::Hex(code));
  }

 private:
  bool MakeInput() {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (!CreatePipe(&reading, &writing, nullptr, kPipeBytes)) return false;
    its_input_.reset(reading);
    input_.reset(writing);
    DWORD mode = PIPE_NOWAIT;
    return SetNamedPipeHandleState(writing, &mode, nullptr, nullptr);
  }

  // Only a pipe with a name can be read with a time limit.
  bool MakeOutput() {
    const fs::path name = R"(\\.\pipe\miner-)" + UniqueName();
    output_.reset(CreateNamedPipeW(
        name.c_str(), PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr));
    if (output_.get() == INVALID_HANDLE_VALUE) return false;
    its_output_.reset(CreateFileW(name.c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, nullptr,
                                  OPEN_EXISTING, 0, nullptr));
    return its_output_.get() != INVALID_HANDLE_VALUE;
  }

  bool Launch(const fs::path& program) {
    // It inherits these alone: with the pipe of a child that another thread starts, it would keep
    // that one's end from being seen.
    std::array<HANDLE, 2> inherited = {its_input_.get(), its_output_.get()};
    for (HANDLE end : inherited)
      SetHandleInformation(end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> room(size);
    STARTUPINFOEXW start{};
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
    if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) return false;
    const absl::Cleanup freeing = [&] { DeleteProcThreadAttributeList(start.lpAttributeList); };
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = its_input_.get();
    start.StartupInfo.hStdOutput = start.StartupInfo.hStdError = its_output_.get();

    // With a console of its own, which has no window, it hears no Ctrl-C.
    constexpr DWORD kFlags = CREATE_NO_WINDOW | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT;
    const fs::path file = AbsolutePath(program);
    std::wstring command = L'"' + file.native() + L'"';
    PROCESS_INFORMATION made{};
    if (!UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                   inherited.data(), sizeof inherited, nullptr, nullptr) ||
        !CreateProcessW(file.c_str(), command.data(), nullptr, nullptr, TRUE, kFlags, nullptr,
                        nullptr, &start.StartupInfo, &made)) {
      return false;
    }
    process_.reset(made.hProcess);
    const OwnedHandle thread(made.hThread);
    its_output_.reset();
    if (AssignProcessToJobObject(job_.get(), made.hProcess)) return ResumeThread(made.hThread) == 1;
    TerminateProcess(made.hProcess, 1);
    return false;
  }

  OwnedHandle job_{CreateJobObjectW(nullptr, nullptr)};
  OwnedHandle arrival_{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  OwnedHandle process_;
  OwnedHandle input_;
  OwnedHandle
      its_input_;  // Stays open, so that a death is found by reading, which tells its cause.
  OwnedHandle output_;
  OwnedHandle its_output_;
};

}  // namespace

std::unique_ptr<Child> StartChild(const fs::path& program) {
  auto child = std::make_unique<WindowsChild>();
  if (child->Start(program)) return child;
  const int error = LastErrorNumber();
  child.reset();
  errno = error;
  return nullptr;
}

std::vector<fs::path> PlacesOfProgram(const fs::path& name) {
  const fs::path file =
      absl::EndsWithIgnoreCase(name.string(), ".exe") ? name : fs::path(name.native() + L".exe");
  if (name.has_parent_path()) return {file, name};
  const fs::path beside = ThisProgram().parent_path();
  std::vector<fs::path> places = {beside / file};
  // An engine is downloaded under a name like stockfish-windows-x86-64-avx2.exe.
  for (const fs::path& other : ListFolder(beside).value_or(std::vector<fs::path>())) {
    const std::string other_name = other.filename().string();
    if (absl::StartsWithIgnoreCase(other_name, name.string()) &&
        absl::EndsWithIgnoreCase(other_name, ".exe")) {
      places.push_back(other);
    }
  }
  for (const fs::path& folder : SplitPathList(Environment("PATH"))) places.push_back(folder / file);
  return places;
}

}  // namespace miner::native
