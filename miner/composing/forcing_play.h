// Introductions that need no table of their own: a short search proves each White move to be the
// only one.
#pragma once

#include "miner/composing/introductions.h"

namespace miner {

// Adds them to `result`, which has the position, its goal and its line.
absl::Status AddForcingIntroductions(Oracle& tables, const IntroductionsRequest& request,
                                     Introductions& result, Progress* progress);

}  // namespace miner
