#include "heuristics/lines/solution_finder.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "chess/play/legal_moves.h"
#include "heuristics/lines/giving_up.h"
#include "heuristics/lines/sound_line.h"
#include "heuristics/lines/viewpoint.h"
#include "heuristics/moves/dual_test.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr std::size_t kMostMinorDuals = 2;  // At one move.
// At White's first move of a search for a draw. Later moves must be only moves.
constexpr std::size_t kMostDrawingMoves = 6;
// The search shares out its budget: one White position for so many positions of the budget, and
// this part of it for each time-waster test.
constexpr std::uint64_t kBudgetPerStep = 100;
constexpr std::uint64_t kTestsPerBudget = 100;
// Nearly all long tests end in a dual. So only plain time-wasters are looked for where White has
// many wins, and everywhere once the tests have used up this part of the budget.
constexpr std::size_t kMostWinsForLongTest = 4;
constexpr std::uint64_t kShareOfLongTests = 10;
// Enough to show most time-wasters: those that Black answers by going straight back.
constexpr WorkBudget kPlainWasterBudget{.positions = 25};

bool DemandsMore(const Solution& a, const Solution& b) {
  return std::tuple(a.demanding_moves, a.unique_moves, !a.moves.empty()) >
         std::tuple(b.demanding_moves, b.unique_moves, !b.moves.empty());
}

// Each position is worked out once, with the line by which it was first reached. Another line might
// give it a different sequel only after a minor dual, or where a draw is held by repetition.
class SolutionSearch {
 public:
  SolutionSearch(Prober& prober, Goal goal, std::span<const Position> earlier, WorkBudget budget,
                 Tolerance tolerance, std::size_t most_plies)
      : prober_(prober),
        goal_(goal),
        test_budget_{budget.positions / kTestsPerBudget},
        judge_(prober, goal, tolerance, test_budget_),
        long_tests_({budget.positions / kShareOfLongTests}),
        most_steps_(budget.positions / kBudgetPerStep),
        line_(earlier.begin(), earlier.end()),
        first_ply_(earlier.size()),
        end_ply_(first_ply_ + most_plies) {}

  // `after_dual` rules out a minor dual at White's next move, which keeps the search narrow.
  absl::StatusOr<Solution> From(const Position& position, bool after_dual) {
    if (IsOver(position) || line_.size() >= end_ply_) return Solution();
    if (position.turn() == Color::kBlack) return OrIfOutOfReach(BestDefence(position, after_dual));
    const std::pair key(position, after_dual);
    if (const auto known = solutions_.find(key); known != solutions_.end()) return known->second;
    MINER_ASSIGN_OR_RETURN(const Solution solution,
                           OrIfOutOfReach(WhiteToPlay(position, after_dual)));
    return solutions_[key] = solution;
  }

 private:
  [[nodiscard]] bool IsOver(const Position& position) const {
    return goal_ == Goal::kDraw &&
           (IsDeadMaterial(position.board()) || LegalMoves(position, prober_.rules()).empty() ||
            std::find(line_.begin(), line_.end(), position) != line_.end());
  }

  absl::StatusOr<Solution> After(const Position& position, const Move& move, bool after_dual) {
    line_.push_back(position);
    absl::StatusOr<Solution> rest = From(position.After(move), after_dual);
    line_.pop_back();
    return rest;
  }

  // Once the budget is spent, only the best reply by the tables is followed.
  absl::StatusOr<Solution> BestDefence(const Position& position, bool after_dual) {
    MINER_ASSIGN_OR_RETURN(const auto replies, MovesKeeping(prober_, goal_, position));
    Solution best;
    for (const RankedMove& reply : replies) {
      MINER_ASSIGN_OR_RETURN(Solution rest, After(position, reply.move, after_dual));
      if (!rest.moves.empty() || IsOver(position.After(reply.move))) {
        rest.moves.insert(rest.moves.begin(), {reply.move});
      }
      if (DemandsMore(rest, best)) {
        MINER_ASSIGN_OR_RETURN(const bool gives_up, GivesUp(prober_, goal_, position, reply.move));
        if (!gives_up) best = std::move(rest);
      }
      if (solutions_.size() > most_steps_) break;
    }
    return best;
  }

  absl::StatusOr<Solution> WhiteToPlay(const Position& position, bool after_dual) {
    MINER_ASSIGN_OR_RETURN(const auto moves, MovesKeeping(prober_, goal_, position));
    const std::size_t most_draws = line_.size() <= first_ply_ + 1 ? kMostDrawingMoves : 1;
    if (goal_ == Goal::kDraw && moves.size() > most_draws) return Solution();
    if (goal_ == Goal::kWin && moves.size() > 1 && !prober_.ReachesDepths(position))
      return Solution();
    Solution best;
    for (const RankedMove& move : moves) {
      MINER_ASSIGN_OR_RETURN(Solution solution,
                             BeginningWith(position, move.move, moves, after_dual));
      if (DemandsMore(solution, best)) best = std::move(solution);
      // Only the quickest win can be unique, but any drawing move can.
      if (goal_ == Goal::kWin) break;
    }
    return best;
  }

  // The rivals that are not shown to be tolerated time-wasters, counted to one more than `most`.
  absl::StatusOr<std::size_t> CountDuals(const StudyMove& main, std::span<const RankedMove> moves,
                                         std::size_t most) {
    if (!judge_.tolerance().time_wasters) return moves.size() - 1;
    const bool is_long =
        goal_ == Goal::kDraw || (moves.size() <= kMostWinsForLongTest && !long_tests_.IsSpent());
    const std::uint64_t work = is_long
                                   ? test_budget_.positions
                                   : std::min(test_budget_.positions, kPlainWasterBudget.positions);
    Meter meter({work});
    MINER_ASSIGN_OR_RETURN(const auto rivals, FindRivals(prober_, main, moves, meter, most + 1));
    if (is_long) long_tests_.Spend(work - meter.left());
    return rivals.size() - static_cast<std::size_t>(
                               std::ranges::count(rivals, Rival::Kind::kTimeWaster, &Rival::kind));
  }

  absl::StatusOr<Solution> BeginningWith(const Position& position, const Move& move,
                                         std::span<const RankedMove> moves, bool after_dual) {
    const std::vector<Position> earlier = line_;
    const StudyMove main{goal_, position, move, earlier};
    const bool choice_ends_line = goal_ == Goal::kDraw && line_.size() > 1;
    const bool may_have_duals =
        !after_dual && !choice_ends_line && judge_.tolerance().AllowsSomeMinorDual();
    const std::size_t allowed = may_have_duals ? kMostMinorDuals : 0;
    MINER_ASSIGN_OR_RETURN(const std::size_t duals, CountDuals(main, moves, allowed));
    if (duals > allowed) return Solution();

    MINER_ASSIGN_OR_RETURN(Solution solution, After(position, move, duals > 0));
    if (duals == 0) {
      const bool obvious = move.IsCapture() || LegalMoves(position, prober_.rules()).size() == 1;
      if (goal_ == Goal::kWin ? !obvious : moves.size() == 1) ++solution.demanding_moves;
      ++solution.unique_moves;
    } else {
      MINER_ASSIGN_OR_RETURN(const bool minor, HasOnlyMinorDuals(main, solution));
      if (!minor) return Solution();
    }
    solution.moves.insert(solution.moves.begin(),
                          {move, duals == 0 ? Standing::kUnique : Standing::kMinorDual});
    return solution;
  }

  absl::StatusOr<bool> HasOnlyMinorDuals(const StudyMove& main, const Solution& rest) {
    if (rest.moves.empty() && !IsFinale(main.position.After(main.move))) return false;
    const std::vector<Move> moves = MovesOf(rest.moves);
    const std::span<const Move> sequel = moves;
    MINER_ASSIGN_OR_RETURN(const Ruling ruling,
                           judge_.Test(main.position, main.move, main.earlier, {&sequel, 1},
                                       /*is_key=*/main.earlier.size() < 2));
    return ruling.is_sound == true;
  }

  Prober& prober_;
  Goal goal_;
  WorkBudget test_budget_;
  Judge judge_;
  Meter long_tests_;
  std::uint64_t most_steps_;
  std::vector<Position> line_;
  std::size_t first_ply_;
  std::size_t end_ply_;
  absl::flat_hash_map<std::pair<Position, bool>, Solution> solutions_;
};

// Adds the moves of `more` up to the first repetition: a remembered sequel may run into this line.
// `line` holds the positions so far, the present one included. False if there is no more to seek.
bool Prolong(Solution& solution, const Solution& more, std::vector<Position>& line) {
  int unique_moves = 0;
  bool repeats = false;
  for (const LineMove& move : more.moves) {
    const Position next = line.back().After(move.move);
    repeats = std::find(line.begin(), line.end(), next) != line.end();
    line.push_back(next);
    solution.moves.push_back(move);
    if (move.IsUnique()) ++unique_moves;
    if (repeats) break;
  }
  solution.unique_moves += unique_moves;
  solution.demanding_moves += std::min(more.demanding_moves, unique_moves);
  return !repeats && !more.moves.empty();
}

// A remembered sequel may run past the limit. The line then ends with a move of White's.
void Shorten(Solution& solution, const Position& start, std::size_t most_plies) {
  if (solution.moves.size() <= most_plies) return;
  const bool ends_with_white = (most_plies % 2 == 1) == (start.turn() == Color::kWhite);
  solution.moves.resize(ends_with_white || most_plies == 0 ? most_plies : most_plies - 1);
}

// The key that the judge has found sound, and the play by which it did, with the best sequel.
absl::StatusOr<Solution> SolutionWithKey(const Judge& judge, const Ruling& key,
                                         std::vector<Position> line, WorkBudget budget) {
  const std::size_t key_ply = line.size() - 1;
  std::vector<LineMove> steps;
  const auto add = [&](const Move& move, Standing standing) {
    steps.push_back({move, line.back().turn() == Color::kBlack ? Standing::kDefence : standing});
    line.push_back(line.back().After(move));
  };
  add(key.move, key.standing());
  for (const Move& move : key.joined) add(move, Standing::kMinorDual);
  MINER_ASSIGN_OR_RETURN(
      const Solution rest,
      FindSolution(judge.prober(), judge.goal(), line.back(),
                   std::span(line).first(line.size() - 1), budget, judge.tolerance()));
  for (const LineMove& step : rest.moves) add(step.move, step.standing);
  MINER_RETURN_IF_ERROR(KeepSoundPart(judge, line[key_ply], steps, std::span(line).first(key_ply)));
  return Solution{std::move(steps)};
}

}  // namespace

// A draw is sought as one run of only moves after another, so that the costly test for moves that
// only repeat is needed just where a run ends.
absl::StatusOr<Solution> FindSolution(Prober& prober, Goal goal, const Position& position,
                                      std::span<const Position> earlier, WorkBudget budget,
                                      Tolerance tolerance, std::size_t most_plies) {
  const Viewpoint viewpoint = earlier.empty() ? Viewpoint::Upright(position) : Viewpoint();
  std::vector<Position> line(earlier.begin(), earlier.end());
  line.push_back(viewpoint(position));
  Solution solution;
  while (solution.moves.size() < most_plies) {
    SolutionSearch search(prober, goal, std::span(line).first(line.size() - 1), budget, tolerance,
                          most_plies - solution.moves.size());
    MINER_ASSIGN_OR_RETURN(const Solution more, search.From(line.back(), /*after_dual=*/false));
    if (goal == Goal::kWin) solution = more;
    if (goal == Goal::kWin || !Prolong(solution, more, line)) break;
  }
  Shorten(solution, position, most_plies);
  viewpoint.Back().Turn(solution.moves);
  return solution;
}

absl::StatusOr<Solution> FindKeyAndSolution(Prober& prober, Goal goal, const Position& position,
                                            std::span<const Position> earlier, WorkBudget budget,
                                            Tolerance tolerance) {
  MINER_ASSIGN_OR_RETURN(Solution solution,
                         FindSolution(prober, goal, position, earlier, budget, tolerance));
  const std::size_t replies = position.turn() == Color::kBlack ? 1 : 0;
  if (solution.moves.size() > replies) return solution;

  std::vector<Position> line(earlier.begin(), earlier.end());
  line.push_back(position);
  if (solution.moves.size() < replies) {
    MINER_ASSIGN_OR_RETURN(const auto defence, StrongestDefence(prober, goal, position));
    if (!defence) return solution;
    solution.moves.push_back({*defence});
  }
  if (replies > 0) line.push_back(position.After(solution.moves.front().move));
  if (LegalMoves(line.back(), prober.rules()).empty()) return solution;

  const Judge judge(prober, goal, tolerance, budget);
  MINER_ASSIGN_OR_RETURN(const Ruling key,
                         judge.ChooseKey(line.back(), std::span(line).first(line.size() - 1)));
  Solution rest{{{key.move, StandingOfKey(key)}}};
  if (key.is_sound == true) {
    MINER_ASSIGN_OR_RETURN(Solution whole, SolutionWithKey(judge, key, std::move(line), budget));
    if (!whole.moves.empty()) rest = std::move(whole);
  }
  solution.moves.insert(solution.moves.end(), rest.moves.begin(), rest.moves.end());
  return solution;
}

bool IsDeadMaterial(const Board& board) {
  const Bitboard others = board.Occupied() & ~board.Of(Role::kKing);
  return !others.Several() && others == (board.Of(Role::kBishop) | board.Of(Role::kKnight));
}

}  // namespace miner
