#include "heuristics/moves/judge.h"

#include <algorithm>

#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "chess/play/symmetry.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/scoring/solution_score.h"
#include "tests/heuristics/judged.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"

namespace miner {
namespace {

struct Task {
  Position start;
  Goal goal;
  std::vector<RankedMove> moves;
};

// Random positions in which White has a few moves that work, as in a study.
std::vector<Task> RandomTasks(std::uint64_t seed, std::size_t count) {
  RandomChess random(seed);
  std::vector<Task> tasks;
  while (tasks.size() < count) {
    const char* name = std::array{"KPvKR", "KRvKP", "KPvKP", "KRvKN"}.at(random.Below(4));
    const Position start = random.PositionOf(MaterialNamed(name), Color::kWhite);
    const Outcome outcome = Unwrap(TestTables().Probe(start, Metric::kResult)).outcome;
    if (outcome == Outcome::kLoss) continue;
    const Goal goal = outcome == Outcome::kWin ? Goal::kWin : Goal::kDraw;
    std::vector<RankedMove> moves = Unwrap(MovesKeeping(TestTables(), goal, start));
    if (moves.empty() || moves.size() > 4 || moves.front().move.IsCapture()) continue;
    tasks.push_back({start, goal, std::move(moves)});
  }
  return tasks;
}

TEST(Judge, ASmallBudgetSaysNothingThatALargeOneContradicts) {
  int settled_later = 0;
  for (const Task& task : RandomTasks(1896, 150)) {
    SCOPED_TRACE(ToFen(task.start));
    const auto weigh = [&](std::uint64_t work) {
      const Judge judge(TestTables(), task.goal, {}, {work});
      return Unwrap(judge.Weigh(task.start, task.moves.front().move, {}, {}, /*is_key=*/true));
    };
    const Ruling large = weigh(200'000);
    for (const std::uint64_t work : {0U, 3U, 40U, 1000U}) {
      const Ruling small = weigh(work);
      EXPECT_EQ(small.is_sound.value_or(large.is_sound == true), large.is_sound == true);
      if (!small.is_sound && large.is_sound) ++settled_later;
      for (std::size_t i = 0; i < small.rivals.size(); ++i) {
        const Rival& rival = small.rivals[i];
        if (rival.kind != Rival::Kind::kUndecided) {
          EXPECT_EQ(rival.kind, large.rivals.at(i).kind);
        }
      }
    }
  }
  EXPECT_GT(settled_later, 30);
}

TEST(Judge, ASecondKeyIsToleratedOnlyOnRequestAndWithItsLine) {
  int minor_duals = 0;
  const Tolerance lenient{.second_keys = true};
  for (const Task& task : RandomTasks(1897, 100)) {
    SCOPED_TRACE(ToFen(task.start));
    const std::vector<Move> line =
        MovesOf(Unwrap(SolutionFinder(TestTables(), task.goal, lenient).Find(task.start)).moves);
    if (line.empty()) continue;
    const std::span<const Move> sequel = std::span(line).subspan(1);
    const auto test = [&](const Tolerance& tolerance) {
      return Unwrap(Judge(TestTables(), task.goal, tolerance, {})
                        .Weigh(task.start, line[0], {}, {&sequel, 1}, /*is_key=*/true));
    };
    const Ruling ruling = test(lenient);
    EXPECT_EQ(ruling.is_sound, true);
    const bool has_second_key = std::ranges::any_of(
        ruling.rivals, [](const Rival& rival) { return rival.kind > Rival::Kind::kPromotion; });
    EXPECT_EQ(test({}).is_sound, !has_second_key);
    if (has_second_key) ++minor_duals;
  }
  EXPECT_GT(minor_duals, 3);
}

std::vector<Move> CheckedLine(const Position& start) {
  const StudyJudgement study = Judged(ToFen(start), "", {.remarks = false});
  std::vector<Move> line;
  if (study.lines.empty()) return line;
  for (const JudgedMove& move : study.lines.front().moves) line.push_back(move.move);
  return line;
}

TEST(Judge, AMirroredPositionGetsTheMirroredLine) {
  for (const Task& task : RandomTasks(1898, 80)) {
    SCOPED_TRACE(ToFen(task.start));
    const Symmetry mirror = Symmetry::MirrorFiles();
    auto setup = task.start.setup();
    setup.board = mirror(setup.board);
    const Position image = Unwrap(Position::FromSetup(setup));
    const auto expect_mirrored = [&](const auto& line_of) {
      std::vector<Move> line = line_of(task.start);
      for (Move& move : line) move = mirror(move);
      EXPECT_EQ(line, line_of(image));
    };
    expect_mirrored(CheckedLine);
    expect_mirrored([&](const Position& start) {
      return MovesOf(Unwrap(SolutionFinder(TestTables(), task.goal).Find(start)).moves);
    });
    if (task.goal == Goal::kDraw) continue;
    expect_mirrored([](const Position& start) {
      return MovesOf(
          Unwrap(SolutionFinder(TestTables(), Goal::kWin, Tolerance::Strict(), Defence::kLongest)
                     .Find(start))
              .moves);
    });
  }
}

}  // namespace
}  // namespace miner
