// What a store holds, under all rules, and the removal of what is no longer wanted.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "solver/store/pack.h"
#include "solver/work/progress.h"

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
                                                    const TableSelection& selection,
                                                    const Progress* progress = nullptr);

// Reads all of the file. Damage gives kDataLoss.
absl::Status CheckTableFile(const TableFile& file, const Progress* progress);

// The same for some slices of one material, whatever file they lie in.
absl::Status CheckEveryBlock(
    std::size_t slices, const Material& material, const Progress* progress,
    absl::FunctionRef<absl::Status(std::size_t slice, std::size_t block)> read);

struct Pruned {
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;

  void Add(std::uint64_t file_bytes) { *this = {files + 1, bytes + file_bytes}; }
};

enum class Pruning : std::uint8_t {
  // Damaged files, those whose slices sound files hold, and a killed run's leftovers. Every file is
  // read to tell.
  kUseless,
  kAll,
};

absl::StatusOr<Pruned> PruneTables(const std::filesystem::path& data_dir,
                                   const TableSelection& selection, Pruning pruning,
                                   Progress* progress = nullptr);

}  // namespace miner
