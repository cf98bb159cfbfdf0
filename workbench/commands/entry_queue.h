// Takes checked studies in any order, and tells of them in their own. The parts of a twin wait for
// each other, since each tells the verdict of the whole.
#pragma once

#include <map>
#include <mutex>

#include "corpus/corpus.h"
#include "corpus/precedents/anticipation.h"
#include "workbench/commands/check.h"

namespace miner {

// Thread-safe.
class EntryQueue {
 public:
  EntryQueue(const CheckStudiesRequest& request, std::span<const CheckedStudy> studies,
             Corpus& corpus, CheckReport& report);

  // Each study once, after its first look.
  absl::Status Add(std::size_t index, CheckedEntry entry);
  // When all have been added: a study that awaited a proof, and now does not.
  absl::Status Replace(std::size_t index, CheckedEntry entry);

 private:
  using Parts = std::span<CheckedEntry>;

  absl::Status TellOf(Parts parts, const Listener<CheckedEntry>& listener);
  absl::Status Compare(CheckedEntry& entry);  // With the corpus.
  absl::Status TellOfFinished();

  const CheckStudiesRequest& request_;
  Corpus& corpus_;
  PrecedentFinder finder_;
  CheckReport& report_;
  std::mutex mutex_;
  std::map<std::size_t, CheckedEntry> waiting_;
  std::map<int, std::size_t> part_counts_;  // By the number of the study.
  std::size_t answered_ = 0;                // So many have had their first look, whole twins only,
  std::size_t finished_ = 0;                // and so many have been told of for the last time.
};

}  // namespace miner
