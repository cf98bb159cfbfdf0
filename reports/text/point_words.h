// What a candidate's play shows, in a composer's words.
#pragma once

#include <string>
#include <vector>

#include "miner/mining/candidate.h"

namespace miner {

// Such as "ideal mirror mate" or "domination". Empty if the end is open or unknown.
[[nodiscard]] std::string FinaleName(const Candidate& candidate);

// The threats, the plan, the end, and why the natural moves fail. Empty without a line.
[[nodiscard]] std::string PointText(const Candidate& candidate);

// The other main lines from where they part, then the play that shows a theme and that PointText
// does not tell.
[[nodiscard]] std::vector<std::string> OtherPlayText(const Candidate& candidate);

}  // namespace miner
