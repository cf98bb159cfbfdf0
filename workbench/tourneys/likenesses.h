// The entries of a tourney compared with each other, as a study is compared with the corpus.
#pragma once

#include <vector>

#include "corpus/precedents/anticipation.h"
#include "workbench/job.h"
#include "workbench/tourneys/tourney_state.h"

namespace miner {

struct EntryLikeness {
  int entry = 0;
  Anticipation other;  // Its study has no heading, and that entry's number as its id.
};

absl::StatusOr<std::vector<EntryLikeness>> FindLikenesses(const TourneyState& tourney, Job& job);

}  // namespace miner
