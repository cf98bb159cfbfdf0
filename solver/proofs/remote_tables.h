// Tables that somebody else holds, and that are asked about one position at a time.
#pragma once

#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/play/position.h"
#include "solver/values/knowledge.h"

namespace miner {

class RemoteTables {
 public:
  using Results = std::vector<std::pair<Position, Knowledge>>;

  virtual ~RemoteTables() = default;

  // What they say, under the Codex, of the position and of those after its moves. Empty if they do
  // not hold it, have failed, or may be asked no more; the only error is a stop.
  virtual absl::StatusOr<Results> Ask(const Position& position) = 0;
};

}  // namespace miner
