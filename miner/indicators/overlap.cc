#include "miner/indicators/overlap.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/container/flat_hash_set.h"
#include "miner/mining/survey.h"
#include "platform/status.h"

namespace miner {
namespace {

double LogChoose(std::uint64_t from, std::uint64_t count) {
  double sum = 0;
  for (std::uint64_t i = 0; i < count; ++i) {
    sum += std::log(static_cast<double>(from - i) / static_cast<double>(i + 1));
  }
  return sum;
}

absl::StatusOr<std::optional<StudyInFamily>> FirstWinIn(Oracle& oracle, const Family& family,
                                                        const Game& game) {
  std::vector<Game::Node> nodes = game.MainLine();
  nodes.insert(nodes.begin(), Game::kRoot);
  for (const Game::Node node : nodes) {
    const std::vector<Position> images = ImagesIn(family, game.position(node));
    if (images.empty()) continue;
    MINER_ASSIGN_OR_RETURN(const Value value, oracle.Probe(images.front(), Metric::kDtz));
    if (value.outcome != Outcome::kWin) continue;
    return std::optional(StudyInFamily{HeadingOf(game), images.front(), value.depth});
  }
  return std::optional<StudyInFamily>();
}

}  // namespace

bool PassesThrough(const Game& game, const Family& family) {
  const auto is_in = [&](Game::Node node) {
    return !ImagesIn(family, game.position(node)).empty();
  };
  const std::vector<Game::Node> nodes = game.MainLine();
  return is_in(Game::kRoot) || std::any_of(nodes.begin(), nodes.end(), is_in);
}

double ChanceOfAtLeast(std::uint64_t hits, std::uint64_t drawn, std::uint64_t marked,
                       std::uint64_t all) {
  double chance = 0;
  for (std::uint64_t k = hits; k <= std::min(drawn, marked); ++k) {
    if (drawn - k > all - marked) continue;
    chance +=
        std::exp(LogChoose(marked, k) + LogChoose(all - marked, drawn - k) - LogChoose(all, drawn));
  }
  return std::min(chance, 1.0);
}

absl::StatusOr<Overlap> MeasureOverlap(Tablebase& tablebase, const Family& family,
                                       std::span<const Game> studies, std::uint64_t top,
                                       Progress* progress) {
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(family));
  MINER_RETURN_IF_ERROR(tiles.Solve(tablebase, Metric::kDtz));
  MINER_ASSIGN_OR_RETURN(const Survey survey, Survey::Take(tiles, tablebase, progress));
  Overlap overlap{family, survey.counts().Count(Outcome::kWin)};
  if (overlap.wins == 0) return overlap;
  overlap.min_dtz = *survey.CutFor(top);
  overlap.top = survey.CountWinsFrom(overlap.min_dtz);

  absl::flat_hash_set<Position> seen;
  for (const Game& game : studies) {
    MINER_ASSIGN_OR_RETURN(std::optional<StudyInFamily> study, FirstWinIn(tablebase, family, game));
    if (!study || seen.contains(study->position)) continue;
    for (const Position& image : ImagesIn(family, study->position)) seen.insert(image);
    study->rank = survey.CountWinsFrom(study->dtz.Next()) + 1;
    if (study->dtz >= overlap.min_dtz) ++overlap.studies_in_top;
    overlap.studies.push_back(*std::move(study));
  }
  std::stable_sort(overlap.studies.begin(), overlap.studies.end(),
                   [](const StudyInFamily& a, const StudyInFamily& b) { return a.dtz > b.dtz; });
  overlap.expected_in_top =
      static_cast<double>(overlap.studies.size() * overlap.top) / static_cast<double>(overlap.wins);
  overlap.p_value =
      ChanceOfAtLeast(overlap.studies_in_top, overlap.studies.size(), overlap.top, overlap.wins);
  return overlap;
}

}  // namespace miner
