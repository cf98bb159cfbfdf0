#include "miner/mining/zugzwang_studies.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "chess/play/symmetry.h"
#include "platform/status.h"

namespace miner {

absl::Status RankByStudies(Tablebase& tablebase, const Family& family, const MiningContext& context,
                           ZugzwangList& list) {
  if (list.zugzwangs.empty()) return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const MiningResult mined, MineFamily(tablebase,
                                                              {.family = family,
                                                               .ranking = Ranking::kSolution,
                                                               .pool = kDefaultPoolOfRuns,
                                                               .themes = {Theme::kThematicTry}},
                                                              context));
  absl::flat_hash_map<Board, std::size_t> numbers;
  for (std::size_t i = 0; i < list.zugzwangs.size(); ++i) {
    const Zugzwang& zugzwang = list.zugzwangs[i];
    numbers[UprightBoard(zugzwang.position)] = i;
    if (zugzwang.full_point)
      numbers.try_emplace(UprightBoard(zugzwang.ColorsReversed().position), i);
  }
  std::vector<bool> is_ranked(list.zugzwangs.size());
  std::vector<Zugzwang> ranked;
  for (const Candidate& study : mined.candidates) {
    const auto number = numbers.find(UprightBoard(study.Zugzwang().value()));
    if (number == numbers.end() || is_ranked[number->second]) continue;
    is_ranked[number->second] = true;
    ranked.push_back(list.zugzwangs[number->second]);
    list.studies.push_back(study);
  }
  for (std::size_t i = 0; i < list.zugzwangs.size(); ++i) {
    if (!is_ranked[i]) ranked.push_back(list.zugzwangs[i]);
  }
  list.zugzwangs = std::move(ranked);
  return absl::OkStatus();
}

}  // namespace miner
