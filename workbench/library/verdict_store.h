// verdicts.sqlite. Any verdict can be made again, so a damaged file is begun anew, and one that
// cannot be used costs a warning: the verdicts then last as long as this object.
#pragma once

#include <filesystem>
#include <optional>

#include "platform/sqlite/database.h"
#include "workbench/job.h"
#include "workbench/library/kept_verdict.h"

namespace miner {

// Any other owner is a tourney's id.
inline constexpr std::int64_t kOwnerOfBoard = 0;

// For one thread at a time.
class VerdictStore {
 public:
  VerdictStore(const std::filesystem::path& data_dir, Job& job)
      : path_(data_dir / "verdicts.sqlite"), job_(job) {}

  // Makes no file.
  absl::StatusOr<std::optional<KeptVerdict>> Find(std::int64_t owner, const std::string& subject);
  // In the place of any before it.
  absl::Status Keep(std::int64_t owner, const std::string& subject, const VerdictGrounds& grounds,
                    const std::string& text);
  absl::Status Forget(std::int64_t owner);

 private:
  [[nodiscard]] bool HasNone() const;
  absl::Status Use(absl::FunctionRef<absl::Status(Database&)> work);
  absl::Status UseOnce(absl::FunctionRef<absl::Status(Database&)> work);

  std::filesystem::path path_;  // Empty once the file has been given up.
  Job& job_;
  std::optional<Database> database_;
};

}  // namespace miner
