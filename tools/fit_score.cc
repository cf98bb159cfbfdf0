// Writes heuristics/scoring/score_weights.tsv. Each study or ending of an even year is to score
// above the sound positions of its family, both those that mining gives and random ones: a logistic
// model of such pairs, drawn towards the prior weights, since the studies are few.
#include <Eigen/Dense>
#include <cmath>
#include <iostream>
#include <vector>

#include <algorithm>
#include <random>
#include "absl/strings/str_format.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/scoring/study_qualities.h"
#include "miner/checking/endings.h"
#include "miner/family/family_tiles.h"
#include "miner/family/tile_sample.h"
#include "miner/ideas/lone_moves.h"
#include "miner/mining/mining.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr int kQualities = kQualityNames.size();
using Row = Eigen::Matrix<double, kQualities, 1>;
using Curvature = Eigen::Matrix<double, kQualities, kQualities>;

constexpr std::uint64_t kRivals = 30;
constexpr std::uint32_t kRandomPositions = 600;
constexpr std::size_t kLeastPlies = 5;
constexpr double kPullOfPrior = 1.5;  // As much as so many studies.
constexpr int kNewtonSteps = 30;

absl::StatusOr<Row> RowOf(Oracle& oracle, Goal goal, const Candidate& candidate) {
  MINER_ASSIGN_OR_RETURN(const Qualities qualities,
                         QualitiesOf(oracle, goal, candidate.position, candidate.line,
                                     candidate.themes, candidate.ending.value_or(Ending())));
  return Row(qualities.items.data());
}

absl::Status AddRandomRivals(Tablebase& tablebase, const MiningRequest& request,
                             std::vector<Candidate>& rivals) {
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(request.family));
  std::vector<PlacedTile> peers;
  for (std::uint64_t index = 0; index < tiles.CountPlacements(); ++index) {
    const std::optional<Board> men = tiles.PlacementAt(index);
    if (!men || !tiles.VisitedKings(*men).Any()) continue;
    MINER_ASSIGN_OR_RETURN(const Tile kings,
                           KingsWithGoal(tablebase, request.goal, *men, Color::kWhite));
    peers.push_back({kings & tiles.VisitedKings(*men), *men});
  }
  SolutionFinder finder(tablebase, request.goal);
  const std::size_t enough = 2 * rivals.size();
  std::vector<Position> sample = SamplePositions(peers, Color::kWhite, kRandomPositions);
  std::shuffle(sample.begin(), sample.end(), std::mt19937(kRandomPositions));  // NOLINT(cert-msc*)
  for (std::size_t i = 0; i < sample.size() && rivals.size() < enough; ++i) {
    MINER_ASSIGN_OR_RETURN(MainLine line, finder.FindIfPlain(sample[i]));
    if (line.moves.empty()) continue;
    MINER_ASSIGN_OR_RETURN(Candidate rival,
                           ScoredCandidate(tablebase, request.goal, sample[i], std::move(line)));
    rivals.push_back(std::move(rival));
  }
  return absl::OkStatus();
}

// What the study has more of than each rival. Those have its pawns, since that is quick to mine.
absl::StatusOr<std::vector<Row>> LeadsOf(Tablebase& tablebase, const StudyEnding& study) {
  std::vector<Row> leads;
  SolutionFinder finder(tablebase, study.goal);
  MINER_ASSIGN_OR_RETURN(const Candidate own, SolvedCandidate(finder, study.start));
  if (own.line.moves.size() < kLeastPlies) return leads;
  MINER_ASSIGN_OR_RETURN(const Row chosen, RowOf(tablebase, study.goal, own));
  const Board& board = study.start.board();
  MiningRequest request{.family = FamilyLike(study.start),
                        .goal = study.goal,
                        .ranking = Ranking::kSolution,
                        .pool = kRivals};
  for (const Square pawn : board.Of(Role::kPawn))
    request.family.fixes.push_back({board.At(pawn).value(), Bitboard::Of(pawn)});
  MINER_ASSIGN_OR_RETURN(MiningResult mined, MineFamily(tablebase, request));
  MINER_RETURN_IF_ERROR(AddRandomRivals(tablebase, request, mined.candidates));
  for (const Candidate& rival : mined.candidates) {
    if (rival.line.moves.empty()) continue;
    MINER_ASSIGN_OR_RETURN(const Row row, RowOf(tablebase, study.goal, rival));
    leads.emplace_back(chosen - row);
  }
  return leads;
}

Row Fit(const std::vector<std::vector<Row>>& studies, const Row& prior) {
  Row weights = prior;
  for (int step = 0; step < kNewtonSteps; ++step) {
    Row slope = kPullOfPrior * (weights - prior);
    Curvature curvature = kPullOfPrior * Curvature::Identity();
    for (const std::vector<Row>& leads : studies) {
      for (const Row& lead : leads) {
        const double upset = 1 / (1 + std::exp(weights.dot(lead)));
        const double share = 1 / static_cast<double>(leads.size());
        slope -= share * upset * lead;
        curvature += share * upset * (1 - upset) * lead * lead.transpose();
      }
    }
    // Half steps, since a whole one may overshoot far from the answer.
    weights -= curvature.ldlt().solve(slope) / 2;
    // What composers merely put up with must earn nothing.
    weights = (prior.array() < 0).select(weights.cwiseMin(0.0), weights);
  }
  return weights;
}

absl::Status FitScore(const std::vector<std::string>& arguments) {
  if (arguments.size() < 2)
    return absl::InvalidArgumentError("usage: fit_score DATA_DIR STUDIES...");
  Tablebase tablebase({.data_dir = arguments.front()});
  std::vector<std::vector<Row>> studies;
  for (const std::string& path : std::span(arguments).subspan(1)) {
    MINER_ASSIGN_OR_RETURN(const std::vector<StudyEnding> endings, ReadEndings(tablebase, path));
    for (const StudyEnding& ending : endings) {
      if (!ending.year || *ending.year % 2 == 1) continue;
      MINER_ASSIGN_OR_RETURN(std::vector<Row> leads, LeadsOf(tablebase, ending));
      std::cerr << ending.title << ": " << leads.size() << " rivals\n";
      if (!leads.empty()) studies.push_back(std::move(leads));
    }
  }
  const Row prior(WeightsOfScore().prior.items.data());
  const Row fitted = Fit(studies, prior);
  for (int i = 0; i < kQualities; ++i)
    std::cout << absl::StrFormat("%s\t%.2f\t%.2f\n", kQualityNames[static_cast<std::size_t>(i)],
                                 prior[i], fitted[i]);
  std::cerr << "Fitted to " << studies.size() << " studies and endings.\n";
  return absl::OkStatus();
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  const absl::Status status = miner::FitScore({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
