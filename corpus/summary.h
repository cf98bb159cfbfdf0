// What the corpus holds, in numbers.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "corpus/corpus.h"

namespace miner {

struct CorpusSummary {
  using Tally = std::map<std::string, std::uint64_t>;

  std::string file;  // Empty until something is written.
  std::uint64_t file_bytes = 0;
  std::uint64_t studies = 0;
  std::uint64_t half_point = 0;
  std::uint64_t full_point = 0;
  std::uint64_t built_in_zugzwangs = 0;  // They count in nothing else.
  std::uint64_t positions = 0;           // In all lines, with repeats.
  std::uint64_t flagged_unsound = 0;
  std::optional<int> first_year;
  std::optional<int> last_year;
  std::map<int, std::uint64_t> by_men;
  Tally by_stipulation;  // Of studies.
  Tally by_origin;
  std::map<EntryVerdict, std::uint64_t> by_verdict;  // Of those verified.
};

absl::StatusOr<CorpusSummary> Summarize(Corpus& corpus);

}  // namespace miner
