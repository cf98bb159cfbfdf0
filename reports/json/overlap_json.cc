#include "reports/json/overlap_json.h"

#include <nlohmann/json.hpp>

#include "chess/notation/fen.h"
#include "reports/json/json.h"
#include "reports/text/check_words.h"
#include "workbench/requests/family_fields.h"

namespace miner {

Json OverlapJson(const Overlap& overlap) {
  Json studies = Json::array();
  for (const StudyInFamily& study : overlap.studies) {
    studies.push_back({{"composers", study.heading.composers},
                       {"year", study.heading.year ? Json(*study.heading.year) : Json()},
                       {"fen", ToFen(study.position)},
                       {"dtz", study.dtz.count()},
                       {"rank", study.rank},
                       {"in_top", study.dtz >= overlap.min_dtz}});
  }
  return JsonDocument({{"family", FamilyArguments(overlap.family)},
                       {"wins", overlap.wins},
                       {"top", overlap.top},
                       {"min_dtz", overlap.min_dtz.count()},
                       {"studies_in_family", overlap.studies.size()},
                       {"studies_in_top", overlap.studies_in_top},
                       {"expected_in_top", overlap.expected_in_top},
                       {"p_value", overlap.p_value},
                       {"studies", std::move(studies)},
                       {"caution", MiningCaution(/*anonymize=*/false)}});
}

}  // namespace miner
