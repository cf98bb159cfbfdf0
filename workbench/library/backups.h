// The library's rolling backup. The newest file gets each change as it is made. The first change of
// a day begins another, so the older ones hold the library as it was on the last days of work.
#pragma once

#include <filesystem>
#include <vector>

#include "workbench/library/library_file.h"

namespace miner {

class LibraryBackups {
 public:
  static constexpr std::size_t kKept = 5;

  explicit LibraryBackups(const std::filesystem::path& data_dir)
      : folder_(data_dir / "library-backups") {}

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::vector<std::filesystem::path> NewestFirst() const;

  enum class Age : std::uint8_t { kAny, kOfToday };

  // Gives the newest backup, after beginning one if that is too old or lacks the library's rows.
  // kDataLoss is always the library's.
  absl::StatusOr<LibraryFile> Matching(LibraryFile& library, Age age,
                                       const Patience& patience) const;

 private:
  absl::StatusOr<LibraryFile> Begin(LibraryFile& library, const std::string& ending,
                                    const Patience& patience) const;

  std::filesystem::path folder_;
};

}  // namespace miner
