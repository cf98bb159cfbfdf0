#include "reports/pages/tourney_page.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "chess/notation/fen.h"
#include "chess/notation/pgn_writer.h"
#include "reports/json/anticipation_json.h"
#include "reports/pages/check_page.h"
#include "reports/pages/page.h"
#include "reports/text/anticipation_text.h"
#include "reports/text/mining_words.h"

namespace miner {
namespace {

std::string NamelessFault(const TourneyEntry& entry) {
  return absl::StrCat("entry ", entry.number,
                      ": it cannot be read to the end; the reason may hold names, and is left out");
}

Json EntryVersionJson(const EntryVersion& version) {
  const GameRecord& record = version.record;
  Json json = {{"saved", version.saved},
               {"file", version.file},
               {"text", version.faulty_text},
               {"language", LanguageName(version.reading.language)},
               {"warnings", record.warnings}};
  if (record.setup) json["fen"] = ToFen(*record.setup);
  if (!record.fault.ok()) json["fault"] = std::string(record.fault.message());
  if (!record.fault.ok() || !record.game) return json;
  json["text"] = ToPgn(*record.game);
  json["language"] = LanguageName(Language::kEnglish);
  return json;
}

Json KeptVerdictJson(const TourneyEntry& entry, std::int64_t known) {
  const KeptVerdict& verdict = entry.verdict.value();
  Json json = {{"serial", verdict.serial},
               {"digest", Digest({verdict.text})},
               {"made", verdict.made},
               {"tolerate", verdict.grounds.at("tolerance")},
               {"stale", entry.stale}};
  if (verdict.serial > known) json["sheets"] = Json::parse(verdict.text);
  return json;
}

Json TourneyEntryJson(const TourneyEntry& entry, bool anonymize, std::int64_t known) {
  Json json = {{"number", entry.number},
               {"composer", anonymize ? "" : entry.latest().Heading().ComposerText()},
               {"withdrawn", entry.is_withdrawn},
               {"readable", entry.latest().IsReadable()},
               {"corrections", entry.versions.size() - 1},
               {"distinction", entry.distinction},
               {"comment", entry.comment},
               {"versions", Json::array()}};
  if (entry.verdict) json["verdict"] = KeptVerdictJson(entry, known);
  if (anonymize) return json;
  for (const EntryVersion& version : entry.versions)
    json["versions"].push_back(EntryVersionJson(version));
  return json;
}

// Of the entries that have no sheet, or whose sheet does not show all their moves.
Json ReadingErrorsJson(const JudgedTourney& tourney) {
  Json errors = Json::array();
  for (const TourneyEntry& entry : tourney.state.entries) {
    const EntryVersion& version = entry.latest();
    if (entry.is_withdrawn || version.record.fault.ok() || version.IsIllegal()) continue;
    const std::string composer = version.Heading().ComposerText();
    errors.push_back(tourney.judging.anonymize
                         ? NamelessFault(entry)
                         : absl::StrCat(version.record.fault.message(), " (entry ", entry.number,
                                        composer.empty() ? "" : ", ", composer, ")"));
  }
  return errors;
}

}  // namespace

std::string VerdictToKeep(const CheckRequest& request, std::span<const CheckedEntry> parts) {
  Json sheets = Json::array();
  for (const CheckedEntry& part : parts) sheets.push_back(SheetJson(request, part));
  return CompactJson(sheets);
}

std::string LikenessesToKeep(std::span<const EntryLikeness> likenesses) {
  Json list = Json::array();
  for (const EntryLikeness& likeness : likenesses) {
    Json json = AnticipationJson(likeness.other);
    json["entry"] = likeness.entry;
    json["title"] = absl::StrCat("Entry ", Number(likeness.other.study.id));
    json["text"] = LikenessText(likeness.other);
    list.push_back(std::move(json));
  }
  return CompactJson(list);
}

Json TourneyHeadJson(const TourneyState& state) {
  return {
      {"id", state.id}, {"saved", state.saved}, {"name", state.name}, {"changed", state.changed}};
}

Json TourneyJson(const JudgedTourney& tourney, std::int64_t known) {
  const TourneyState& state = tourney.state;
  const bool anonymize = tourney.judging.anonymize;
  Json json = TourneyHeadJson(state);
  if (anonymize && state.is_named_after_file) json["name"] = "";
  json.update({{"judge", state.judge},
               {"preface", state.preface},
               {"encoding", state.encoding},
               {"tolerate", ToleranceText(state.tolerance)},
               {"indicators", state.indicators},
               {"order", state.order},
               {"likenesses", tourney.likenesses ? Json::parse(*tourney.likenesses) : Json()},
               {"entries", Json::array()}});
  for (const TourneyEntry& entry : state.entries)
    json["entries"].push_back(TourneyEntryJson(entry, anonymize, known));
  return json;
}

Json TourneyReportJson(const JudgedTourney& tourney) {
  const TourneyState& state = tourney.state;
  const CheckRequest& judging = tourney.judging;
  Json errors = ReadingErrorsJson(tourney);
  Json studies = Json::array();
  Json drawings = Json::array();
  Json plays = Json::object();
  std::string pgn;
  for (const TourneyEntry& entry : state.entries) {
    if (entry.NeedsCheck())
      errors.push_back(absl::StrCat("entry ", entry.number, " has no verdict; check it again"));
    if (!entry.IsJudged() || entry.NeedsCheck()) continue;
    for (const Json& sheet : Json::parse(entry.verdict.value().text)) {
      studies.push_back(sheet.at("study"));
      drawings.push_back(sheet.at("drawings"));
      plays.update(sheet.at("plays"));
      pgn += sheet.at("drawings").at("play").at("pgn").get<std::string>();
    }
  }
  Json page =
      PageJson("check",
               {{"rules", RulesName(Rules::kCodex)},
                {"studies", std::move(studies)},
                {"errors", errors},
                {"engine_faults", tourney.engine_faults},
                {"caution", MiningCaution(judging.anonymize)}},
               {},
               {{"studies", std::move(drawings)},
                {"tourney", judging.anonymize && state.is_named_after_file ? "" : state.name},
                {"tolerance", ToleranceText(judging.tolerance)},
                {"likenesses", Json::parse(tourney.likenesses.value_or("[]"))}});
  page["plays"] = plays;
  return {{"errors", std::move(errors)},
          {"plays", std::move(plays)},
          {"pgn", pgn},
          {"html", HtmlPage(page)}};
}

}  // namespace miner
