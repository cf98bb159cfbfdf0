// line_quality STUDIES DATA_DIR fitting|tuning|reporting
// Gives `miner check` the bare diagram of each sound study of up to five men, and counts how often
// it finds the composer's main line.
#include <algorithm>
#include <atomic>
#include <iostream>

#include "heuristics/study/soundness.h"
#include "platform/status.h"
#include "solver/tablebase.h"
#include "tools/fitting/endings.h"

namespace miner {
namespace {

// Black may have chosen another square that comes to the same.
bool HoldsWhitesMoves(std::span<const Move> line, std::span<const Move> composers) {
  for (std::size_t ply = 0; ply < composers.size(); ply += 2) {
    if (ply >= line.size() || line[ply] != composers[ply]) return false;
  }
  return true;
}

absl::Status MeasureLines(const std::vector<std::string>& arguments) {
  if (arguments.size() != 3)
    return absl::InvalidArgumentError("usage: line_quality STUDIES DATA_DIR SAMPLE");
  MINER_ASSIGN_OR_RETURN(const Sample sample, ParseSample(arguments[2]));
  MINER_ASSIGN_OR_RETURN(const auto all, ReadExamples(arguments[0], sample));
  Tablebase tablebase({.data_dir = arguments[1]});
  MINER_ASSIGN_OR_RETURN(const auto studies, SoundSmallStudies(tablebase, all));
  std::atomic<int> first = 0;
  std::atomic<int> to_the_move = 0;
  std::atomic<int> any = 0;
  std::atomic<int> first_by_white = 0;
  std::atomic<int> any_by_white = 0;
  std::atomic<std::size_t> lines = 0;
  const auto measure = [&](std::uint64_t i) -> absl::Status {
    const Example& study = studies[i];
    MINER_ASSIGN_OR_RETURN(
        const StudyJudgement judgement,
        JudgeStudy(tablebase, Game(study.start), {.goal = study.goal, .remarks = false}));
    lines += judgement.lines.size();
    std::vector<std::vector<Move>> found;
    for (const JudgedLine& line : judgement.lines) {
      std::vector<Move>& moves = found.emplace_back();
      for (const JudgedMove& move : line.moves) moves.push_back(move.move);
    }
    const auto holds = [&](std::span<const Move> line) { return HoldsLine(line, study.line); };
    const auto holds_by_white = [&](std::span<const Move> line) {
      return HoldsWhitesMoves(line, study.line);
    };
    first += holds(found.front()) ? 1 : 0;
    to_the_move += holds(found.front()) && HoldsLine(study.line, found.front()) ? 1 : 0;
    any += std::ranges::any_of(found, holds) ? 1 : 0;
    first_by_white += holds_by_white(found.front()) ? 1 : 0;
    any_by_white += std::ranges::any_of(found, holds_by_white) ? 1 : 0;
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(tablebase.ForEach(studies.size(), measure, nullptr, {}));
  std::cout << "Of " << studies.size() << " studies, the first line holds the composer's in "
            << first << ", and ends on his last move in " << to_the_move
            << ". Some line holds it in " << any << ". They have " << lines
            << " lines. By White's moves alone the figures are " << first_by_white << " and "
            << any_by_white << ".\n";
  return absl::OkStatus();
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) {
  return miner::ExitCodeOf(miner::MeasureLines({argv + 1, argv + argc}));
}
