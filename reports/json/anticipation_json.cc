#include "reports/json/anticipation_json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "reports/text/anticipation_text.h"

namespace miner {
namespace {

Json KnownStudyJson(const KnownStudy& study) {
  Json json = {{"id", Number(study.id)}, {"fen", ToFen(study.start)}};
  json.update(HeadingJson(study.heading));
  json["title"] = study.heading.Title();
  return json;
}

}  // namespace

Json HeadingJson(const StudyHeading& heading) {
  Json json = {{"composer", heading.ComposerText()},
               {"composers", heading.composers},
               {"year", NumberOrNull(heading.year)},
               {"source", heading.source},
               {"stipulation", StipulationName(heading.stipulation)},
               {"flags", heading.flags}};
  if (!heading.task.empty()) json["task"] = heading.task;
  return json;
}

Json AnticipationJson(const Anticipation& anticipation) {
  const Transform& transform = anticipation.transform;
  Json json = {{"kind", KindName(anticipation.kind)}};
  json.update(KnownStudyJson(anticipation.study));
  json.update({{"ply", anticipation.ply},
               {"move", anticipation.ours.move_number()},
               {"position", ToFen(anticipation.ours)},
               {"known_move", anticipation.theirs.move_number()},
               {"known_position", ToFen(anticipation.theirs)},
               {"shared_plies", anticipation.shared_plies},
               {"in_side_line", anticipation.in_side_line},
               {"shift_files", transform.shift.files},
               {"shift_ranks", transform.shift.ranks},
               {"flipped", !transform.symmetry.IsIdentity()},
               {"colors_reversed", transform.reverses_colors},
               {"text", AnticipationText(anticipation)}});
  return json;
}

Json PrecedentsJson(const Precedents& precedents) {
  Json json = {{"anticipations", Json::array()},
               {"zugzwangs", Json::array()},
               {"look_alikes", Json::array()}};
  for (const Anticipation& anticipation : precedents.anticipations) {
    json["anticipations"].push_back(AnticipationJson(anticipation));
  }
  for (const ZugzwangPassage& passage : precedents.zugzwangs) {
    json["zugzwangs"].push_back({{"ply", passage.ply},
                                 {"move", passage.position.move_number()},
                                 {"fen", ToFen(passage.position)},
                                 {"id", passage.id ? Json(Number(*passage.id)) : Json()}});
  }
  for (const LookAlike& other : precedents.look_alikes) {
    Json entry = KnownStudyJson(other.study);
    entry["distance"] = std::round(other.distance * 100) / 100;
    json["look_alikes"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace miner
