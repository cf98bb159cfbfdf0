// The routes of a composer's own studies: their versions, and the backup of the whole library.
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "reports/pgn/manuscript_pgn.h"
#include "server/backup_file.h"
#include "server/manuscript_json.h"
#include "server/routes/routes.h"

namespace miner {
namespace {

constexpr std::int64_t kMostVersionsAtOnce = 200;

Json VersionNameJson(const VersionName& name) {
  return {{"id", name.study}, {"version", name.number}};
}

// One that is damaged hides no other.
Json StudyVersionJson(const StudyVersion& version) {
  Json json = VersionNameJson(version.name);
  json["saved"] = version.saved;
  const absl::StatusOr<Json> study = ParseJson(version.text);
  const absl::StatusOr<Manuscript> manuscript =
      study.ok() ? ManuscriptFromJson(*study) : study.status();
  if (manuscript.ok()) {
    json["study"] = *study;
    json["play"] = PlayedJson(*manuscript);
    json["whole_pgn"] = WholeManuscriptPgn(*manuscript);
  } else {
    json["damage"] = std::string(manuscript.status().message());
  }
  return json;
}

Json VersionsJson(const std::vector<StudyVersion>& versions) {
  Json list = Json::array();
  for (const StudyVersion& version : versions) list.push_back(StudyVersionJson(version));
  return Json{{"versions", std::move(list)}};
}

Answer ListOwnStudies(Site& site, Call& call) {
  const Tolerance tolerance = ReadTolerance(call.fields);
  MINER_RETURN_IF_ERROR(call.fields.status());
  MINER_ASSIGN_OR_RETURN(Json answer, site.AnswerWithWarnings(ListStudiesRequest(), VersionsJson));
  StudyVerdictsRequest request;
  for (const Json& version : answer["versions"]) {
    const absl::StatusOr<Manuscript> study = ManuscriptFromJson(version.value("study", Json()));
    request.questions.push_back(study.ok() ? VerdictQuestion(*study, tolerance) : "");
  }
  MINER_ASSIGN_OR_RETURN(const std::vector<std::string> verdicts, site.Do(request));
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (!verdicts[i].empty()) answer["versions"][i]["verdict"] = Json::parse(verdicts[i]);
  }
  return answer;
}

Answer ListVersions(Site& site, Call& call) {
  ListVersionsRequest request{IdOf<StudyId>(call)};
  request.below = call.fields.Number("below").value_or(request.below);
  request.most = call.fields.Number("most", 1, kMostVersionsAtOnce).value_or(request.most);
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.AnswerWithWarnings(request, VersionsJson);
}

Answer SaveStudy(Site& site, Call& call) {
  SaveStudyRequest request{CompactJson(ManuscriptJson(ReadManuscript(call.fields)))};
  if (const std::optional<std::int64_t> id = call.fields.Number("id", 1)) {
    call.fields.Require("version");
    request.base = {static_cast<StudyId>(*id), call.fields.Number("version", 1).value_or(0)};
  }
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.AnswerWithWarnings(request, VersionNameJson);
}

Answer RemoveStudy(Site& site, Call& call) {
  return EmptyAnswer(site.Do(RemoveStudyRequest{IdOf<StudyId>(call)}));
}

Answer BackUp(Site& site, Call& call) {
  MINER_RETURN_IF_ERROR(call.fields.status());
  WarningList warnings;
  Job job({}, &warnings);
  MINER_ASSIGN_OR_RETURN(const auto contents, WholeLibrary(site.equipment.data_dir, job));
  return Json{{"text", BackupFileText(contents)}, {"warnings", warnings.messages}};
}

// Each is a study of one version. One that the library would export just so is not brought again.
absl::StatusOr<LibraryContents> ContentsOfStudyFile(const Site& site, const StudySource& source,
                                                    Job& job) {
  MINER_ASSIGN_OR_RETURN(const auto manuscripts, ReadManuscripts(source, job));
  MINER_ASSIGN_OR_RETURN(const auto kept, site.Do(ListStudiesRequest()));
  std::map<std::string, std::string> kept_texts;  // By their PGN.
  for (const StudyVersion& version : kept) {
    const absl::StatusOr<Manuscript> manuscript =
        ManuscriptFromJson(ParseJson(version.text).value_or(Json()));
    if (manuscript.ok()) kept_texts[WholeManuscriptPgn(*manuscript)] = version.text;
  }
  LibraryContents contents;
  for (const Manuscript& manuscript : manuscripts) {
    const Json study = ManuscriptJson(manuscript);
    if (const absl::Status fits = ManuscriptFromJson(study).status(); !fits.ok()) {
      job.Warn(absl::StrCat(study["fen"].get<std::string>(), " is left out: ", fits.message()));
      continue;
    }
    const auto same = kept_texts.find(WholeManuscriptPgn(manuscript));
    contents.studies.push_back(
        {{{}, "", same == kept_texts.end() ? CompactJson(study) : same->second}});
  }
  return contents;
}

Answer Restore(Site& site, Call& call) {
  const StudySource source = TakeUpload(call);
  MINER_RETURN_IF_ERROR(call.fields.status());
  const std::string& text = source.contents.value();
  WarningList warnings;
  Job job({}, &warnings);
  MINER_ASSIGN_OR_RETURN(const LibraryContents contents,
                         IsBackupFile(text) ? ParseBackupFile(text, source.text)
                                            : ContentsOfStudyFile(site, source, job));
  MINER_ASSIGN_OR_RETURN(const Restored restored,
                         RestoreLibrary(site.equipment.data_dir, contents, job));
  return Json{{"studies", restored.studies},
              {"tourneys", restored.tourneys},
              {"already_there", restored.already_there},
              {"warnings", warnings.messages}};
}

}  // namespace

std::span<const Route> OwnStudyRoutes() {
  static constexpr std::array kRoutes = {
      Route{HttpMethod::kGet, "studies", ListOwnStudies},
      Route{HttpMethod::kPost, "studies", SaveStudy},
      Route{HttpMethod::kGet, R"(studies/(\d{1,9}))", ListVersions},
      Route{HttpMethod::kDelete, R"(studies/(\d{1,9}))", RemoveStudy},
      Route{HttpMethod::kGet, "backup", BackUp},
      Route{HttpMethod::kPost, "backup", Restore, kMostCollectionBytes}};
  return kRoutes;
}

}  // namespace miner
