#include "workbench/commands/library.h"

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "workbench/library/library_keeper.h"
#include "workbench/library/library_rows.h"
#include "workbench/library/verdict_store.h"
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
  const std::int64_t key = RowKey(request.study);
  return LibraryKeeper(resources_.data_dir(), job)
      .Change([&](LibraryFile& library, LibraryChange& change) -> absl::Status {
        MINER_ASSIGN_OR_RETURN(
            change.removed,
            library.Rows(Shelf::kVersions, "SELECT * FROM versions WHERE study = ?", {key}));
        return change.removed.empty() ? NoSuch("study", key) : absl::OkStatus();
      });
}

absl::Status Workbench::Run(const KeepStudyVerdictRequest& request, Job& job) const {
  return VerdictStore(resources_.data_dir(), job)
      .Keep(kOwnerOfBoard, Digest({request.question}), {}, request.text);
}

absl::StatusOr<std::vector<std::string>> Workbench::Run(const StudyVerdictsRequest& request,
                                                        Job& job) const {
  VerdictStore store(resources_.data_dir(), job);
  std::vector<std::string> texts;
  for (const std::string& question : request.questions) {
    MINER_ASSIGN_OR_RETURN(const auto kept, store.Find(kOwnerOfBoard, Digest({question})));
    texts.push_back(kept ? kept->text : "");
  }
  return texts;
}

}  // namespace miner
