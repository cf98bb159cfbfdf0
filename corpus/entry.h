// One thing that the corpus knows: a study or a reciprocal zugzwang.
#pragma once

#include <cstdint>
#include <string>

#include "chess/game.h"

namespace miner {

// Never given to another entry, even after removal.
enum class EntryId : std::uint32_t {};

[[nodiscard]] constexpr std::int64_t Number(EntryId id) { return static_cast<std::int64_t>(id); }

// HeadingOf reads a study's tags, and AsZugzwang tells a zugzwang from a study.
struct Entry {
  EntryId id;
  Game game;
  std::string origin;   // The name of the file it came from, "starter" or "zugzwangs".
  std::string verdict;  // Of the last verification, if any.
};

}  // namespace miner
