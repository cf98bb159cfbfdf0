#include "workbench/commands/library.h"

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "workbench/library/library_keeper.h"
#include "workbench/library/library_rows.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

absl::Status NoSuch(const char* kind, std::int64_t key) {
  return absl::NotFoundError(absl::StrCat("the library has no ", kind, " ", key));
}

absl::StatusOr<std::vector<StudyVersion>> VersionsOf(LibraryFile& library,
                                                     const ListVersionsRequest& request) {
  return ReadVersions(
      library, "SELECT * FROM versions WHERE study = ? AND number < ? ORDER BY number DESC LIMIT ?",
      {RowKey(request.study), request.below, request.most});
}

absl::StatusOr<VersionName> PlanVersion(LibraryFile& library, const SaveStudyRequest& request,
                                        LibraryChange& change) {
  std::optional<VersionName> name;
  if (!request.base) {
    MINER_ASSIGN_OR_RETURN(const auto alike, LatestVersions(library, request.text));
    if (!alike.empty()) return alike.front().name;
  } else {
    MINER_ASSIGN_OR_RETURN(const auto latest, VersionsOf(library, {request.base->study}));
    // Also where the answer to an earlier request was lost.
    if (!latest.empty() && latest.front().text == request.text) return latest.front().name;
    if (!latest.empty() && latest.front().name.number == request.base->number) {
      name = {request.base->study, request.base->number + 1};
    }
  }
  MINER_ASSIGN_OR_RETURN(NewRows rows, NewRows::For(library, change));
  if (!name) name = {rows.BeginStudy()};
  rows.AddVersion(*name, request.text);
  return *name;
}

absl::Status RemoveRows(LibraryKeeper keeper, Shelf shelf, const char* query, std::int64_t key) {
  return keeper.Change([&](LibraryFile& library, LibraryChange& change) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(change.removed, library.Rows(shelf, query, {key}));
    if (!change.removed.empty()) return absl::OkStatus();
    return NoSuch(shelf == Shelf::kVersions ? "study" : "tourney", key);
  });
}

constexpr const char* kTourneyById = "SELECT * FROM tourneys WHERE id = ?";

}  // namespace

absl::StatusOr<VersionName> Workbench::Run(const SaveStudyRequest& request, Job& job) const {
  return FromLibrary<VersionName>(resources_.data_dir(), job, &LibraryKeeper::Change,
                                  [&](LibraryFile& library, LibraryChange& change) {
                                    return PlanVersion(library, request, change);
                                  });
}

absl::StatusOr<std::vector<StudyVersion>> Workbench::Run(const ListStudiesRequest& /*request*/,
                                                         Job& job) const {
  return FromLibrary<std::vector<StudyVersion>>(
      resources_.data_dir(), job, &LibraryKeeper::Read,
      [](LibraryFile& library) { return LatestVersions(library); });
}

absl::StatusOr<std::vector<StudyVersion>> Workbench::Run(const ListVersionsRequest& request,
                                                         Job& job) const {
  auto versions = FromLibrary<std::vector<StudyVersion>>(
      resources_.data_dir(), job, &LibraryKeeper::Read,
      [&](LibraryFile& library) { return VersionsOf(library, request); });
  if (versions.ok() && versions->empty())
    return NoSuch("such version of study", RowKey(request.study));
  return versions;
}

absl::Status Workbench::Run(const RemoveStudyRequest& request, Job& job) const {
  return RemoveRows({resources_.data_dir(), job}, Shelf::kVersions,
                    "SELECT * FROM versions WHERE study = ?", RowKey(request.study));
}

absl::StatusOr<TourneyId> Workbench::Run(const KeepTourneyRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(StudyReader reader, OpenStudies(request.source));
  absl::Status first_fault;
  std::optional<GameRecord> record = reader.Next();
  for (; record && !record->setup; record = reader.Next()) first_fault.Update(record->fault);
  if (!record) return reader.status().ok() ? first_fault : reader.status();
  return FromLibrary<TourneyId>(
      resources_.data_dir(), job, &LibraryKeeper::Change,
      [&](LibraryFile& library, LibraryChange& change) -> absl::StatusOr<TourneyId> {
        MINER_ASSIGN_OR_RETURN(NewRows rows, NewRows::For(library, change));
        return rows.AddTourney(request.source);
      });
}

absl::StatusOr<std::vector<Tourney>> Workbench::Run(const ListTourneysRequest& /*request*/,
                                                    Job& job) const {
  return FromLibrary<std::vector<Tourney>>(
      resources_.data_dir(), job, &LibraryKeeper::Read, [](LibraryFile& library) {
        return ReadTourneys(library, "SELECT * FROM tourneys ORDER BY id DESC");
      });
}

absl::StatusOr<Tourney> Workbench::Run(const OpenTourneyRequest& request, Job& job) const {
  const auto read = [&](LibraryFile& library) {
    return ReadTourneys(library, kTourneyById, {RowKey(request.id)});
  };
  MINER_ASSIGN_OR_RETURN(auto found, FromLibrary<std::vector<Tourney>>(resources_.data_dir(), job,
                                                                       &LibraryKeeper::Read, read));
  if (found.empty()) return NoSuch("tourney", RowKey(request.id));
  return std::move(found.front());
}

absl::Status Workbench::Run(const RemoveTourneyRequest& request, Job& job) const {
  return RemoveRows({resources_.data_dir(), job}, Shelf::kTourneys, kTourneyById,
                    RowKey(request.id));
}

}  // namespace miner
