// An idea as a composer types it. docs/ideas.md has the words.
#pragma once

#include <string>
#include <vector>

namespace miner {

struct IdeaRequest {
  std::vector<std::string> ends = {};  // Each narrows the finale.
  bool flip = false;                   // These two widen a pattern of men.
  bool shift = false;
  std::string line = {};
  std::string needs = {};
  bool echo = false;

  [[nodiscard]] bool HasMatches() const { return !ends.empty() || !line.empty() || !needs.empty(); }
  [[nodiscard]] bool IsAsked() const { return HasMatches() || echo; }
};

}  // namespace miner
