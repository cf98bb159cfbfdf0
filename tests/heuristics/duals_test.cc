// The test for duals against the plain solver, which solves whole phases again with the same
// positions forbidden.
#include "heuristics/moves/dual_test.h"

#include <algorithm>
#include <map>

#include "absl/container/flat_hash_set.h"
#include "chess/notation/fen.h"
#include "chess/notation/san.h"
#include "chess/play/legal_moves.h"
#include "heuristics/moves/distance.h"
#include "heuristics/moves/judge.h"
#include "tests/plain/plain_forbidding.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

constexpr WorkBudget kNoLimit{.positions = 50'000'000};

std::vector<RankedMove> Keeping(Goal goal, const Position& position) {
  return Unwrap(MovesKeeping(TestTables(), goal, position));
}

// A White move with rivals, in the middle of some play that keeps the result.
struct RandomLine {
  Goal goal;
  std::vector<Position> earlier;
  Position position;
  Move move;
  std::vector<Move> sequel;

  [[nodiscard]] StudyMove main() const { return {goal, position, move, earlier}; }
  [[nodiscard]] std::vector<Junction> Junctions(bool with_sequel) const {
    const std::span<const Move> line = sequel;
    return with_sequel ? JunctionsAhead(main(), {&line, 1}) : JunctionsSoFar(main());
  }
};

bool IsBlocked(const Board& board) {
  return board.Of(Piece{Color::kWhite, Role::kPawn}).bits() << 8 ==
         board.Of(Piece{Color::kBlack, Role::kPawn}).bits();
}

// Mostly the best moves, and those that leave White few, so that rivals often must return. It stops
// before a promotion, and mostly before a capture, for which the plain solver would take minutes.
std::vector<Move> TightPlay(RandomChess& random, Goal goal, Position position, std::size_t plies) {
  std::vector<Move> line;
  while (line.size() < plies) {
    std::vector<RankedMove> moves = Keeping(goal, position);
    if (moves.empty()) break;
    if (position.turn() == Color::kBlack) {
      std::ranges::stable_sort(moves, {}, [&](const RankedMove& reply) {
        return Keeping(goal, position.After(reply.move)).size();
      });
    }
    const Move move = moves[random.Below(4) == 0 ? random.Below(moves.size()) : 0].move;
    if (move.promotion ||
        (move.IsCapture() && position.MenCount() > 3 && !IsBlocked(position.board())))
      break;
    line.push_back(move);
    position = position.After(move);
  }
  return line;
}

// The men of `sample` that may castle, and its pawns, stay. The others stand anywhere.
std::optional<Position> Scattered(const Position& sample, RandomChess& random) {
  auto setup = sample.setup();
  const Board& board = sample.board();
  for (const Square from : board.Occupied() & ~board.Of(Role::kPawn)) {
    const Piece piece = board.At(from).value();
    const Square to = Square::FromIndex(random.Below(64));
    if ((sample.castling_rooks() & board.Of(piece.color)).Any() || setup.board.At(to)) continue;
    setup.board.Clear(from);
    setup.board.Put(piece, to);
  }
  const absl::StatusOr<Position> position = Position::FromSetup(setup);
  return position.ok() ? std::optional(*position) : std::nullopt;
}

RandomLine RandomLineLike(const Position& sample, Goal goal, RandomChess& random) {
  while (true) {
    const std::optional<Position> start = Scattered(sample, random);
    if (!start || Unwrap(TestTables().Probe(*start, Metric::kResult)).outcome !=
                      (goal == Goal::kWin ? Outcome::kWin : Outcome::kDraw)) {
      continue;
    }
    const std::size_t before = 2 * random.Below(3);
    const std::vector<Move> line = TightPlay(random, goal, *start, before + kRejoiningPlies);
    if (line.size() <= before) continue;
    std::vector<Position> earlier = PositionsAlong(*start, std::span(line).first(before));
    const Position position = earlier.back();
    earlier.pop_back();
    const std::size_t choices = Keeping(goal, position).size();
    if (choices < 2 || choices > 4 || position.MenCount() < sample.MenCount()) continue;
    const std::span<const Move> sequel = std::span(line).subspan(before + 1);
    return {goal, std::move(earlier), position, line[before], {sequel.begin(), sequel.end()}};
  }
}

PlainForbidding Forbidding(Goal goal, std::span<const Junction> junctions) {
  Declared declared{.for_white = goal == Goal::kWin ? Outcome::kDraw : Outcome::kLoss};
  for (const Junction& junction : junctions) declared.positions.push_back(junction.position);
  return {TestTables(), std::move(declared)};
}

struct Sample {
  const char* men;
  int lines;  // For each goal.
  int positions_a_line;
};

class DualTestAndPlainSolver : public testing::TestWithParam<Sample> {};

TEST_P(DualTestAndPlainSolver, AgreeOnWhoMustReturn) {
  RandomChess random(2012);
  for (const Goal goal : {Goal::kWin, Goal::kDraw}) {
    std::map<bool, int> answers;
    for (int round = 0; round < GetParam().lines; ++round) {
      const RandomLine line = RandomLineLike(Fen(GetParam().men), goal, random);
      DualTest test(TestTables(), goal, line.position, line.Junctions(round % 3 != 2));
      PlainForbidding plain = Forbidding(goal, test.forbidden().junctions());
      absl::flat_hash_set<Position> asked;
      const std::vector<RankedMove> moves = Keeping(goal, line.position);
      for (int walk = 0; walk < GetParam().positions_a_line; ++walk) {
        std::vector<Move> play = {moves[random.Below(moves.size())].move};
        for (std::size_t plies = random.Below(6); plies > 0; --plies) {
          const auto next = Keeping(goal, line.position.AfterLine(play));
          if (!next.empty()) play.push_back(next[random.Below(next.size())].move);
        }
        const Position end = line.position.AfterLine(play);
        if (test.forbidden().Met({end}) != nullptr || !asked.insert(end).second) continue;
        const bool fails = !Unwrap(Achieves(plain, goal, end));
        Meter meter(kNoLimit);
        ASSERT_EQ(Unwrap(test.MustReturnAfter(play, meter)), fails)
            << ToFen(line.position) << " to " << ToFen(end);
        ++answers[fails];
      }
    }
    EXPECT_GE(answers[true], GetParam().lines) << GoalName(goal);
    EXPECT_GT(answers[false], 10 * GetParam().lines) << GoalName(goal);
    RecordProperty(GoalName(goal), std::to_string(answers[true]) + " of " +
                                       std::to_string(answers[true] + answers[false]));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Endings, DualTestAndPlainSolver,
    testing::Values(Sample{"Ka1 Pe4 - Ka8 Pe5", 25, 100}, Sample{"Ka1 Pb2 - Kh8 Pc4", 12, 100},
                    Sample{"Ka1 Pg4 - Ka8 Ph7", 12, 100}, Sample{"Kh1 Ra7 - Kh8 Pc2", 4, 300},
                    Sample{"Kh1 Pc7 - Kh8 Ra2", 2, 400}, Sample{"Ka1 Pa4 Pf4 - Ka8 Pa5", 10, 100}));

// Replays it, and gives its length.
std::size_t ExpectStrategyHolds(const RandomLine& line, const Rival& rival) {
  absl::flat_hash_set<Position> lines;
  for (const Junction& junction : line.Junctions(rival.kind != Rival::Kind::kTimeWaster))
    lines.insert(junction.position);
  std::vector<Position> ends;
  absl::flat_hash_set<Position> answered;
  for (const StrategyStep& step : rival.strategy) {
    Position position = step.parent ? ends.at(*step.parent) : line.position;
    answered.insert(position = position.After(step.move));
    if (step.reply) {
      EXPECT_TRUE(IsLegal(position, *step.reply, Rules::kCodex));
      position = position.After(*step.reply);
    }
    EXPECT_TRUE(step.is_back ? lines.contains(position) : step.reply.has_value());
    ends.push_back(position);
  }
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (rival.strategy[i].is_back) continue;
    for (const RankedMove& move : Keeping(line.goal, ends[i]))
      EXPECT_TRUE(answered.contains(ends[i].After(move.move))) << ToFen(ends[i]);
  }
  return ends.size();
}

// The definition of a minor dual on the whole graph of play, for junctions that share one unique
// move: a position counts twice, with that move made and without.
bool MustReturnByGraph(const RandomLine& line, const Move& rival,
                       std::span<const Junction> junctions, const Move& unique) {
  using State = std::pair<Position, bool>;
  const auto after = [&](const State& state, const Move& move) {
    const bool is_like = state.first.turn() == Color::kWhite && move.to == unique.to &&
                         move.promotion.value_or(move.role) == unique.role;
    return State(state.first.After(move), state.second || is_like);
  };
  std::vector<State> states = {after({line.position, false}, rival)};
  absl::flat_hash_map<State, std::size_t> numbers = {{states[0], 0}};
  std::vector<std::vector<std::size_t>> next;
  std::vector<bool> achieves;  // In a win it starts false and grows; in a draw the other way.
  for (std::size_t i = 0; i < states.size(); ++i) {
    const State state = states[i];
    const bool is_forbidden = std::ranges::any_of(junctions, [&](const Junction& junction) {
      return junction.position == state.first && (state.second || junction.unique_moves.empty());
    });
    const bool is_clear = std::ranges::none_of(junctions, [&](const Junction& junction) {
      return MightComeBefore(state.first.board(), junction.position.board());
    });
    const bool usual = Unwrap(Achieves(TestTables(), line.goal, state.first));
    next.emplace_back();
    for (const Move& move : LegalMoves(state.first)) {
      if (is_forbidden || is_clear || !usual) break;
      const auto [entry, is_new] = numbers.try_emplace(after(state, move), states.size());
      if (is_new) states.push_back(entry->first);
      next.back().push_back(entry->second);
    }
    achieves.push_back(next.back().empty() ? usual && !is_forbidden : line.goal == Goal::kDraw);
  }
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (std::size_t i = states.size(); i-- > 0;) {
      if (next[i].empty()) continue;
      const auto is_good = [&](std::size_t j) -> bool { return achieves[j]; };
      const bool now = states[i].first.turn() == Color::kWhite
                           ? std::ranges::any_of(next[i], is_good)
                           : std::ranges::all_of(next[i], is_good);
      has_changed = has_changed || now != achieves[i];
      achieves[i] = now;
    }
  }
  return !achieves[0];
}

TEST(DualTest, AJunctionCountsOnlyOnceItsUniqueMoveIsMade) {
  RandomChess random(1928);
  int escapes_by_skipping = 0;
  int returns = 0;
  for (int round = 0; round < 400; ++round) {
    const RandomLine line =
        RandomLineLike(Fen("Ka1 Pe4 - Ka8 Pe5"), round % 2 == 0 ? Goal::kWin : Goal::kDraw, random);
    if (line.sequel.size() < 4 || line.move.IsCapture() ||
        std::ranges::any_of(line.sequel, &Move::IsCapture))
      continue;
    std::vector<Junction> junctions = line.Junctions(/*with_sequel=*/true);
    DualTest lenient(TestTables(), line.goal, line.position, junctions);
    for (Junction& junction : junctions) {
      if (junction.way.size() > 1) junction.unique_moves = {line.sequel[1]};
    }
    if (line.position.board().At(line.sequel[1].to)) continue;
    DualTest test(TestTables(), line.goal, line.position, junctions);
    for (const RankedMove& rival : Keeping(line.goal, line.position)) {
      Meter meter(kNoLimit);
      if (rival.move == line.move || Unwrap(lenient.MustReturn(rival.move, meter)) != true)
        continue;
      const bool must = MustReturnByGraph(line, rival.move, junctions, line.sequel[1]);
      EXPECT_EQ(Unwrap(test.MustReturn(rival.move, meter)), must) << ToFen(line.position);
      ++(must ? returns : escapes_by_skipping);
    }
  }
  EXPECT_GT(escapes_by_skipping, 5);
  EXPECT_GT(returns, 20);
}

TEST(DualTest, TheJudgesKindsAreThePlainSolversAndEachStrategyHolds) {
  RandomChess random(1896);
  for (const Goal goal : {Goal::kWin, Goal::kDraw}) {
    const Judge judge(TestTables(), goal, {}, kNoLimit, /*with_strategies=*/true);
    std::map<Rival::Kind, int> kinds;
    std::size_t longest = 0;
    for (int round = 0; round < 60; ++round) {
      const RandomLine line = RandomLineLike(Fen("Ka1 Pb5 - Kh8 Pb6"), goal, random);
      const std::span<const Move> sequel = line.sequel;
      PlainForbidding so_far = Forbidding(goal, line.Junctions(/*with_sequel=*/false));
      PlainForbidding ahead = Forbidding(goal, line.Junctions(/*with_sequel=*/true));
      for (const Rival& rival :
           Unwrap(judge.Weigh(line.position, line.move, line.earlier, {&sequel, 1}, false))
               .rivals) {
        SCOPED_TRACE(ToFen(line.position) + " " + ToSan(line.position, rival.move));
        const Position after = line.position.After(rival.move);
        ++kinds[rival.kind];
        EXPECT_EQ(rival.kind == Rival::Kind::kTimeWaster, !Unwrap(Achieves(so_far, goal, after)));
        if (rival.kind == Rival::Kind::kDual) continue;
        EXPECT_FALSE(Unwrap(Achieves(ahead, goal, after)));
        ASSERT_FALSE(rival.strategy.empty());
        longest = std::max(longest, ExpectStrategyHolds(line, rival));
      }
    }
    EXPECT_EQ(kinds[Rival::Kind::kUndecided], 0);
    for (const auto kind : {Rival::Kind::kTimeWaster, Rival::Kind::kRoute, Rival::Kind::kDual})
      EXPECT_GT(kinds[kind], 1) << GoalName(goal) << " " << RivalKindName(kind);
    EXPECT_GT(longest, 1);
  }
}

TEST(Distance, NoPlayIsShorterOrLeadsWhereItCannot) {
  ForManySeeds([](std::uint64_t seed) {
    RandomChess random(seed);
    const Position start = seed % 4 == 0 ? Fen("r3k2r/1P4p1/8/5P2/2p5/8/1P4p1/R3K2R w KQkq")
                                         : random.PositionOf(random.MaterialOf(6));
    Position position = start;
    for (int plies = 1; plies < 40; ++plies) {
      const std::optional<Move> move = random.MoveIn(position);
      if (!move) break;
      position = position.After(*move);
      EXPECT_LE(FewestPlies(start, position), plies) << ToFen(start) << " " << ToFen(position);
      EXPECT_TRUE(MayLeadTo(Slice::Of(start.board()), Slice::Of(position.board())));
      if (move->IsZeroing()) {
        EXPECT_FALSE(MayLeadTo(Slice::Of(position.board()), Slice::Of(start.board())));
      }
    }
  });
}

}  // namespace
}  // namespace miner
