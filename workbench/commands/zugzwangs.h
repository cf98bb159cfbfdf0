// Every reciprocal zugzwang of a family or of all small materials, found and kept in the corpus.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "miner/mining/atlas.h"
#include "workbench/job.h"
#include "workbench/page_games.h"

namespace miner {

// The list as yet without depths, and what they will take.
struct DepthsQuote {
  const ZugzwangList& list;
  Metric depths;
  double seconds;
  std::uint64_t disk_bytes;
};

struct ZugzwangsRequest {
  Family family = {};
  std::optional<int> up_to = std::nullopt;  // Every material of so many men, in its place.
  Rules rules = Rules::kCodex;
  Metric depths = Metric::kDtm;  // Or kDtc, or kResult for none.
  bool keep = true;              // Under the Codex only: the corpus holds what is true under it.
  std::size_t played_out = 0;    // How many get a game, for a page.
  Listener<DepthsQuote> quoted = nullptr;
  Listener<ZugzwangList> found = nullptr;  // Before they are kept or played out.

  bool ranks_by_solution = false;  // For a family: the best study with a thematic try comes first.

  std::optional<std::uint64_t> budget = std::nullopt;  // As a MiningRequest's.

  // If it goes material by material. One material does not if its tables are needed afterwards.
  [[nodiscard]] std::optional<AtlasScope> Atlas() const {
    if (up_to) return AtlasScope{*up_to};
    return ranks_by_solution || played_out > 0 || budget ? std::nullopt : AtlasScopeFor(family);
  }
  // The fifty-move rule has none.
  [[nodiscard]] Metric DepthsInForce() const {
    return rules == Rules::kFiftyMove ? Metric::kResult : depths;
  }
};

// Solves nothing.
struct EstimateZugzwangsRequest {
  ZugzwangsRequest search;
};

struct ZugzwangsEstimate {
  struct Part {
    double seconds;
    std::uint64_t memory_bytes;
    std::uint64_t peak_disk_bytes;
  };

  std::size_t materials = 1;
  std::size_t materials_left = 1;
  Part list = {};
  Metric metric = Metric::kResult;
  std::optional<Part> depths = std::nullopt;  // At most: as if every slice had a zugzwang.
  std::uint64_t memory_allowed = 0;
};

struct FoundZugzwangs {
  ZugzwangList list;
  std::optional<std::size_t> stored = std::nullopt;  // How many were new, if they were kept.
  absl::Status not_kept = {};                        // Why the corpus took none of them.
  PageGames games = {};
};

}  // namespace miner
