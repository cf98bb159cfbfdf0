#include "reports/pages/family_page.h"

#include <nlohmann/json.hpp>
#include <set>

#include "reports/json/anticipation_json.h"
#include "reports/json/family_json.h"
#include "reports/pages/page.h"
#include "reports/pgn/study_pgn.h"
#include "reports/text/family_words.h"
#include "reports/text/numbers.h"
#include "reports/text/statistics_text.h"

namespace miner {
namespace {

Json KingMapJson(const KingMap& map) {
  Json squares = Json::array();
  for (const std::optional<Value>& value : map) {
    squares.push_back(value ? Json{static_cast<int>(value->outcome), value->depth.count()}
                            : Json());
  }
  return squares;
}

Asides AddSpareMoves(Game& study, const Illustration& illustration) {
  const std::vector<Game::Node> line = study.MainLine();
  Asides asides;
  for (const SpareMove& spare : illustration.spare_moves) {
    const Game::Node node = study.AddLine(study.parent(line[spare.ply]), {&spare.move, 1});
    asides[node] = spare.is_time_waster ? "time-waster" : "minor dual";
  }
  return asides;
}

std::vector<Theme> ThemesOfGroup(const MiningResult& result, std::size_t group) {
  std::set<Theme> themes;
  for (const Candidate& candidate : result.candidates) {
    if (candidate.group == group) themes.insert(candidate.themes.begin(), candidate.themes.end());
  }
  return {themes.begin(), themes.end()};
}

Json CardJson(const FamilyReport& report, const WrittenIdea& card) {
  const Candidate& candidate = report.result.candidates[card.candidate];
  Json json = {{"rank", card.candidate + 1}, {"group_size", candidate.group_size}};
  json.update(CandidateJson(candidate));
  json["task"] = TaskText(candidate.position, report.result.request.goal);
  json["measures"] = MeasuresText(candidate, report.result.rules);
  json["anticipations"] =
      PrecedentsJson(report.novelty.precedents.at(card.candidate))["anticipations"];
  Game study = card.study;
  Asides asides;
  if (card.illustration) {
    const ByColor<KingMap>& maps = card.illustration->king_maps;
    json["king_maps"] = {{"white", KingMapJson(maps[Color::kWhite])},
                         {"black", KingMapJson(maps[Color::kBlack])}};
    asides = AddSpareMoves(study, *card.illustration);
  }
  json["play"] = PlayJson(study, IdeaPgn(report, card), asides);
  json["variants"] = Json::array();
  for (const WrittenIdea& variant : card.variants) {
    json["variants"].push_back(CardJson(report, variant));
  }
  return json;
}

}  // namespace

Json FamilyPageJson(const FamilyReport& report) {
  const MiningResult& result = report.result;
  const FamilyPage& page = report.page;
  Json extras = {{"counting", CountingText(result.request.family, {})},
                 {"pool", PoolText(result.cut)},
                 {"fates", Json::array()},
                 {"sound", page.sound},
                 {"novel", page.novel},
                 {"grouped", report.listing.grouped},
                 {"known_studies", Json::array()},
                 {"ideas", Json::array()}};
  for (const PoolFate& fate : FatesOfPool(result))
    extras["fates"].push_back(WithSeparators(fate.count) + " " + fate.name);
  for (const FamilyMember& member : page.members) {
    Json json = HeadingJson(member.heading);
    json["title"] = member.heading.Title();
    json["move"] = member.move_number;
    json["dtz"] = member.dtz.count();
    extras["known_studies"].push_back(std::move(json));
  }
  for (const WrittenIdea& card : page.cards) {
    const Candidate& best = result.candidates[card.candidate];
    extras["ideas"].push_back(CardJson(report, card));
    extras["ideas"].back()["group_themes"] =
        ThemeNames(report.listing.grouped ? ThemesOfGroup(result, best.group) : best.themes);
  }
  return PageJson("family", FamilyJson(result, {.top = 0}, report.novelty), page.games,
                  std::move(extras));
}

std::string FamilyHtml(const FamilyReport& report) { return HtmlPage(FamilyPageJson(report)); }

}  // namespace miner
