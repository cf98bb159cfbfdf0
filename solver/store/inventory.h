// What a store holds, under all rules, and the removal of what is no longer wanted.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "solver/store/pack.h"

namespace miner {

// An empty part selects everything. A material stands for its colour reversal too.
struct TableSelection {
  std::vector<Material> materials;
  std::optional<Rules> rules;
  std::optional<Metric> metric;

  [[nodiscard]] bool Includes(const TableKind& kind) const;
};

struct TableFile {
  std::filesystem::path path;
  TableKind kind;
  std::uint64_t bytes = 0;
  std::vector<PackedSlice> slices = {};
  absl::Status fault = {};  // If its index cannot be read.
};

struct StoredTable {
  TableKind kind;
  std::vector<TableFile> files;

  [[nodiscard]] std::uint64_t Bytes() const;
  // Each once, in order.
  [[nodiscard]] std::vector<Slice> Slices() const;
};

// By rules, then by the number of men. Reads the index of each file and changes nothing.
absl::StatusOr<std::vector<StoredTable>> ListTables(const std::filesystem::path& data_dir,
                                                    const TableSelection& selection);

struct Pruned {
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
};

enum class Pruning : std::uint8_t {
  kUseless,  // Damaged files, those whose slices other files hold, and a killed run's leftovers.
  kAll,
};

absl::StatusOr<Pruned> PruneTables(const std::filesystem::path& data_dir,
                                   const TableSelection& selection, Pruning pruning);

}  // namespace miner
