// A twin is one study with several parts, each made from the diagram by a small change. A record
// holds the diagram; the other parts are words in its Twins tag and its comments, until asked for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "chess/notation/pgn_reader.h"

namespace miner {

inline constexpr const char* kTwinsTag = "Twins";  // "b) wKd7 to h8; c) remove f7".
inline constexpr const char* kPartTag = "Part";    // "b": the game is that part, and no more.

struct TwinPart {
  char letter = 'a';
  std::string change;         // As written. Empty for the diagram.
  GameRecord record;          // Empty but for its place, if there is an obstacle.
  std::string obstacle = {};  // Why the part cannot be made.
};

// Nothing unless the record is a twin.
[[nodiscard]] std::vector<TwinPart> PartsOf(const GameRecord& record,
                                            const ReadingOptions& options);

// A typed solution in which what belongs to other parts than the diagram has become a comment.
[[nodiscard]] std::string WithOtherPartsAside(std::string_view solution, std::string_view twins);

}  // namespace miner
