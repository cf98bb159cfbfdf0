#include "workbench/library/library_rows.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "platform/status.h"

namespace miner {
namespace {

// Damage in a file that had no checksums yet may have left other text.
std::int64_t NumberInField(const std::string& field) {
  std::int64_t number = 0;
  return absl::SimpleAtoi(field, &number) ? number : 0;
}

}  // namespace

absl::StatusOr<std::vector<StudyVersion>> ReadVersions(LibraryFile& library, const char* query,
                                                       Database::Parameters parameters) {
  MINER_ASSIGN_OR_RETURN(auto rows, library.Rows(Shelf::kVersions, query, parameters));
  std::vector<StudyVersion> versions;
  for (LibraryRow& row : rows) {
    auto& [serial, study, number, saved, text, unused] = row.fields;
    versions.push_back({{static_cast<StudyId>(NumberInField(study)), NumberInField(number)},
                        std::move(saved),
                        std::move(text)});
  }
  return versions;
}

absl::StatusOr<std::vector<Tourney>> ReadTourneys(LibraryFile& library, const char* query,
                                                  Database::Parameters parameters) {
  MINER_ASSIGN_OR_RETURN(auto rows, library.Rows(Shelf::kTourneys, query, parameters));
  std::vector<Tourney> tourneys;
  for (LibraryRow& row : rows) {
    auto& [id, saved, name, encoding, language_name, contents] = row.fields;
    MINER_ASSIGN_OR_RETURN(const Language language, ParseLanguage(language_name));
    tourneys.push_back({static_cast<TourneyId>(NumberInField(id)),
                        saved,
                        {name, {encoding, language}, std::move(contents)}});
  }
  return tourneys;
}

absl::StatusOr<std::vector<StudyVersion>> LatestVersions(LibraryFile& library,
                                                         std::string_view text) {
  return ReadVersions(library,
                      "SELECT * FROM versions WHERE (study, number) IN "
                      "(SELECT study, max(number) FROM versions GROUP BY study) "
                      "AND ? IN ('', text) ORDER BY serial DESC",
                      {text});
}

absl::StatusOr<NewRows> NewRows::For(LibraryFile& library, LibraryChange& change) {
  NewRows rows(change);
  MINER_ASSIGN_OR_RETURN(rows.now_, library.Now());
  MINER_RETURN_IF_ERROR(library.database().ForEachRow(
      "WITH used (name, id) AS (SELECT name, seq FROM sqlite_sequence "
      "UNION ALL SELECT 'studies', max(study) FROM versions "
      "UNION ALL SELECT 'tourneys', max(id) FROM tourneys) "
      "SELECT (SELECT max(serial) FROM versions), "
      "(SELECT max(id) FROM used WHERE name = 'studies'), "
      "(SELECT max(id) FROM used WHERE name = 'tourneys')",
      {}, [&](const SqlRow& last) {
        rows.serial_ = last.Integer(0);
        rows.study_ = last.Integer(1);
        rows.tourney_ = last.Integer(2);
        return absl::OkStatus();
      }));
  return rows;
}

void NewRows::AddVersion(const VersionName& name, const std::string& text,
                         const std::string& saved) {
  change_->added.push_back({Shelf::kVersions,
                            {absl::StrCat(++serial_), absl::StrCat(RowKey(name.study)),
                             absl::StrCat(name.number), saved.empty() ? now_ : saved, text}});
}

TourneyId NewRows::AddTourney(const StudySource& source, const std::string& saved) {
  change_->added.push_back(
      {Shelf::kTourneys,
       {absl::StrCat(++tourney_), saved.empty() ? now_ : saved, source.text,
        source.reading.encoding, LanguageName(source.reading.language), source.contents.value()}});
  return static_cast<TourneyId>(tourney_);
}

}  // namespace miner
