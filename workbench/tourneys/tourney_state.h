// A tourney as it stands after all its amendments.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "workbench/commands/library.h"
#include "workbench/library/kept_verdict.h"
#include "workbench/tourneys/amendment.h"
#include "workbench/tourneys/entry_file.h"

namespace miner {

struct TourneyEntry {
  int number = 0;
  std::vector<EntryVersion> versions = {};  // The first first. There is at least one.
  bool is_withdrawn = false;
  std::string distinction = {};  // Such as "1st Prize". Without one, it is not in the award.
  std::string comment = {};      // The judge's.
  std::optional<KeptVerdict> verdict = std::nullopt;
  std::vector<std::string> stale = {};  // The grounds of that verdict which have changed.

  [[nodiscard]] const EntryVersion& latest() const { return versions.back(); }
  [[nodiscard]] bool IsJudged() const { return !is_withdrawn && latest().IsReadable(); }
  [[nodiscard]] bool NeedsCheck() const { return IsJudged() && (!verdict || !stale.empty()); }
};

struct TourneyState {
  TourneyId id;
  std::string saved;
  std::string changed;
  std::string name;
  bool is_named_after_file = false;  // Such a name may betray a composer.
  std::string judge = {};
  std::string preface = {};
  std::string encoding = {};
  Tolerance tolerance = {};
  bool indicators = false;
  std::vector<TourneyEntry> entries = {};  // Each at its number less one.
  std::vector<int> order = {};             // The judge's: every number, once.
  // Of the first file. Once it is stored, no other reading of that file can change the numbers.
  std::optional<int> first_count = std::nullopt;

  // In the judge's order.
  [[nodiscard]] std::vector<const TourneyEntry*> Awarded() const;
};

// Without its entries, for which its files would have to be read.
absl::StatusOr<TourneyState> HeadOf(const Tourney& tourney);
absl::StatusOr<TourneyState> StateOf(const Tourney& tourney);

}  // namespace miner
