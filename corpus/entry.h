// One thing that the corpus knows: a study or a reciprocal zugzwang.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "chess/play/game.h"

namespace miner {

// Never given to another entry, even after removal.
enum class EntryId : std::uint32_t {};

[[nodiscard]] constexpr std::int64_t Number(EntryId id) { return static_cast<std::int64_t>(id); }

// What the tables said of the result that an entry claims.
enum class EntryVerdict : std::uint8_t {
  kConfirmed,
  kIllegal,
  kWrongResult,
  kOutOfReach,
  kNoClaim
};

inline constexpr std::array kEntryVerdicts = {EntryVerdict::kConfirmed, EntryVerdict::kIllegal,
                                              EntryVerdict::kWrongResult, EntryVerdict::kOutOfReach,
                                              EntryVerdict::kNoClaim};

// "confirmed", "illegal", "wrong-result", "out-of-reach" or "no-claim". The corpus stores these.
[[nodiscard]] const char* VerdictName(EntryVerdict verdict);
[[nodiscard]] std::optional<EntryVerdict> EntryVerdictNamed(std::string_view name);

// HeadingOf reads a study's tags, and AsZugzwang tells a zugzwang from a study.
struct Entry {
  EntryId id;
  Game game;
  std::string origin;  // The name of the file it came from, "starter" or "zugzwangs".
  std::optional<EntryVerdict> verdict;  // Of the last verification, if any.
};

}  // namespace miner
