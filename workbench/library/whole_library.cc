#include "workbench/library/whole_library.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>

#include "platform/status.h"
#include "workbench/library/library_keeper.h"
#include "workbench/library/library_rows.h"

namespace miner {
namespace {

absl::StatusOr<LibraryContents> ContentsOf(LibraryFile& library) {
  LibraryContents contents;
  MINER_ASSIGN_OR_RETURN(const auto latest, LatestVersions(library));
  for (auto last = latest.rbegin(); last != latest.rend(); ++last) {
    MINER_ASSIGN_OR_RETURN(
        contents.studies.emplace_back(),
        ReadVersions(library, "SELECT * FROM versions WHERE study = ? ORDER BY number",
                     {RowKey(last->name.study)}));
  }
  MINER_ASSIGN_OR_RETURN(contents.tourneys,
                         ReadTourneys(library, "SELECT * FROM tourneys ORDER BY id"));
  return contents;
}

// Ids mean nothing in another library, so a study is known by its versions.
class StudyRestorer {
 public:
  using History = std::vector<StudyVersion>;

  StudyRestorer(const std::vector<History>& kept, NewRows& rows) : rows_(rows) {
    for (const History& history : kept) {
      sizes_[history.front().name.study] = history.size();
      latest_texts_.insert(history.back().text);
      for (const StudyVersion& one : history) owners_[Identity(one)].insert(one.name.study);
    }
  }

  // False if the library has all of it.
  bool Restore(const History& history) {
    if (history.size() == 1 && history.front().saved.empty() &&
        !latest_texts_.insert(history.front().text).second) {
      return false;
    }
    std::map<StudyId, std::size_t> shared;
    for (const StudyVersion& version : history) {
      for (const StudyId owner : owners_[Identity(version)]) ++shared[owner];
    }
    std::optional<StudyId> part;  // A study that has no version but these.
    for (const auto& [owner, count] : shared) {
      if (count == history.size()) return false;
      if (count == sizes_[owner]) part = owner;
    }
    const StudyId study = part ? *part : rows_.BeginStudy();
    sizes_[study] = history.size();
    for (const StudyVersion& version : history) {
      if (!owners_[Identity(version)].insert(study).second) continue;
      rows_.AddVersion({study, version.name.number}, version.text, version.saved);
    }
    return true;
  }

 private:
  using VersionIdentity = std::tuple<std::int64_t, std::string_view, std::string_view>;

  static VersionIdentity Identity(const StudyVersion& version) {
    return {version.name.number, version.saved, version.text};
  }

  NewRows& rows_;
  std::map<VersionIdentity, std::set<StudyId>> owners_;
  std::map<StudyId, std::size_t> sizes_;
  std::set<std::string_view> latest_texts_;
};

// False if the library has all of it. One that has since gone another way comes as a copy.
bool RestoreTourney(const Tourney& brought, const std::vector<Tourney>& kept, NewRows& rows) {
  const Tourney* behind = nullptr;
  for (const Tourney& other : kept) {
    if (other.saved != brought.saved || other.source.text != brought.source.text ||
        other.source.contents != brought.source.contents) {
      continue;
    }
    const auto [ours, theirs] = std::ranges::mismatch(brought.amendments, other.amendments);
    if (ours == brought.amendments.end()) return false;
    if (theirs == other.amendments.end()) behind = &other;
  }
  const TourneyId id =
      behind != nullptr ? behind->id : rows.AddTourney(brought.source, brought.saved);
  const std::size_t shared = behind != nullptr ? behind->amendments.size() : 0;
  for (const KeptAmendment& amendment : std::span(brought.amendments).subspan(shared))
    rows.AddAmendment(id, amendment);
  return true;
}

absl::StatusOr<Restored> PlanRestoring(LibraryFile& library, const LibraryContents& brought,
                                       LibraryChange& change) {
  MINER_RETURN_IF_ERROR(library.Verify());
  MINER_ASSIGN_OR_RETURN(const LibraryContents kept, ContentsOf(library));
  MINER_ASSIGN_OR_RETURN(NewRows rows, NewRows::For(library, change));
  Restored restored;
  StudyRestorer studies(kept.studies, rows);
  for (const std::vector<StudyVersion>& history : brought.studies) {
    ++(studies.Restore(history) ? restored.studies : restored.already_there);
  }
  for (const Tourney& tourney : brought.tourneys) {
    ++(RestoreTourney(tourney, kept.tourneys, rows) ? restored.tourneys : restored.already_there);
  }
  return restored;
}

}  // namespace

absl::StatusOr<LibraryContents> WholeLibrary(const std::filesystem::path& data_dir, Job& job) {
  return FromLibrary<LibraryContents>(data_dir, job, &LibraryKeeper::Read, ContentsOf);
}

absl::StatusOr<Restored> RestoreLibrary(const std::filesystem::path& data_dir,
                                        const LibraryContents& contents, Job& job) {
  return FromLibrary<Restored>(data_dir, job, &LibraryKeeper::Change,
                               [&](LibraryFile& library, LibraryChange& change) {
                                 return PlanRestoring(library, contents, change);
                               });
}

}  // namespace miner
