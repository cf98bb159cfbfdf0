#include "reports/json/composing_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "heuristics/scoring/solution_score.h"
#include "reports/json/family_json.h"
#include "reports/json/opinion_json.h"
#include "reports/text/composition_text.h"

namespace miner {
namespace {

Json MissingTablesJson(const std::vector<MissingTable>& missing) {
  Json tables = Json::array();
  for (const MissingTable& table : missing) {
    tables.push_back({{"material", table.material.Name()},
                      {"positions", table.positions},
                      {"budget", table.budget ? Json(*table.budget) : Json()}});
  }
  return tables;
}

Json NeighbourListJson(const std::vector<NearbyStudy>& neighbours, std::size_t top) {
  Json list = Json::array();
  for (const NearbyStudy& found : std::span(neighbours).first(std::min(top, neighbours.size()))) {
    Json entry = {{"change", found.change.Name()},
                  {"kind", ChangeKindName(found.change.kind)},
                  {"kept_moves", found.kept_moves}};
    entry.update(CandidateJson(found.study));
    list.push_back(std::move(entry));
  }
  return list;
}

}  // namespace

Json ComposedStudyJson(const ComposedStudy& composed) {
  const Sketch& sketch = composed.sketch;
  Json json = CandidateJson(composed.study);
  json.update(
      {{"moves_added", sketch.Moves()},
       {"plies_added", sketch.plies},
       {"men", sketch.start.MenCount()},
       {"added_men", sketch.added_men},
       {"sacrifices",
        {{"white", sketch.sacrifices[Color::kWhite]}, {"black", sketch.sacrifices[Color::kBlack]}}},
       {"cured", sketch.is_cured},
       {"take_backs", TakeBackTexts(sketch)},
       {"knowledge", sketch.basis == Basis::kOpinion ? "opinion" : "exact"},
       {"exact_from_ply", sketch.opinion_plies},
       {"finished", composed.is_finished},
       {"knowledge_text", KnowledgeText(composed)}});
  return json;
}

Json CompositionJson(const Composition& composition) {
  Json studies = Json::array();
  for (const ComposedStudy& composed : composition.studies)
    studies.push_back(ComposedStudyJson(composed));
  return JsonDocument(
      {{"goal", GoalName(composition.goal)},
       {"rules", RulesName(composition.rules)},
       {"rounds", composition.rounds},
       {"steps_judged", composition.steps_judged},
       {"engine", composition.source ? Json(composition.source->engine) : Json()},
       {"why_none", studies.empty() ? Json(SetbackText(composition.setback, true)) : Json()},
       {"studies", studies}});
}

Json NeighboursJson(const PastTheTables<Neighbourhood>& lists, std::size_t top) {
  const Neighbourhood& neighbourhood = lists.exact;
  return JsonDocument({{"fen", ToFen(neighbourhood.position)},
                       {"goal", GoalName(neighbourhood.goal)},
                       {"rules", RulesName(neighbourhood.rules)},
                       {"verdict", VerdictName(neighbourhood.verdict)},
                       {"line", ToSanLine(neighbourhood.position, neighbourhood.line)},
                       {"examined", neighbourhood.examined},
                       {"not_examined", neighbourhood.beyond_reach.size()},
                       {"by_bounds", neighbourhood.by_bounds},
                       {"neighbours", NeighbourListJson(neighbourhood.same_idea, top)},
                       {"twins", NeighbourListJson(neighbourhood.twins, top)},
                       {"tables_needed", MissingTablesJson(neighbourhood.missing)},
                       {"opinion", OpinionJson(lists.opined, top)}});
}

Json IntroductionsJson(const PastTheTables<Introductions>& lists, std::size_t top) {
  const Introductions& introductions = lists.exact;
  Json list = Json::array();
  for (const Introduction& found :
       std::span(introductions.found).first(std::min(top, introductions.found.size()))) {
    Json entry = {{"plies", found.plies},
                  {"moves", found.Moves()},
                  {"quiet_moves", found.quiet_moves},
                  {"added_men", found.added_men},
                  {"by_search", found.by_search}};
    entry.update(CandidateJson(found.study));
    list.push_back(std::move(entry));
  }
  return JsonDocument({{"fen", ToFen(introductions.position)},
                       {"goal", GoalName(introductions.goal)},
                       {"rules", RulesName(introductions.rules)},
                       {"line", ToSanLine(introductions.position, MovesOf(introductions.line))},
                       {"introductions", list},
                       {"by_bounds", introductions.by_bounds},
                       {"narrowed", introductions.narrowed},
                       {"goes_deeper", introductions.goes_deeper},
                       {"tables_needed", MissingTablesJson(introductions.missing)},
                       {"opinion", OpinionJson(lists.opined, top)}});
}

}  // namespace miner
