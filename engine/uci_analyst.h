// A UCI engine as an analyst, with its answers checked, cached and put on a common scale.
#pragma once

#include <memory>

#include "engine/answer_cache.h"
#include "engine/uci_engine.h"

namespace miner {

inline constexpr std::uint64_t kMostCalibrationNodes = 20'000;

// The cache must outlive the analyst. An engine that will be asked for few nodes at a time, as a
// slow one is, is also calibrated with few.
absl::StatusOr<std::unique_ptr<Analyst>> StartAnalyst(
    const EngineSetup& setup, AnswerCache& cache,
    std::uint64_t usual_nodes = kMostCalibrationNodes);

}  // namespace miner
