// What a candidate's play shows, in a composer's words.
#pragma once

#include <string>
#include <vector>

#include "miner/mining/candidate.h"

namespace miner {

// Such as "ideal mirror mate" or "domination". Empty if the end is open or unknown.
[[nodiscard]] std::string FinaleName(const Candidate& candidate);

// One sentence, and a second if the mate is not forced. Empty without a line.
[[nodiscard]] std::string PointText(const Candidate& candidate);

// The other main lines from where they part, then the tries that show a theme.
[[nodiscard]] std::vector<std::string> OtherPlayText(const Candidate& candidate);

}  // namespace miner
