// The corpus: bringing entries in, finding, counting, verifying and removing them.
#pragma once

#include <cstddef>
#include <limits>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "corpus/import.h"
#include "corpus/search/search.h"
#include "corpus/summary.h"
#include "workbench/reading.h"

namespace miner {

struct ImportRequest {
  std::vector<std::string> paths;
  ReadingOptions reading = {};
};

struct ImportSourceRequest {
  StudySource source;
};

// Holds one entry at a time, however many there are.
struct SearchRequest {
  SearchQuery query;
  std::size_t top = std::numeric_limits<std::size_t>::max();
  Listener<std::size_t> counted = nullptr;  // How many match, before any is read.
  Listener<FoundEntry> found = nullptr;     // Each of the first `top`, in order of id.
  bool adds_depths = false;                 // To mate, for those zugzwangs that have none.
};

struct SearchCount {
  std::size_t total = 0;
  std::size_t shown = 0;
};

struct ShowEntriesRequest {
  std::vector<EntryId> ids;
  bool adds_depths = false;
};

// Gives the number removed: all of them or, after an error, none.
struct RemoveEntriesRequest {
  std::variant<std::vector<EntryId>, SearchQuery> entries;
};

struct CorpusStatsRequest {};

// The job's budget is for each entry.
struct VerifyCorpusRequest {
  SearchQuery query = {};
};

struct CorpusVerification {
  struct Fault {
    Entry entry;
    std::string reason;
  };

  std::map<EntryVerdict, std::uint64_t> counts = {};
  std::vector<Fault> faults = {};
  bool index_was_rebuilt = false;  // Since it did not agree with the entries.
  absl::Status not_kept = {};      // Why the corpus took none of the verdicts.

  [[nodiscard]] std::uint64_t Count(EntryVerdict verdict) const {
    return counts.contains(verdict) ? counts.at(verdict) : 0;
  }
};

// Reads the matching entries one at a time, until the job is stopped.
absl::Status ForEachEntry(Corpus& corpus, const SearchQuery& query, Job& job,
                          absl::FunctionRef<absl::Status(FoundEntry)> visit);

}  // namespace miner
