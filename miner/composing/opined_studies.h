// Cures and introductions past the tables, found and judged with an engine. All of it is opinion.
#pragma once

#include <optional>
#include <vector>

#include "heuristics/opinions/engine_pool.h"
#include "miner/composing/introductions.h"
#include "miner/composing/neighbours.h"

namespace miner {

struct OpinedStudy {
  Position position;
  std::vector<Move> line;
  std::optional<Change> change = std::nullopt;  // Of a cure.
  std::size_t plies = 0;                        // Of an introduction.
};

struct OpinedStudies {
  std::optional<OpinionSource> source = std::nullopt;  // Nothing if no engine was heard.
  std::optional<Opinion> original = std::nullopt;      // If the given position is out of reach.
  std::size_t screened = 0;                            // Positions that had a quick look,
  std::size_t examined = 0;                            // and then a whole opinion.
  std::vector<OpinedStudy> sound = {};                 // Best first.
};

template <typename Exact>
struct PastTheTables {
  Exact exact;  // Of a position that is itself out of reach, just its goal and line.
  OpinedStudies opined;
};

// Without engines, these find just the exact part. Of the changes, only those that leave the whole
// intended line playable are shown to the engine.
absl::StatusOr<PastTheTables<Neighbourhood>> FindNeighbours(Tablebase& tablebase,
                                                            EnginePool* engines,
                                                            const NeighboursRequest& request,
                                                            Progress* progress);

absl::StatusOr<PastTheTables<Introductions>> FindIntroductions(Tablebase& tablebase,
                                                               EnginePool* engines,
                                                               const IntroductionsRequest& request,
                                                               Progress* progress);

}  // namespace miner
