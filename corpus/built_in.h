// The zugzwangs that come with the program, as entries of every corpus. No file holds them.
#pragma once

#include <optional>

#include "corpus/entry.h"

namespace miner {

inline constexpr std::string_view kBuiltInOrigin = "built-in";

// `number` is that of BuiltInZugzwangs.
[[nodiscard]] EntryId BuiltInId(std::size_t number);
[[nodiscard]] std::optional<Entry> BuiltInEntry(EntryId id);

}  // namespace miner
