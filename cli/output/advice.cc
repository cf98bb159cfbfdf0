#include "cli/output/advice.h"

#include <algorithm>
#include <cerrno>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "platform/files/file.h"
#include "reports/text/numbers.h"
#include "solver/planning/solving_budget.h"

namespace miner {
namespace {

bool Offers(std::span<const Option> options, std::string_view name) {
  return std::any_of(options.begin(), options.end(),
                     [name](const Option& option) { return option.name == name; });
}

std::string MemoryOption(std::uint64_t bytes) {
  return absl::StrCat("--memory ", ((bytes - 1) >> 20) + 1, "M");
}

std::string OverBudgetText(const absl::Status& error, const Refusal& refusal,
                           std::span<const Option> options) {
  if (refusal.allowed >= kMostTilesUnasked && Offers(options, "--no-limit")) {
    if (refusal.seconds == 0)
      return absl::StrCat(error.message(), "; --no-limit solves it all the same");
    return absl::StrCat("the tables for this position would take about ",
                        DurationText(refusal.seconds), " and ", BytesText(refusal.disk_bytes),
                        " of disk; --no-limit solves them all the same");
  }
  if (refusal.needed > 0 && Offers(options, "--budget")) {
    return absl::StrCat(error.message(), "; --budget ", refusal.needed, " allows it");
  }
  return absl::StrCat(error.message(),
                      "; miner solve builds tables ahead of time, without a limit");
}

// A family that is too large says in whole sentences which constraints would help.
std::string LargeFamilyText(const absl::Status& error, const Refusal& refusal) {
  if (refusal.cause != Refusal::Cause::kTooLittleMemory || refusal.needed == 0)
    return std::string(error.message());
  return absl::StrCat(error.message(), " Its tables need ", MemoryOption(refusal.needed),
                      " or more.");
}

bool IsKeptOutOf(const std::filesystem::path& folder, const absl::Status& error) {
  const int number = ErrorNumberOf(error);
  return (number == EROFS || number == EACCES || number == EPERM) &&
         absl::StrContains(error.message(), " " + (folder / "").string());
}

}  // namespace

std::string WithAdvice(const absl::Status& error, std::span<const Option> options,
                       const std::filesystem::path& data_dir) {
  if (IsKeptOutOf(data_dir, error))
    return absl::StrCat(error.message(), "; choose another --data-dir");
  const std::optional<Refusal> refusal = RefusalOf(error);
  if (!refusal) return std::string(error.message());
  if (absl::EndsWith(error.message(), ".")) return LargeFamilyText(error, *refusal);
  switch (refusal->cause) {
    case Refusal::Cause::kBeyondSolver:
      return absl::StrCat(
          error.message(),
          "; no option lifts this limit, so try fewer men, or pawns that block each other");
    case Refusal::Cause::kOverBudget:
      return OverBudgetText(error, *refusal, options);
    case Refusal::Cause::kTooLittleMemory:
      if (refusal->needed == 0) return absl::StrCat(error.message(), "; give a larger --memory");
      return absl::StrCat(error.message(), "; give ", MemoryOption(refusal->needed), " or more");
    case Refusal::Cause::kDiskFull:
      break;
  }
  if (ErrorNumberOf(error) == EFBIG)
    return absl::StrCat(error.message(), "; raise it with ulimit -f");
  return absl::StrCat(
      error.message(),
      "; free some space, as with miner tables prune, or choose another --data-dir");
}

}  // namespace miner
