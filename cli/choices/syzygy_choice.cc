#include "cli/choices/syzygy_choice.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "platform/memory/machine.h"

namespace miner {
namespace {

std::vector<std::filesystem::path> FoldersIn(const std::string& list) {
  std::error_code ignored;
  if (std::filesystem::is_directory(list, ignored)) return {list};
  return SplitPathList(list);
}

}  // namespace

void SyzygyChoice::Declare(Options& options) {
  options.Text("syzygy", "DIR", folders_,
               "Read Syzygy files where that is cheaper than solving; a colon separates folders, "
               "on Windows a semicolon (default: $SYZYGY_PATH)");
}

SyzygyFolders SyzygyChoice::Get(Context& context) const {
  SyzygyFolders folders{FoldersIn(folders_.value_or(Environment("SYZYGY_PATH"))),
                        folders_ ? "--syzygy" : "SYZYGY_PATH"};
  if (!folders.paths.empty() && context.rules() != Rules::kCodex) {
    context.progress().Warn(
        absl::StrCat("Syzygy files are not used under --rules ", RulesName(context.rules())));
  }
  return folders;
}

}  // namespace miner
