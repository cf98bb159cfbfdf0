// line_quality STUDIES DATA_DIR
// From the ending of each study that has three White moves left, prints for how many plies one of
// the main lines of a check follows the composer's.
#include <algorithm>
#include <iostream>

#include "chess/notation/fen.h"
#include "heuristics/study/soundness.h"
#include "miner/checking/endings.h"
#include "platform/status.h"
#include "solver/tablebase.h"

namespace miner {
namespace {

constexpr std::size_t kThreeMoves = 5;  // In plies.

absl::Status MeasureLines(const char* studies, const char* data_dir) {
  Tablebase tablebase({.data_dir = data_dir});
  MINER_ASSIGN_OR_RETURN(const std::vector<StudyEnding> endings, ReadEndings(tablebase, studies));
  int count = 0;
  int for_three_moves = 0;
  int to_the_end = 0;
  std::cout << "study\tfen\tplies\tfollowed\tmain lines\n";
  for (const StudyEnding& ending : endings) {
    if (ending.line.size() < kThreeMoves) continue;
    MINER_ASSIGN_OR_RETURN(
        const StudyJudgement judgement,
        JudgeStudy(tablebase, Game(ending.start), {.goal = ending.goal, .remarks = false}));
    std::size_t followed = 0;
    for (const JudgedLine& line : judgement.lines) {
      const auto parting =
          std::ranges::mismatch(ending.line, line.moves, {}, {}, &JudgedMove::move).in1;
      followed = std::max(followed, static_cast<std::size_t>(parting - ending.line.begin()));
    }
    ++count;
    for_three_moves += followed >= kThreeMoves ? 1 : 0;
    to_the_end += followed + 1 >= ending.line.size() && followed >= kThreeMoves ? 1 : 0;
    std::cout << ending.title << '\t' << ToFen(ending.start) << '\t' << ending.line.size() << '\t'
              << followed << '\t' << judgement.lines.size() << std::endl;
  }
  std::cout << "Of " << count << " endings, " << for_three_moves
            << " are followed for three moves, and " << to_the_end << " to the end.\n";
  return absl::OkStatus();
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  const absl::Status status =
      argc == 3 ? miner::MeasureLines(argv[1], argv[2])
                : absl::InvalidArgumentError("usage: line_quality STUDIES DATA_DIR");
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
