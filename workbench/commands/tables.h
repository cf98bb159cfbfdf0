// The table store: solving ahead of time, and listing, pruning and verifying what it holds.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "miner/family/family.h"
#include "solver/bounds/bound_inventory.h"
#include "solver/store/inventory.h"
#include "solver/store/store_limit.h"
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

// Of the whole store.
struct StoreState {
  absl::StatusOr<std::uint64_t> limit = kDefaultStoreLimit;
  StoreSize size = {};
  std::uint64_t dropped = 0;  // Bytes, just now.
};

// Sets the data folder's own limit, and brings the store within it. Without `bytes` it only looks.
struct LimitStoreRequest {
  std::optional<std::uint64_t> bytes = std::nullopt;
};

struct TableList {
  std::filesystem::path data_dir;
  std::vector<StoredTable> tables;
  std::vector<StoredBounds> bounds = {};
  StoreState store = {};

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
