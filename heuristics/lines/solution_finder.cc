#include "heuristics/lines/solution_finder.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "heuristics/lines/giving_up.h"
#include "heuristics/lines/solution_tree.h"
#include "heuristics/lines/sound_line.h"
#include "heuristics/lines/viewpoint.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"

namespace miner {
namespace {

// For a minor dual in one of thousands of lines. One that needs more is seldom minor.
constexpr WorkBudget kBudgetInPool{.positions = 600};
constexpr std::size_t kMostMovesToConfirm = 12;
constexpr std::size_t kMostDrawingMovesToConfirm = 3;

// Whether the move keeps the result, and White has few enough others that it may be unique.
absl::StatusOr<bool> MayStandInSolution(Oracle& oracle, Goal goal, const Position& position,
                                        const Move& move) {
  MINER_ASSIGN_OR_RETURN(const std::vector<RankedMove> moves, MovesKeeping(oracle, goal, position));
  const std::size_t most = goal == Goal::kWin ? kMostMovesToConfirm : kMostDrawingMovesToConfirm;
  return (position.turn() == Color::kBlack || moves.size() <= most) &&
         std::any_of(moves.begin(), moves.end(),
                     [&move](const RankedMove& kept) { return kept.move == move; });
}

}  // namespace

SolutionFinder::SolutionFinder(Oracle& oracle, Goal goal, Tolerance tolerance, Defence defence,
                               WorkBudget budget)
    : oracle_(oracle),
      goal_(goal),
      tolerance_(tolerance),
      budget_(budget),
      budget_of_line_(defence == Defence::kRichest ? kBudgetInPool : kConfirmingBudget) {
  if (defence >= Defence::kLongest) {
    assert(goal == Goal::kWin);
    policy_ = MakeLongestDefence(oracle, tolerance, budget, defence == Defence::kLongestInPhase);
  } else {
    policy_ =
        MakeRichestDefence(oracle, goal, tolerance,
                           defence == Defence::kRichest ? std::nullopt : std::optional(budget));
  }
}

absl::StatusOr<MainLine> SolutionFinder::Find(const Position& position) {
  return FindUpright(position, /*only_if_plain=*/false);
}

absl::StatusOr<MainLine> SolutionFinder::FindIfPlain(const Position& position) {
  return FindUpright(position, /*only_if_plain=*/true);
}

absl::StatusOr<MainLine> SolutionFinder::FindUpright(const Position& position, bool only_if_plain) {
  if (LegalMoves(position, oracle_.rules()).empty()) return MainLineOf({});
  const Viewpoint viewpoint = Viewpoint::OfMover(position);
  const Position start = viewpoint(position);
  MINER_ASSIGN_OR_RETURN(SolutionSteps::Step step, policy_->At(start, {}));
  if (step && !step->move.IsUnique() && !step->move.move.promotion && !tolerance_.second_keys)
    step.reset();
  MINER_ASSIGN_OR_RETURN(MainLine line, LinesFrom(start, std::move(step)));
  if (line.moves.empty()) {
    const MainLine open{.key = Standing::kUndecided, .moves = {}, .undecided = true};
    if (only_if_plain && goal_ == Goal::kDraw) return open;
    const Judge judge(oracle_, goal_, only_if_plain ? tolerance_.WithoutDuals() : tolerance_,
                      budget_);
    MINER_ASSIGN_OR_RETURN(const Ruling key, policy_->ChooseKey(judge, start, {}));
    if (key.is_sound != true) return only_if_plain || !key.is_sound ? open : MainLineOf({});
    MINER_ASSIGN_OR_RETURN(line, LinesWithKey(start, key, {}));
  }
  viewpoint.Back().Turn(line);
  return line;
}

absl::StatusOr<std::vector<LineMove>> SolutionFinder::Continue(const Position& position,
                                                               std::span<const Position> earlier) {
  SolutionSteps::Step step;
  if (position.turn() == Color::kWhite) {
    MINER_ASSIGN_OR_RETURN(step, policy_->At(position, earlier));
  }
  MINER_ASSIGN_OR_RETURN(MainLine line, LinesFrom(position, std::move(step), earlier));
  return std::move(line.moves);
}

absl::StatusOr<std::vector<LineMove>> SolutionFinder::ContinueWithKey(
    const Position& position, std::span<const Position> earlier) {
  MINER_ASSIGN_OR_RETURN(std::vector<LineMove> moves, Continue(position, earlier));
  const std::size_t replies = position.turn() == Color::kBlack ? 1 : 0;
  if (moves.size() > replies) return moves;

  std::vector<Position> line(earlier.begin(), earlier.end());
  if (moves.size() < replies) {
    MINER_ASSIGN_OR_RETURN(const auto defence, StrongestDefence(oracle_, goal_, position));
    if (!defence) return moves;
    moves.push_back({*defence});
  }
  if (replies > 0) line.push_back(position);
  const Position asked = position.AfterLine(MovesOf(moves));
  if (LegalMoves(asked, oracle_.rules()).empty()) return moves;
  MINER_ASSIGN_OR_RETURN(
      const Ruling key,
      policy_->ChooseKey(Judge(oracle_, goal_, tolerance_, budget_), asked, line));
  MINER_ASSIGN_OR_RETURN(const MainLine rest, key.is_sound == true
                                                  ? LinesWithKey(asked, key, line)
                                                  : MainLineOf({{key.move, StandingOfKey(key)}}));
  moves.insert(moves.end(), rest.moves.begin(), rest.moves.end());
  return moves;
}

// The line goes on by the play that has shown the judge any dual of the key to be minor.
absl::StatusOr<MainLine> SolutionFinder::LinesWithKey(const Position& position, const Ruling& key,
                                                      std::span<const Position> earlier) {
  MINER_ASSIGN_OR_RETURN(SolutionSteps::Step step,
                         policy_->Playing(position, {key.move, key.standing()}));
  if (!key.joined.empty()) {
    auto narrowed = std::make_shared<SolutionStep>(*step);
    narrowed->replies = {key.joined[0]};
    step = std::move(narrowed);
  }
  MINER_ASSIGN_OR_RETURN(MainLine line, LinesFrom(position, step, earlier));
  return line.moves.empty() ? MainLineOf({step->move}) : line;
}

absl::StatusOr<MainLine> SolutionFinder::BeginningWith(const Position& position, const Move& move) {
  MINER_ASSIGN_OR_RETURN(SolutionSteps::Step key,
                         policy_->Playing(position, {move, Standing::kUnique}));
  return LinesFrom(position, std::move(key));
}

absl::StatusOr<MainLine> SolutionFinder::LinesFrom(const Position& position,
                                                   SolutionSteps::Step key,
                                                   std::span<const Position> earlier) {
  if (!key && position.turn() == Color::kWhite) return MainLineOf({});
  const bool is_undecided = key && key->is_undecided;
  const Judge judge(oracle_, goal_, tolerance_, budget_of_line_);
  MINER_ASSIGN_OR_RETURN(
      MainLine line, SolutionTree(*policy_, judge, position, earlier, std::move(key)).MainLines());
  line.undecided = is_undecided && !line.moves.empty();
  return line;
}

absl::StatusOr<std::vector<WeighedLine>> SolutionFinder::LinesBeside(const Position& position,
                                                                     std::span<const Move> line) {
  MINER_ASSIGN_OR_RETURN(SolutionSteps::Step key,
                         policy_->Playing(position, {line.front(), Standing::kUnique}));
  const Judge judge(oracle_, goal_, tolerance_, budget_of_line_);
  return SolutionTree(*policy_, judge, position, {}, std::move(key)).LinesBeside(line);
}

absl::StatusOr<MainLine> SolutionFinder::Prolonging(const Position& position,
                                                    std::span<const Move> moves,
                                                    WorkBudget budget) {
  MINER_ASSIGN_OR_RETURN(MainLine given, Confirm(position, moves, budget));
  if (given.moves.empty()) return given;
  const std::span<const Move> lead = moves.first(moves.size() / 2 * 2);
  const Position joint = position.AfterLine(lead);
  MINER_ASSIGN_OR_RETURN(SolutionSteps::Step step,
                         lead.size() == moves.size() ? policy_->At(joint, {})
                                                     : policy_->Playing(joint, given.moves.back()));
  MINER_ASSIGN_OR_RETURN(const MainLine rest, LinesFrom(joint, std::move(step)));
  if (rest.moves.empty()) return given;
  std::vector<Move> whole(lead.begin(), lead.end());
  for (const LineMove& next : rest.moves) whole.push_back(next.move);
  MINER_ASSIGN_OR_RETURN(MainLine longer, Confirm(position, whole, budget));
  return longer.moves.empty() ? given : longer;
}

absl::StatusOr<MainLine> SolutionFinder::Confirm(const Position& position,
                                                 std::span<const Move> moves,
                                                 WorkBudget budget) const {
  std::vector<Position> positions = {position};
  for (const Move& move : moves) {
    MINER_ASSIGN_OR_RETURN(const bool stands,
                           MayStandInSolution(oracle_, goal_, positions.back(), move));
    if (!stands) return MainLineOf({});
    positions.push_back(positions.back().After(move));
  }
  const Judge judge(oracle_, goal_, tolerance_, budget);
  std::vector<LineMove> line;
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    line.push_back({moves[ply]});
    if (positions[ply].turn() == Color::kBlack) continue;
    const std::span<const Move> sequel = moves.subspan(ply + 1);
    MINER_ASSIGN_OR_RETURN(const Ruling ruling,
                           judge.Test(positions[ply], moves[ply], std::span(positions).first(ply),
                                      {&sequel, 1}, /*is_key=*/ply < 2));
    if (ruling.is_sound != true) return MainLineOf({});
    line.back() = LineMove{ruling.move, ruling.standing()};
  }
  return MainLineOf(std::move(line));
}

}  // namespace miner
