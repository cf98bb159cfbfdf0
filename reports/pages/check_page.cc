#include "reports/pages/check_page.h"

#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "reports/json/check_json.h"
#include "reports/pages/judged_play.h"
#include "reports/pages/page.h"
#include "reports/pgn/check_pgn.h"
#include "reports/text/check_words.h"
#include "reports/text/mining_words.h"

namespace miner {
namespace {

Json StudyDrawingsJson(const CheckRequest& request, const CheckedEntry& study) {
  Json json = {{"title", StudyTitle(study)},
               {"task", ""},
               {"caution", study.indicators.HasPlace() ? MiningCaution(request.anonymize) : ""},
               {"attention", study.Attention()},
               {"play", {{"nodes", Json::array({{{"fen", ToFen(study.setup)}}})}, {"pgn", ""}}},
               {"line_nodes", Json::array()},
               {"family_wins", Json::object()}};
  if (!study.judgement) return json;
  const StudyJudgement& judgement = *study.judgement;
  json["task"] = StipulationText(judgement, study.opinion ? study.opinion->goal : judgement.goal);
  json["play"] = JudgedPlayJson(study, CheckedStudyPgn(request, study));
  if (!judgement.lines.empty()) {
    for (const JudgedMove& move : judgement.lines.front().moves) {
      json["line_nodes"].push_back(static_cast<std::size_t>(judgement.game.parent(move.node)));
    }
  }
  if (const auto& easiest = study.indicators.easiest) {
    json["family_wins"] =
        HistogramJson(study.indicators.positions[easiest->position].places[easiest->place].wins);
  }
  return json;
}

}  // namespace

Json SheetJson(const CheckRequest& request, const CheckedEntry& study) {
  return {{"study", CheckedStudyJson(request, study)},
          {"drawings", StudyDrawingsJson(request, study)},
          {"plays", PlaysJson(study.games)}};
}

Json BriefVerdictJson(const CheckedEntry& study) {
  Json json = {{"verdict", VerdictName(study.verdict)}, {"opinion", nullptr}};
  if (study.opinion) json["opinion"] = VerdictName(study.opinion->verdict);
  if (study.judgement) {
    json["task"] = StipulationText(*study.judgement,
                                   study.opinion ? study.opinion->goal : study.judgement->goal);
  }
  return json;
}

std::string CheckHtml(const CheckReport& report) {
  Json studies = Json::array();
  for (const CheckedEntry& study : report.studies) {
    studies.push_back(StudyDrawingsJson(report.request, study));
  }
  return HtmlPage(PageJson(
      "check", CheckJson(report), report.games,
      {{"studies", std::move(studies)}, {"tolerance", ToleranceText(report.request.tolerance)}}));
}

}  // namespace miner
