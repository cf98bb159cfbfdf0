// Versions and tourneys as the library's rows, and back.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "workbench/commands/library.h"
#include "workbench/library/library_file.h"

namespace miner {

template <typename Id>
[[nodiscard]] std::int64_t RowKey(Id id) {
  return static_cast<std::int64_t>(id);
}

// Each query gives all the columns of its table.
absl::StatusOr<std::vector<StudyVersion>> ReadVersions(LibraryFile& library, const char* query,
                                                       Database::Parameters parameters = {});
absl::StatusOr<std::vector<Tourney>> ReadTourneys(LibraryFile& library, const char* query,
                                                  Database::Parameters parameters = {});

// kNotFound if there is none.
absl::StatusOr<Tourney> ReadTourney(LibraryFile& library, TourneyId id);

// Of every study, or of those that now have this text. The last saved comes first.
absl::StatusOr<std::vector<StudyVersion>> LatestVersions(LibraryFile& library,
                                                         std::string_view text = "");

// Puts new rows into a change, under keys that are free. Without a time they get the present.
class NewRows {
 public:
  static absl::StatusOr<NewRows> For(LibraryFile& library, LibraryChange& change);

  StudyId BeginStudy() { return static_cast<StudyId>(++study_); }
  void AddVersion(const VersionName& name, const std::string& text, const std::string& saved = "");
  TourneyId AddTourney(const StudySource& source, const std::string& saved = "");
  void AddAmendment(TourneyId tourney, const KeptAmendment& amendment);

 private:
  explicit NewRows(LibraryChange& change) : change_(&change) {}

  LibraryChange* change_;
  std::string now_;
  // The last that were given.
  std::int64_t serial_ = 0;
  std::int64_t study_ = 0;
  std::int64_t tourney_ = 0;
  std::int64_t amendment_ = 0;
};

}  // namespace miner
