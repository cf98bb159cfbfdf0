#include "server/backup_file.h"

#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "platform/status.h"
#include "platform/text/strings.h"
#include "server/manuscript_json.h"
#include "server/routes/routes.h"

namespace miner {
namespace {

constexpr int kBackupVersion = 2;
constexpr const char* kBackupMark = "miner_backup";

Json BackupLineOf(const StudyVersion& version) {
  Json line = {
      {"id", version.name.study}, {"version", version.name.number}, {"saved", version.saved}};
  absl::StatusOr<Json> study = ParseJson(version.text);
  if (study.ok() && ManuscriptFromJson(*study).ok()) {
    line["study"] = *std::move(study);
  } else {
    line["unreadable"] = absl::Base64Escape(version.text);
  }
  return line;
}

Json BackupLineOf(const Tourney& tourney) {
  const StudySource& source = tourney.source;
  return {{"tourney", source.text},
          {"saved", tourney.saved},
          {"encoding", source.reading.encoding},
          {"language", LanguageName(source.reading.language)},
          {"contents", absl::Base64Escape(source.contents.value())}};
}

Json BackupLineOf(const KeptAmendment& amendment) {
  return {{"amendment", amendment.text},
          {"saved", amendment.saved},
          {"contents", absl::Base64Escape(amendment.contents)}};
}

absl::StatusOr<std::string> ParseBase64(const std::string& text) {
  std::string bytes;
  if (absl::Base64Unescape(text, &bytes)) return bytes;
  return absl::InvalidArgumentError("is not Base64");
}

absl::StatusOr<std::string> ParseSavingTime(const std::string& text) {
  std::string form = text;
  std::replace_if(form.begin(), form.end(), absl::ascii_isdigit, '0');
  if (form == "0000-00-00T00:00:00Z") return text;
  return absl::InvalidArgumentError("must be like 2026-03-01T18:30:00Z");
}

class BackupParser {
 public:
  absl::Status ReadLine(std::string_view text) {
    MINER_ASSIGN_OR_RETURN(const Json line, ParseJson(text));
    Fields fields(line);
    if (!lines_left_) return ReadHeader(fields);
    if (--*lines_left_ < 0) return absl::InvalidArgumentError("the backup should have ended");
    if (line.contains("amendment")) return ReadAmendment(fields);
    return line.contains("tourney") ? ReadTourney(fields) : ReadVersion(fields);
  }

  absl::StatusOr<LibraryContents> Finish() && {
    if (lines_left_ != 0) return absl::InvalidArgumentError("the backup is cut short");
    return std::move(contents_);
  }

 private:
  absl::Status ReadHeader(Fields& fields) {
    if (fields.Number(kBackupMark, 1).value_or(0) > kBackupVersion) {
      return absl::InvalidArgumentError("this backup needs a newer miner");
    }
    fields.Require("lines");
    lines_left_ = fields.Number("lines");
    return fields.status();
  }

  absl::Status ReadTourney(Fields& fields) {
    if (!fields.GivenText("contents")) fields.Fault("contents", "is needed");
    contents_.tourneys.push_back({TourneyId(),
                                  fields.Parsed("saved", ParseSavingTime).value_or(""),
                                  {fields.Text("tourney"), ReadReadingOptions(fields),
                                   fields.Parsed("contents", ParseBase64).value_or("")}});
    return fields.status();
  }

  absl::Status ReadAmendment(Fields& fields) {
    if (contents_.tourneys.empty())
      return absl::InvalidArgumentError("an amendment must follow its tourney");
    const std::string text = fields.Text("amendment");
    fields.Checked("amendment", ParseAmendment(text));
    contents_.tourneys.back().amendments.push_back(
        {fields.Parsed("saved", ParseSavingTime).value_or(""), text,
         fields.Parsed("contents", ParseBase64).value_or("")});
    return fields.status();
  }

  absl::Status ReadVersion(Fields& fields) {
    fields.Require("id");
    const auto [place, is_new] =
        places_.try_emplace(fields.Number("id", 1).value_or(0), contents_.studies.size());
    if (is_new) contents_.studies.emplace_back();
    std::vector<StudyVersion>& history = contents_.studies[place->second];
    fields.Require("version");
    const std::int64_t least = is_new ? 1 : history.back().name.number + 1;
    std::optional<std::string> text = fields.Parsed("unreadable", ParseBase64);
    if (!text) text = CompactJson(ManuscriptJson(ReadManuscript(fields)));
    history.push_back({{StudyId(), fields.Number("version", least).value_or(0)},
                       fields.Parsed("saved", ParseSavingTime).value_or(""),
                       *std::move(text)});
    return fields.status();
  }

  std::optional<std::int64_t> lines_left_;
  std::map<std::int64_t, std::size_t> places_;  // In the contents, of the study with each id.
  LibraryContents contents_;
};

}  // namespace

std::string BackupFileText(const LibraryContents& contents) {
  std::string text;
  std::size_t lines = 0;
  const auto add = [&](const auto& item) {
    absl::StrAppend(&text, CompactJson(BackupLineOf(item)), "\n");
    ++lines;
  };
  for (const auto& history : contents.studies) std::for_each(history.begin(), history.end(), add);
  for (const Tourney& tourney : contents.tourneys) {
    add(tourney);
    std::ranges::for_each(tourney.amendments, add);
  }
  return absl::StrCat(CompactJson({{kBackupMark, kBackupVersion}, {"lines", lines}}), "\n", text);
}

bool IsBackupFile(std::string_view text) {
  constexpr std::size_t kLongestHeader = 100;
  return text.substr(0, kLongestHeader).find(absl::StrCat("\"", kBackupMark, "\"")) !=
         std::string_view::npos;
}

absl::StatusOr<LibraryContents> ParseBackupFile(std::string_view text, const std::string& name) {
  BackupParser parser;
  std::size_t number = 0;
  const auto placed = [&](const absl::Status& fault) {
    return Reworded(
        fault, absl::StrCat(name, ":", number, ": ", fault.message(), "; nothing was put back"));
  };
  for (const absl::string_view line : absl::StrSplit(ToAbsl(text), '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    if (const absl::Status read = parser.ReadLine(ToStd(line)); !read.ok()) return placed(read);
  }
  absl::StatusOr<LibraryContents> contents = std::move(parser).Finish();
  if (!contents.ok()) return placed(contents.status());
  return contents;
}

}  // namespace miner
