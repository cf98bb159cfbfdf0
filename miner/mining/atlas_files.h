// The atlas is the list of all zugzwangs of up to so many men. Its files, one for a material and
// its colour reversal, let the work be stopped, shared out and resumed. docs/formats.md describes
// them.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/notation/zugzwang_file.h"
#include "solver/values/value.h"
#include "solver/work/progress.h"

namespace miner {

// A material is named as tables are. `depths` is kResult for a list without them.
class AtlasFiles {
 public:
  AtlasFiles(std::filesystem::path data_dir, Rules rules)
      : data_dir_(std::move(data_dir)), rules_(rules) {}

  // A damaged file counts as none.
  [[nodiscard]] bool Has(const Material& material, Metric depths) const;
  [[nodiscard]] absl::StatusOr<std::vector<Zugzwang>> Load(const Material& material,
                                                           Metric depths) const;
  absl::Status Save(const Material& material, Metric depths,
                    std::span<const Zugzwang> zugzwangs) const;

  // Before a table is solved for the atlas alone: notes that it may be dropped, unless the store
  // has some of it already.
  absl::Status Borrow(const Material& material, Metric metric) const;
  [[nodiscard]] bool HasBorrowed(const Material& material) const;
  absl::Status DropBorrowed(const Material& material, Progress* progress) const;

 private:
  [[nodiscard]] std::filesystem::path PathOf(const Material& material, Metric metric,
                                             const char* ending) const;
  [[nodiscard]] std::string Heading(const Material& material, Metric depths) const;
  [[nodiscard]] absl::StatusOr<std::string> ReadRows(const Material& material, Metric depths) const;

  std::filesystem::path data_dir_;
  Rules rules_;
};

}  // namespace miner
