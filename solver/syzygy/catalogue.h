// The Syzygy files that some folders hold, known by their names and sizes alone.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/board/material.h"
#include "solver/syzygy/checksum_list.h"

namespace miner {

inline constexpr int kMostSyzygyMen = 7;
// Debian's Fathom misreads the wide depth maps that only DTZ files of seven men have.
inline constexpr int kMostSyzygyDtzMen = 6;

struct SyzygyTable {
  enum class Kind : std::uint8_t { kResults, kDtz };

  Material material;  // As the file is named: see Of.
  Kind kind = Kind::kResults;

  // The table that holds this material, whichever side has which men.
  [[nodiscard]] static SyzygyTable Of(const Material& material, Kind kind = Kind::kResults) {
    return {material.BlackComesFirst() ? material.ColorsSwapped() : material, kind};
  }

  [[nodiscard]] std::string FileName() const {
    return material.Name() + (kind == Kind::kResults ? ".rtbw" : ".rtbz");
  }

  auto operator<=>(const SyzygyTable&) const = default;
};

// Every table that can be used, by file name.
[[nodiscard]] const std::map<std::string, SyzygyTable>& AllSyzygyTables();

struct SyzygyFile {
  SyzygyTable table;
  std::filesystem::path path;
  std::optional<ListedSum> listed = std::nullopt;  // From a list in the file's own folder.

  // "the Syzygy file … is damaged: " and the cause, with what to do.
  [[nodiscard]] absl::Status Damaged(const std::string& cause) const;
  [[nodiscard]] absl::Status CheckSize(std::uint64_t bytes) const;
};

using SyzygyCatalogue = std::map<SyzygyTable, SyzygyFile>;

// Looks in each folder and in the folders directly within it; the first file of a name counts. A
// folder without tables is an error, and so is a file of an impossible size.
absl::StatusOr<SyzygyCatalogue> ListSyzygyFiles(std::span<const std::filesystem::path> folders);

// Those of the same folders in which tables lie, in the same order.
[[nodiscard]] std::vector<std::filesystem::path> FoldersWithSyzygyFiles(
    std::span<const std::filesystem::path> folders);

}  // namespace miner
