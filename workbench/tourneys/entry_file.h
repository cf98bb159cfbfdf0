// A file or a pasted letter, taken apart into the entries that it holds.
#pragma once

#include <string>
#include <vector>

#include "chess/notation/study.h"
#include "workbench/reading.h"

namespace miner {

// An entry as it was sent once.
struct EntryVersion {
  std::string saved = {};
  std::string file = {};
  ReadingOptions reading = {};
  GameRecord record = {};
  std::string faulty_text = {};  // If the record has a fault: its lines in the file.
  std::string identity = {};     // Of its bytes, however they are read.

  // Whether there is a study to judge, be it only as illegal.
  [[nodiscard]] bool IsReadable() const { return record.game || IsIllegal(); }
  [[nodiscard]] bool IsIllegal() const;
  [[nodiscard]] StudyHeading Heading() const;
};

struct EntryFile {
  std::vector<EntryVersion> entries;
  absl::Status status;  // Why the rest could not be read.
};

// Composers do not share one encoding, so the source's is used only for a file that is not Unicode.
[[nodiscard]] EntryFile ReadEntryFile(const StudySource& source);

}  // namespace miner
