#include "miner/mining/candidate.h"

#include <algorithm>

#include "chess/motifs/mate_picture.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/taste/study_traits.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {

std::vector<Move> Candidate::Moves() const { return MovesOf(line.moves); }

bool Candidate::Shows(Theme theme) const { return std::ranges::count(themes, theme) > 0; }

std::optional<Position> Candidate::Zugzwang() const {
  const auto found = std::ranges::find(highlights, Theme::kZugzwang, &Highlight::theme);
  if (found == highlights.end()) return std::nullopt;
  const std::vector<Move> moves = Moves();
  return position.AfterLine(std::span(moves).first(found->ply + 1));
}

absl::Status Describe(Oracle& oracle, Goal goal, Candidate& candidate) {
  const Position& start = candidate.position;
  const std::vector<Move> moves = candidate.Moves();
  if (moves.empty()) return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(candidate.highlights, FindHighlights(oracle, goal, start, moves));
  MINER_ASSIGN_OR_RETURN(candidate.ending, EndingOf(oracle, goal, start, moves));
  if (goal == Goal::kWin) {
    MINER_ASSIGN_OR_RETURN(candidate.ending->concession,
                           FindConcession(oracle, start, moves, candidate.ending->kind));
  }
  std::vector<Position> ends = {start.AfterLine(moves)};
  for (const std::vector<LineMove>& other : candidate.line.others) {
    const Position end = start.AfterLine(MovesOf(other));
    if (std::ranges::any_of(ends,
                            [&end](const Position& earlier) { return IsEcho(end, earlier); })) {
      candidate.highlights.push_back({Theme::kEcho});
      break;
    }
    ends.push_back(end);
  }
  if (oracle.SourceOf(start) == Source::kProofs &&
      std::ranges::count(candidate.highlights, Theme::kLogicalTry, &Highlight::theme) == 0) {
    if (auto shown = FindPlanPutOff(PositionsAlong(start, moves), candidate.line.moves))
      candidate.highlights.push_back(*std::move(shown));
  }
  candidate.themes = ThemesOf(candidate.highlights);
  return absl::OkStatus();
}

absl::Status DescribeAndScore(Oracle& oracle, Goal goal, Candidate& candidate) {
  MINER_RETURN_IF_ERROR(Describe(oracle, goal, candidate));
  MINER_ASSIGN_OR_RETURN(const Traits traits, TraitsOf(oracle, goal, candidate));
  candidate.score = TasteInStudies().Weigh(goal, traits);
  return absl::OkStatus();
}

absl::StatusOr<Traits> TraitsOf(Oracle& oracle, Goal goal, const Candidate& candidate) {
  return TraitsOfStudy(oracle, goal, candidate.position, candidate.line, candidate.themes,
                       candidate.ending.value_or(Ending()));
}

absl::Status AddCommentaries(Oracle& oracle, Goal goal, std::span<Candidate* const> candidates) {
  const auto comment = [&](std::uint64_t i) -> absl::Status {
    Candidate& candidate = *candidates[i];
    MINER_ASSIGN_OR_RETURN(
        candidate.commentary,
        OrIfOutOfReach(CommentOn(oracle, goal, candidate.position, candidate.Moves())));
    return absl::OkStatus();
  };
  return oracle.ForEach(candidates.size(), comment, nullptr, {});
}

absl::StatusOr<Candidate> SolvedCandidate(SolutionFinder& finder, const Position& position) {
  MINER_ASSIGN_OR_RETURN(MainLine line, finder.Find(position));
  return ScoredCandidate(finder.oracle(), finder.goal(), position, std::move(line));
}

absl::StatusOr<Candidate> ScoredCandidate(Oracle& oracle, Goal goal, const Position& position,
                                          MainLine line) {
  Candidate candidate{.position = position, .line = std::move(line)};
  if (goal == Goal::kWin) {
    MINER_ASSIGN_OR_RETURN(candidate.value, oracle.Probe(position, Metric::kDtz));
  }
  MINER_RETURN_IF_ERROR(DescribeAndScore(oracle, goal, candidate));
  return candidate;
}

}  // namespace miner
