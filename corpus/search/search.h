// Finds the entries that meet some conditions.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "chess/notation/study.h"
#include "corpus/corpus.h"
#include "corpus/search/patterns.h"

namespace miner {

struct NumberRange {
  int least = 0;
  int most = std::numeric_limits<int>::max();
};

// "5", "1920-1930", "-1930" or "1920-".
absl::StatusOr<NumberRange> ParseNumberRange(std::string_view text);

enum class EntryKind : std::uint8_t { kStudy, kZugzwang, kHalfPoint, kFullPoint };

// An entry must meet every condition that is given.
struct SearchQuery {
  std::optional<EntryKind> kind;
  std::string composer;  // Each of its words occurs, whatever the case and accents.
  std::string source;
  std::string origin;
  std::optional<EntryVerdict> verdict;
  std::optional<NumberRange> years;
  std::optional<Stipulation> result;
  std::optional<NumberRange> depth;  // As EntryRow has it.
  std::optional<bool> flagged_unsound;

  // These must hold in one and the same position: the start, or with `in_play`, any of any line.
  std::optional<MaterialPattern> material;
  std::optional<NumberRange> men;
  std::optional<Board> pattern;
  std::optional<Position> position;  // Under any symmetry, and with either colours.
  PatternFreedom freedom;            // Exchanged colours apply to the material too.
  bool in_play = false;

  // If given, only studies in which it finds a position.
  std::function<std::optional<Game::Node>(const Game&)> idea;

  // Whether a search for zugzwangs, a material, a pattern or a position also goes through the
  // built-in ones. A search by their origin always does.
  bool takes_built_in = false;
};

struct SearchHit {
  EntryId id;
  Game::Node node;  // The first position that matches.
};

// In order of id.
absl::StatusOr<std::vector<SearchHit>> Search(Corpus& corpus, const SearchQuery& query);

struct FoundEntry {
  Entry entry;
  Game::Node node;
};

struct SearchResult {
  std::size_t total = 0;
  std::vector<FoundEntry> first;
};

// The same, with up to `limit` entries read in full.
absl::StatusOr<SearchResult> SearchEntries(Corpus& corpus, const SearchQuery& query,
                                           std::size_t limit);

}  // namespace miner
