// ranking_quality STUDIES DATA_DIR odd|even
// For each sound study of at most five men whose year is odd or even, mines the family of its
// material and pawn files, and prints the place of its idea in the output, and that which its score
// would have.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "chess/notation/fen.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/study/soundness.h"
#include "miner/checking/endings.h"
#include "miner/mining/mining.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::size_t kLeadingIdeas = 50;

struct Places {
  std::optional<std::size_t> of_line;  // Of the first idea whose play the study runs into, or is.
  std::size_t by_score = 1;
};

absl::StatusOr<Places> PlacesOf(Tablebase& tablebase, const StudyEnding& study) {
  SolutionFinder finder(tablebase, study.goal);
  MINER_ASSIGN_OR_RETURN(const Candidate own, SolvedCandidate(finder, study.start));
  MINER_ASSIGN_OR_RETURN(
      MiningResult mined,
      MineFamily(tablebase, {FamilyLike(study.start), study.goal, Ranking::kSolution}));
  Places places;
  std::vector<std::size_t> ideas;
  for (const Candidate& candidate : mined.candidates) {
    ideas.push_back(candidate.group);
    if (candidate.score > own.score)
      places.by_score = std::max(places.by_score, candidate.group + 1);
  }
  mined.candidates.push_back(own);
  GroupCandidates(mined.candidates, Grouping::kLine);
  for (std::size_t i = 0; i < ideas.size(); ++i) {
    if (mined.candidates[i].group == mined.candidates.back().group)
      places.of_line = std::min(places.of_line.value_or(ideas[i]), ideas[i]);
  }
  return places;
}

absl::Status MeasureRanking(const std::vector<std::string>& arguments) {
  if (arguments.size() != 3 || (arguments[2] != "odd" && arguments[2] != "even"))
    return absl::InvalidArgumentError("usage: ranking_quality STUDIES DATA_DIR odd|even");
  Tablebase tablebase({.data_dir = arguments[1]});
  MINER_ASSIGN_OR_RETURN(const std::vector<StudyEnding> studies,
                         ReadEndings(tablebase, arguments[0]));
  int count = 0;
  int shown = 0;
  int deserving = 0;
  std::cout << "study\tfen\tplace\tplace by score\n";
  for (const StudyEnding& study : studies) {
    if (!study.is_whole || !study.year || (*study.year % 2 == 1) != (arguments[2] == "odd"))
      continue;
    MINER_ASSIGN_OR_RETURN(const StudyJudgement judgement,
                           JudgeStudy(tablebase, study.start, study.line,
                                      {.goal = study.goal, .extend = false, .remarks = false}));
    if (judgement.verdict != Verdict::kSound) continue;
    MINER_ASSIGN_OR_RETURN(const Places places, PlacesOf(tablebase, study));
    ++count;
    shown += places.of_line && *places.of_line <= kLeadingIdeas ? 1 : 0;
    deserving += places.by_score <= kLeadingIdeas ? 1 : 0;
    std::cout << study.title << '\t' << ToFen(study.start) << '\t'
              << (places.of_line ? std::to_string(*places.of_line) : "none") << '\t'
              << places.by_score << std::endl;
  }
  std::cout << "Of " << count << " studies, " << shown << " are among the first " << kLeadingIdeas
            << " ideas, and " << deserving << " would be by their score.\n";
  return absl::OkStatus();
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  const absl::Status status = miner::MeasureRanking({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
