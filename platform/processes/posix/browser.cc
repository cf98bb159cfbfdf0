#include "platform/processes/browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <string>
#include <system_error>
#include <thread>

// NOLINTNEXTLINE(readability-redundant-declaration): no header of macOS has it.
extern char** environ;

namespace miner {

absl::Status OpenInBrowser(const std::filesystem::path& page) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  std::string file = std::filesystem::absolute(page);
  const std::array<char*, 3> words = {opener.data(), file.data(), nullptr};
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t own_group;
  posix_spawnattr_init(&own_group);
  posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);
  pid_t id = 0;
  const int error = posix_spawnp(&id, words[0], &streams, &own_group, words.data(), environ);
  posix_spawnattr_destroy(&own_group);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) {
    return absl::UnavailableError(opener + ": " + std::generic_category().message(error));
  }
  std::thread([id] { waitpid(id, nullptr, 0); }).detach();
  return absl::OkStatus();
}

}  // namespace miner
