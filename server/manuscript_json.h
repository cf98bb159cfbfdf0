// A manuscript as JSON: what a page edits, and what the library keeps. docs/server.md has the form.
#pragma once

#include <cstddef>
#include <optional>

#include "heuristics/moves/tolerance.h"
#include "miner/composing/manuscript.h"
#include "server/fields.h"

namespace miner {

inline constexpr std::size_t kMostManuscriptMoves = 5000;

[[nodiscard]] Json ManuscriptJson(const Manuscript& manuscript);
absl::StatusOr<Manuscript> ManuscriptFromJson(const Json& json);

// The field "study", which is needed.
Manuscript ReadManuscript(Fields& fields);

// All that its verdict depends on.
[[nodiscard]] std::string VerdictQuestion(Manuscript manuscript, const Tolerance& tolerance);

// Its tree for a player, each node with its `source` in the manuscript; or why there is none.
[[nodiscard]] Json PlayedJson(const Manuscript& manuscript);

}  // namespace miner
