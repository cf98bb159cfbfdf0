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
    MINER_ASSIGN_OR_RETURN(
        auto later, library.Rows(Shelf::kAmendments,
                                 "SELECT * FROM amendments WHERE tourney = ? ORDER BY serial",
                                 {NumberInField(id)}));
    for (LibraryRow& amendment : later) {
      auto& [serial, owner, made, text, file, unused] = amendment.fields;
      tourneys.back().amendments.push_back({std::move(made), std::move(text), std::move(file)});
    }
  }
  return tourneys;
}

absl::StatusOr<Tourney> ReadTourney(LibraryFile& library, TourneyId id) {
  MINER_ASSIGN_OR_RETURN(
      auto found, ReadTourneys(library, "SELECT * FROM tourneys WHERE id = ?", {RowKey(id)}));
  if (!found.empty()) return std::move(found.front());
  return absl::NotFoundError(absl::StrCat("the library has no tourney ", RowKey(id)));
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
      "(SELECT max(id) FROM used WHERE name = 'tourneys'), "
      "(SELECT max(serial) FROM amendments)",
      {}, [&](const SqlRow& last) {
        rows.serial_ = last.Integer(0);
        rows.study_ = last.Integer(1);
        rows.tourney_ = last.Integer(2);
        rows.amendment_ = last.Integer(3);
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

void NewRows::AddAmendment(TourneyId tourney, const KeptAmendment& amendment) {
  change_->added.push_back(
      {Shelf::kAmendments,
       {absl::StrCat(++amendment_), absl::StrCat(RowKey(tourney)),
        amendment.saved.empty() ? now_ : amendment.saved, amendment.text, amendment.contents}});
}

}  // namespace miner
