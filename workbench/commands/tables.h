// The table store: solving ahead of time, and listing, pruning and verifying what it holds.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "miner/family/family.h"
#include "solver/bounds/bound_inventory.h"
#include "solver/store/inventory.h"
#include "solver/verify/verification.h"

namespace miner {

struct SolveRequest {
  Family family;
  Metric metric = Metric::kDtz;
  Rules rules = Rules::kCodex;
};

// Solves nothing.
struct EstimateSolvingRequest {
  SolveRequest solving;
};

struct SolveSummary {
  TableKind kind;
  Cost cost;                        // As it was before the work.
  std::uint64_t solved_slices = 0;  // Fewer than the cost says if another job or process helped.
  double seconds = 0;
};

struct ListTablesRequest {
  TableSelection selection = {};
};

struct TableList {
  std::filesystem::path data_dir;
  std::vector<StoredTable> tables;
  std::vector<StoredBounds> bounds = {};

  [[nodiscard]] std::uint64_t Bytes() const;  // Of the tables alone.
  [[nodiscard]] std::uint64_t BytesOfBounds() const;
  [[nodiscard]] std::vector<DamagedFile> UnreadableFiles() const;
};

struct PruneTablesRequest {
  TableSelection selection = {};
  bool all = false;  // Without this or a selection, only useless files go.
};

struct VerifyTablesRequest {
  TableSelection selection = {};
  std::optional<std::uint64_t> sample = std::nullopt;
  Checking checking = Checking::kByPosition;
};

}  // namespace miner
