// Says whether the newest move of a sketch may stand: by the tables where they reach, and beyond
// them by an engine's short search or else by a proof.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "heuristics/lines/solution_finder.h"
#include "heuristics/opinions/engine_pool.h"
#include "miner/composing/reach.h"
#include "miner/composing/sketch.h"
#include "solver/bounds/purpose.h"
#include "solver/proofs/proof_search.h"

namespace miner {

struct StepVerdict {
  bool holds = false;
  Basis basis = Basis::kTables;
  bool has_time_wasters = false;
  std::optional<Move> lone_fault = std::nullopt;  // The one cook or refutation, if it has just one.
};

// What the steps beyond the tables have come to, so that no search asks twice. For one thread.
class StepMemory {
 public:
  virtual ~StepMemory() = default;
  virtual absl::StatusOr<std::optional<std::int64_t>> Recall(std::uint64_t step) = 0;
  virtual absl::Status Keep(std::span<const std::pair<std::uint64_t, std::int64_t>> steps) = 0;
};

struct StepSources {
  Tablebase& tablebase;
  Reach* reach = nullptr;      // Null if the finale itself is beyond tables and proofs.
  int most_men_of_tables = 0;  // Larger tables are not even asked for.
  SearchLeaves leaves = {};
  EnginePool* engines = nullptr;
  StepMemory* memory = nullptr;
};

// No verdict depends on the number of threads.
class StepJudge {
 public:
  StepJudge(StepSources sources, Goal goal, Tolerance tolerance);

  // A sketch that has just been cured is judged from its start to its end.
  absl::StatusOr<std::vector<StepVerdict>> JudgeAll(std::span<const Sketch> sketches,
                                                    std::span<const std::uint8_t> is_new_cure);

  // Proves as many as it soon can of the moves that rest on an opinion, from the last one back.
  absl::Status TryToProve(Sketch& sketch);

  // It knows all that is exact of the sketch.
  [[nodiscard]] Oracle& OracleFor(const Sketch& sketch) {
    return sketch.basis == Basis::kTables ? oracle_ : search_;
  }
  [[nodiscard]] bool IsCheap(const Position& position) const {
    return position.MenCount() <= cheap_men_;
  }
  [[nodiscard]] bool HasEngine() const { return sources_.engines != nullptr; }
  [[nodiscard]] std::size_t screened() const { return screened_; }
  [[nodiscard]] std::size_t left_open() const { return left_open_; }

 private:
  absl::StatusOr<std::vector<bool>> InReach(std::span<const Sketch> sketches,
                                            std::span<const std::uint8_t> is_new_cure);
  absl::StatusOr<StepVerdict> ByTables(const Sketch& sketch);
  absl::Status DropAtAGlance(std::span<const Sketch> sketches, const Purpose& method,
                             std::vector<std::size_t>& asked);
  absl::Status BeyondTables(std::span<const Sketch> sketches,
                            std::span<const std::uint8_t> is_new_cure,
                            std::vector<std::size_t> asked, std::vector<StepVerdict>& verdicts);

  StepSources sources_;
  Goal goal_;
  Oracle& oracle_;
  Judge judge_;
  SolutionFinder finder_;
  ProofSearch search_;
  int cheap_men_;
  std::set<Material> too_large_;
  std::size_t screened_ = 0;
  std::size_t left_open_ = 0;
};

}  // namespace miner
