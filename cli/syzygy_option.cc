#include "cli/syzygy_option.h"

#include <cstdlib>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "solver/syzygy/files.h"

namespace miner {
namespace {

std::vector<std::filesystem::path> FoldersIn(const std::string& list) {
  std::error_code ignored;
  if (std::filesystem::is_directory(list, ignored)) return {list};
  const std::vector<std::string> names = absl::StrSplit(list, ':', absl::SkipEmpty());
  return {names.begin(), names.end()};
}

}  // namespace

void SyzygyOption::Declare(Options& options) {
  options.Text("--syzygy", "DIR", folders_,
               "Read Syzygy files where that is cheaper than solving; a colon separates folders "
               "(default: $SYZYGY_PATH)");
}

absl::StatusOr<TablebaseOptions> SyzygyOption::TablebaseOptionsOf(Context& context) const {
  TablebaseOptions options = context.tablebase_options();
  const char* const variable = std::getenv("SYZYGY_PATH");
  const auto folders = FoldersIn(folders_.value_or(variable == nullptr ? "" : variable));
  if (folders.empty()) return options;
  if (options.rules != Rules::kCodex) {
    context.progress().Warn(
        absl::StrCat("Syzygy files are not used under --rules ", RulesName(options.rules)));
    return options;
  }
  auto files = SyzygyFiles::Open(folders, options.data_dir, options.progress);
  if (!files.ok()) {
    return absl::Status(
        files.status().code(),
        absl::StrCat(folders_ ? "--syzygy: " : "SYZYGY_PATH: ", files.status().message()));
  }
  options.syzygy = *std::move(files);
  return options;
}

}  // namespace miner
