#include "workbench/cluster/shell.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "platform/files/file.h"
#include "platform/processes/child_process.h"
#include "platform/status.h"

namespace miner {

std::string ShellWords(std::span<const std::string> words) {
  return absl::StrJoin(words, " ",
                       [](std::string* out, const std::string& word) { *out += ShellWord(word); });
}

absl::StatusOr<std::vector<std::string>> RunInShell(const std::string& command,
                                                    const Progress* progress) {
  const auto shell = ChildProcess::Start("/bin/sh");
  if (!shell.ok()) return absl::UnavailableError("Slurm needs /bin/sh, and there is none");
  const std::string end = UniqueName();
  MINER_RETURN_IF_ERROR((*shell)->WriteLine(
      absl::StrCat("(", command, ") </dev/null; printf '\\n", end, "%d\\n' $?")));
  std::vector<std::string> lines;
  while (true) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(progress));
    MINER_ASSIGN_OR_RETURN(const auto line, (*shell)->ReadLine(std::chrono::milliseconds(100)));
    if (!line || line->empty()) continue;
    if (*line == end + "0") return lines;
    if (*line == end + "127") lines.emplace_back("Slurm's commands are not on the search path");
    if (line->starts_with(end)) return absl::UnavailableError(absl::StrJoin(lines, "\n"));
    lines.push_back(*line);
  }
}

}  // namespace miner
