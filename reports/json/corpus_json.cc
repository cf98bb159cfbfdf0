#include "reports/json/corpus_json.h"

#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "chess/notation/gbr.h"
#include "chess/notation/pgn_writer.h"
#include "chess/notation/san.h"
#include "reports/json/anticipation_json.h"
#include "reports/json/zugzwang_json.h"

namespace miner {
namespace {

// The heading and the main line.
Json EntryJson(const Entry& entry) {
  const Game& game = entry.game;
  const std::optional<Zugzwang> zugzwang = AsZugzwang(game);
  Json json = {{"id", Number(entry.id)},
               {"kind", zugzwang ? "zugzwang" : "study"},
               {"fen", ToFen(game.start())},
               {"material", Material::Of(game.start().board()).Name()},
               {"gbr", ToGbrWithKings(game.start().board())},
               {"origin", entry.origin},
               {"verdict", entry.verdict ? Json(VerdictName(*entry.verdict)) : Json()}};
  if (zugzwang) {
    json.update(ZugzwangJson(*zugzwang));
  } else {
    json.update(HeadingJson(HeadingOf(game)));
    json["line"] = ToSanLine(game.start(), game.MovesOf(FirstSolutionLine(game).nodes));
  }
  return json;
}

}  // namespace

std::string EntriesJson::Begin(std::size_t /*total*/) {
  return JsonListDocument::Begin({{"entries", Json::array()}});
}

std::string EntriesJson::Add(const FoundEntry& found) {
  Json json = EntryJson(found.entry);
  json["pgn"] = ToPgn(found.entry.game);
  return document_.Add(json);
}

std::string EntriesJson::End() { return document_.End(); }

std::string SearchJson::Begin(std::size_t total) {
  return JsonListDocument::Begin({{"total", total}, {"entries", Json::array()}});
}

Json MatchedEntryJson(const FoundEntry& found) {
  const Game& game = found.entry.game;
  Json json = EntryJson(found.entry);
  json["match"] = {{"fen", ToFen(game.position(found.node))},
                   {"path", ToSanLine(game.start(), game.MovesOf(game.PathTo(found.node)))}};
  return json;
}

std::string SearchJson::Add(const FoundEntry& found) {
  return document_.Add(MatchedEntryJson(found));
}

std::string SearchJson::End() { return document_.End(); }

Json ImportJson(const ImportReport& report) {
  return JsonDocument({{"imported", report.imported},
                       {"duplicates", report.duplicates},
                       {"rejected", report.rejected},
                       {"rejections", report.rejections},
                       {"warnings", report.warnings}});
}

Json CorpusSummaryJson(const CorpusSummary& summary) {
  CorpusSummary::Tally by_verdict;
  for (const auto& [verdict, count] : summary.by_verdict) by_verdict[VerdictName(verdict)] = count;
  return JsonDocument({{"file", summary.file.empty() ? Json() : Json(summary.file)},
                       {"file_bytes", summary.file_bytes},
                       {"entries", summary.studies + summary.half_point + summary.full_point},
                       {"studies", summary.studies},
                       {"half_point", summary.half_point},
                       {"full_point", summary.full_point},
                       {"built_in_zugzwangs", summary.built_in_zugzwangs},
                       {"positions", summary.positions},
                       {"flagged_unsound", summary.flagged_unsound},
                       {"first_year", NumberOrNull(summary.first_year)},
                       {"last_year", NumberOrNull(summary.last_year)},
                       {"by_men", HistogramJson(summary.by_men)},
                       {"by_stipulation", summary.by_stipulation},
                       {"by_origin", summary.by_origin},
                       {"by_verdict", by_verdict}});
}

Json CorpusVerificationJson(const CorpusVerification& verification) {
  using Verdict = EntryVerdict;
  Json faults = Json::array();
  for (const CorpusVerification::Fault& fault : verification.faults) {
    faults.push_back(EntryJson(fault.entry));
    faults.back()["reason"] = fault.reason;
  }
  return JsonDocument({{"confirmed", verification.Count(Verdict::kConfirmed)},
                       {"illegal", verification.Count(Verdict::kIllegal)},
                       {"wrong_result", verification.Count(Verdict::kWrongResult)},
                       {"out_of_reach", verification.Count(Verdict::kOutOfReach)},
                       {"no_claim", verification.Count(Verdict::kNoClaim)},
                       {"index_rebuilt", verification.index_was_rebuilt},
                       {"faults", std::move(faults)}});
}

}  // namespace miner
