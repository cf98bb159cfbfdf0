// All of a data folder's library at once: taken out for a backup, and put back from one.
#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "workbench/commands/library.h"

namespace miner {

struct LibraryContents {
  std::vector<std::vector<StudyVersion>> studies = {};  // The first version of each first.
  std::vector<Tourney> tourneys = {};
};

// The last saved comes last.
absl::StatusOr<LibraryContents> WholeLibrary(const std::filesystem::path& data_dir, Job& job);

struct Restored {
  std::size_t studies = 0;  // That are new, or have gained versions.
  std::size_t tourneys = 0;
  std::size_t already_there = 0;  // Of both.
};

// Adds what the library lacks, all or nothing, and changes nothing that it has. Ids are given anew,
// and what has no time gets the present. A study that has since gone another way comes as a copy.
absl::StatusOr<Restored> RestoreLibrary(const std::filesystem::path& data_dir,
                                        const LibraryContents& contents, Job& job);

}  // namespace miner
