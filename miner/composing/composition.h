// From finales to whole studies: the search backwards, for as long as it is allowed.
#pragma once

#include <chrono>
#include <functional>

#include "miner/composing/workshop.h"

namespace miner {

// A study is finished once it has stood so many times the usual effort, or is exact.
inline constexpr std::uint64_t kEffortOfLastTest = 20;

struct CompositionRequest {
  WorkshopRequest workshop;
  std::chrono::seconds time = std::chrono::minutes(3);  // Of the search; the last tests come after.
  std::optional<std::uint64_t> rounds = std::nullopt;   // In its place, for a result that repeats.
  std::size_t top = 10;
};

struct ComposedStudy {
  Sketch sketch;
  Candidate study;
  Game game;  // With tries and side lines, as far as they are exact.
  bool is_finished = false;
};

struct Composition {
  Goal goal = Goal::kWin;
  Rules rules = Rules::kCodex;
  std::vector<ComposedStudy> studies = {};  // The best first.
  std::uint64_t rounds = 0;
  std::size_t steps_judged = 0;
  std::optional<OpinionSource> source = std::nullopt;
  Setback setback = {};
};

// `tell` hears the best studies so far, whenever they have changed. `engines` and `memory` may be
// null. With the memory of an earlier search, its rounds are played again in a moment.
absl::StatusOr<Composition> Compose(Tablebase& tablebase, EnginePool* engines, StepMemory* memory,
                                    const CompositionRequest& request,
                                    const std::function<absl::Status(const Composition&)>& tell,
                                    Progress* progress);

}  // namespace miner
