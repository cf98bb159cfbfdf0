// The values of positions and of their moves, and best play from them.
#pragma once

#include <cstddef>

#include "solver/probing/probed_position.h"
#include "workbench/engine_request.h"
#include "workbench/reading.h"
#include "workbench/resources.h"

namespace miner {

struct RejectedPosition {
  std::string place;  // Empty if the cause begins with it.
  absl::Status cause;
};

// A position whose tables would take hours gets what can be proved within the job's budget, unless
// that is unlimited. If its result stays open, it is refused.
struct ProbeRequest {
  StudySource source;
  Rules rules = Rules::kCodex;
  bool with_dtm = false;
  SyzygyFolders syzygy = {};
  EngineRequest engine = {};
  std::optional<std::string> online = std::nullopt;  // The address of a tablebase server.

  Listener<ProbedPosition> answered = nullptr;  // Even if only a move is proved.
  // Why the next answer is from the Syzygy files alone, and so has no exact depths.
  Listener<absl::Status> inexact = nullptr;
  // Of a position that is out of reach. It is refused all the same, since it has no exact answer.
  Listener<PositionOpinion> opined = nullptr;
  // A bad or refused position of a file. The others are still answered.
  Listener<RejectedPosition> rejected = nullptr;
};

struct ProbeSummary {
  bool is_file = false;  // Otherwise there was one position.
  std::size_t rejected = 0;
  absl::Status refusal = {};  // Of a single position.
  EngineFaults engine = {};
};

}  // namespace miner
