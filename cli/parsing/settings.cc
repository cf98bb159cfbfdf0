#include "cli/parsing/settings.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "chess/notation/spelling.h"
#include "platform/memory/machine.h"
#include "solver/store/store_limit.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

absl::StatusOr<std::filesystem::path> ParseDataDir(const std::string& text) {
  if (text.empty()) return absl::InvalidArgumentError("the folder's name is empty");
  std::error_code ignored;
  if (std::filesystem::exists(text, ignored) && !std::filesystem::is_directory(text, ignored)) {
    return absl::InvalidArgumentError(absl::StrCat(text, " is not a folder"));
  }
  return std::filesystem::path(text);
}

}  // namespace

void DeclareSettings(Options& options, Settings& settings, bool takes_rules) {
  if (takes_rules) DeclareRules(options, settings.rules);
  constexpr int kMostThreads = 1024;
  options.Flag("json", settings.json, "Print JSON instead of text");
  options.Number("threads", settings.threads, "Threads to use (default: all cores)", 1,
                 kMostThreads);
  options.Parsed("memory", "SIZE", settings.memory_bytes, ParseByteSize,
                 "Memory for tables, such as 512M or 4G (default: half of the machine's)");
  options.Parsed(
      "store_limit", "SIZE", settings.store_limit, ParseStoreLimit,
      "Disk for tables, such as 50G, or none (default: 10G, or as miner tables limit has set it)");
  options.Parsed("data_dir", "DIR", settings.data_dir, ParseDataDir,
                 "Where all is kept (default: $MINER_DATA_DIR, else ~/.local/share/miner, on "
                 "Windows %LOCALAPPDATA%\\miner)");
}

absl::StatusOr<std::uint64_t> ParseByteSize(const std::string& text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string unit = absl::AsciiStrToUpper(absl::StripAsciiWhitespace(text.substr(digits)));
  double number = 0;
  int shift = 0;
  if (absl::SimpleAtod(text.substr(0, digits), &number)) {
    for (const std::string letter : {"K", "M", "G", "T"}) {
      shift += 10;
      if (unit != letter && unit != letter + "B" && unit != letter + "IB") continue;
      const double bytes = std::ldexp(number, shift);
      if (bytes >= 1 && bytes < std::ldexp(1, 62)) return static_cast<std::uint64_t>(bytes);
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(text), " is not a size with a unit, such as 512M or 4G"));
}

absl::StatusOr<std::uint64_t> ParseStoreLimit(const std::string& text) {
  if (text == "none") return kNoStoreLimit;
  return ParseByteSize(text);
}

absl::StatusOr<std::filesystem::path> DefaultDataDir() {
  if (const std::string own = Environment("MINER_DATA_DIR"); !own.empty()) return ParseDataDir(own);
  if (const std::optional<std::filesystem::path> all = UserDataFolder()) return *all / "miner";
  return absl::InvalidArgumentError("there is no home folder: give --data-dir");
}

}  // namespace miner
