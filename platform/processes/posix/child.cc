#include <poll.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cerrno>
#include <csignal>
#include <utility>

#include "absl/strings/str_cat.h"
#include "platform/memory/machine.h"
#include "platform/processes/native_process.h"
#include "platform/processes/posix/pipe.h"

namespace miner::native {
namespace {

// Unlike posix_spawn it can tie the child's life to ours, and unlike fork it copies no tables.
// NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
[[gnu::noinline]] pid_t Spawn(const char* program, int input, int output, volatile int* error) {
  const pid_t id = vfork();
  if (id != 0) return id;
  setpgid(0, 0);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  execl(program, program, nullptr);
  *error = errno;
  _exit(127);
}
// NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)

class PosixChild final : public Child {
 public:
  ~PosixChild() override { KillAndWait(); }

  // Gives an errno, or 0.
  int Start(const std::filesystem::path& program) {
    if (input_.reading < 0 || output_.reading < 0) return errno;
    fcntl(input_.writing, F_SETFL, O_NONBLOCK);
    volatile int error = 0;
    const pid_t id = Spawn(program.c_str(), input_.reading, output_.writing, &error);
    if (id < 0) return errno;
    id_ = id;
    close(std::exchange(output_.writing, -1));
    return error;
  }

  bool Write(std::string_view bytes) override {
    return std::cmp_equal(write(input_.writing, bytes.data(), bytes.size()), bytes.size());
  }

  std::optional<std::size_t> Read(std::span<char> bytes,
                                  std::chrono::milliseconds patience) override {
    pollfd awaited{.fd = output_.reading, .events = POLLIN, .revents = 0};
    if (poll(&awaited, 1, static_cast<int>(patience.count())) <= 0) return std::nullopt;
    const ssize_t count = read(output_.reading, bytes.data(), bytes.size());
    return count < 0 ? 0 : static_cast<std::size_t>(count);
  }

  std::string KillAndWait() override {
    if (id_ != 0) {
      kill(-id_, SIGKILL);
      kill(id_, SIGKILL);  // It may have left its group.
      while (waitpid(id_, &ending_, 0) < 0 && errno == EINTR) {
      }
      id_ = 0;
    }
    return WIFEXITED(ending_) ? absl::StrCat("ended with exit code ", WEXITSTATUS(ending_))
                              : absl::StrCat("crashed with signal ", WTERMSIG(ending_));
  }

 private:
  pid_t id_ = 0;  // Of the process and of its group; 0 once it has been waited for.
  int ending_ = 0;
  Pipe input_;  // Its reading end stays open here too, so that no write raises SIGPIPE.
  Pipe output_;
};

}  // namespace

std::unique_ptr<Child> StartChild(const std::filesystem::path& program) {
  auto child = std::make_unique<PosixChild>();
  const int error = child->Start(program);
  if (error == 0) return child;
  child.reset();
  errno = error;
  return nullptr;
}

std::vector<std::filesystem::path> PlacesOfProgram(const std::filesystem::path& name) {
  if (name.has_parent_path()) return {name};
  std::vector<std::filesystem::path> places;
  for (const std::filesystem::path& folder : SplitPathList(Environment("PATH") + ":/usr/games"))
    places.push_back(folder / name);
  return places;
}

}  // namespace miner::native
