#include "miner/composing/neighbours.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "chess/history/codex.h"
#include "chess/history/reachability.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/lines/viewpoint.h"
#include "heuristics/study/soundness.h"
#include "platform/status.h"
#include "solver/values/refusal.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

// The length of the longest common subsequence of White's moves.
int KeptMoves(std::span<const Move> line, std::span<const Move> models, const Change& change) {
  std::vector<int> row((models.size() + 1) / 2 + 1);
  for (std::size_t ply = 0; ply < line.size(); ply += 2) {
    const std::vector<int> above = row;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const bool like = IsLike(line[ply], models[2 * (i - 1)], change);
      row[i] = std::max({above[i], row[i - 1], above[i - 1] + (like ? 1 : 0)});
    }
  }
  return row.back();
}

// In a cooked position, the first move with the best sequel is taken for the intended one.
absl::StatusOr<std::vector<Move>> IntendedLine(SolutionFinder& finder, const Position& position) {
  MINER_ASSIGN_OR_RETURN(const Candidate own, SolvedCandidate(finder, position));
  if (!own.line.moves.empty()) return own.Moves();
  std::vector<Move> best;
  double best_score = -1;
  const Viewpoint viewpoint = Viewpoint::Upright(position);
  const Position start = viewpoint(position);
  MINER_ASSIGN_OR_RETURN(const auto keys, MovesKeeping(finder.oracle(), finder.goal(), start));
  for (const RankedMove& key : keys) {
    MINER_ASSIGN_OR_RETURN(MainLine line, finder.BeginningWith(start, key.move));
    MINER_ASSIGN_OR_RETURN(const Candidate cook,
                           ScoredCandidate(finder.oracle(), finder.goal(), start, std::move(line)));
    if (cook.score <= best_score) continue;
    best_score = cook.score.value();
    best = cook.Moves();
  }
  if (best.empty())
    return absl::InvalidArgumentError("White has no move here, so there is no study");
  return viewpoint.Back()(best);
}

// A sound study in this setting: with the intended line if it holds, else with its own.
absl::StatusOr<std::optional<NearbyStudy>> StudyIn(SolutionFinder& finder,
                                                   const ChangedSetting& setting,
                                                   std::span<const Move> intended) {
  const Position& position = setting.position;
  Oracle& oracle = finder.oracle();
  MINER_ASSIGN_OR_RETURN(const bool has_result, HasResult(oracle, finder.goal(), position));
  if (!has_result ||
      JudgeReachability(position, kStudyHistoryPlies, oracle.rules()) != Reachability::kReachable) {
    return std::nullopt;
  }
  MINER_ASSIGN_OR_RETURN(MainLine line, finder.Confirm(position, ReplayedLine(setting, intended)));
  if (line.moves.empty()) {
    MINER_ASSIGN_OR_RETURN(line, finder.Find(position));
  }
  if (line.moves.empty()) return std::nullopt;
  MINER_ASSIGN_OR_RETURN(Candidate study,
                         ScoredCandidate(oracle, finder.goal(), position, std::move(line)));
  const int kept = KeptMoves(study.Moves(), intended, setting.change);
  return NearbyStudy{setting.change, std::move(study), kept};
}

void SortIntoLists(std::span<std::optional<NearbyStudy>> studies, Neighbourhood& result) {
  const auto white_moves = static_cast<int>((result.line.size() + 1) / 2);
  for (std::optional<NearbyStudy>& found : studies) {
    if (!found) continue;
    const std::vector<LineMove>& line = found->study.line.moves;
    const bool is_same = result.line.empty() || 2 * found->kept_moves > white_moves ||
                         IsLike(line.front().move, result.line.front(), found->change);
    (is_same ? result.same_idea : result.twins).push_back(*std::move(found));
  }
  const auto twin_merit = [](const NearbyStudy& twin) {
    const bool has_play = twin.study.line.moves.size() > 1;
    return std::tuple(has_play, -twin.study.position.MenCount(), twin.study.score);
  };
  std::stable_sort(result.twins.begin(), result.twins.end(),
                   [&](const auto& a, const auto& b) { return twin_merit(a) > twin_merit(b); });
  std::stable_sort(
      result.same_idea.begin(), result.same_idea.end(), [&](const auto& a, const auto& b) {
        return std::pair(a.kept_moves, twin_merit(a)) > std::pair(b.kept_moves, twin_merit(b));
      });
}

// The position's goal, intended line and verdict.
absl::StatusOr<Neighbourhood> ReadOriginal(Oracle& oracle, const NeighboursRequest& request) {
  Neighbourhood result{.position = WithCodexRights(request.position, RooksThatCastle(request.line)),
                       .rules = oracle.rules(),
                       .line = request.line};
  // A bust has no result to go by.
  const absl::StatusOr<Goal> goal = request.goal && !request.line.empty()
                                        ? *request.goal
                                        : GoalAt(oracle, result.position, request.goal);
  if (!absl::IsInvalidArgument(goal.status())) MINER_RETURN_IF_ERROR(goal.status());
  result.goal = goal.value_or(request.goal.value_or(Goal::kDraw));
  if (result.line.empty() && goal.ok()) {
    SolutionFinder finder(oracle, result.goal, request.tolerance);
    MINER_ASSIGN_OR_RETURN(result.line, IntendedLine(finder, result.position));
  }
  MINER_ASSIGN_OR_RETURN(const StudyJudgement judgement,
                         JudgeStudy(oracle, request.position, result.line,
                                    {.goal = result.goal,
                                     .tolerance = request.tolerance,
                                     .extend = false,
                                     .remarks = false}));
  result.verdict = judgement.verdict;
  // Moves that are only proof need not be unique in a neighbour either.
  const auto judged =
      judgement.lines.empty() ? std::span<const JudgedMove>() : judgement.lines.front().moves;
  for (std::size_t ply = 1; ply < std::min(judged.size(), result.line.size()); ++ply) {
    if (judged[ply].part == JudgedMove::Part::kProof) result.line.resize(ply);
  }
  return result;
}

}  // namespace

absl::StatusOr<Neighbourhood> FindNeighbours(Tablebase& tablebase, const NeighboursRequest& request,
                                             Progress* progress) {
  if (request.position.turn() != Color::kWhite) {
    return absl::InvalidArgumentError("neighbours needs a position with White to move");
  }
  const Purpose purpose =
      Purpose("neighbours").With(request.line, request.goal, ToleranceText(request.tolerance));
  MINER_ASSIGN_OR_RETURN(Reach reach,
                         Reach::Around(tablebase, request.position, purpose, request.budget,
                                       request.unlimited ? kNoLimit : kMostTilesUnasked));
  Oracle& oracle = reach.oracle();
  MINER_ASSIGN_OR_RETURN(Neighbourhood result, ReadOriginal(oracle, request));
  result.by_bounds = reach.IsByProofs();

  std::vector<ChangedSetting> settings = SettingsNear(request.position);
  std::vector<Position> positions;
  positions.reserve(settings.size());
  for (ChangedSetting& setting : settings) {
    setting.position = WithCodexRights(setting.position, RooksThatCastle(result.line));
    positions.push_back(setting.position);
  }
  MINER_ASSIGN_OR_RETURN(const std::vector<bool> in_reach, reach.Extend(positions));
  result.missing = reach.Missing();

  SolutionFinder finder(oracle, result.goal, request.tolerance);
  std::vector<std::optional<NearbyStudy>> studies(settings.size());
  std::vector<std::uint8_t> is_examined(settings.size());
  const auto examine = [&](std::uint64_t i) -> absl::Status {
    if (!in_reach[i]) return absl::OkStatus();
    auto study = StudyIn(finder, settings[i], result.line);
    // Bounds may leave the play open, and the search of play with a right to castle has a limit.
    if (IsOutOfReach(study.status())) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(studies[i], std::move(study));
    is_examined[i] = 1;
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(oracle.ForEach(settings.size(), examine, progress, "trying changes"));
  for (std::size_t i = 0; i < settings.size(); ++i) {
    if (is_examined[i] == 0) result.beyond_reach.push_back(settings[i]);
  }
  result.examined = settings.size() - result.beyond_reach.size();
  SortIntoLists(studies, result);
  return result;
}

}  // namespace miner
