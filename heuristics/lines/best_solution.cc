#include "heuristics/lines/best_solution.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "heuristics/lines/solution_tree.h"
#include "heuristics/lines/sound_line.h"
#include "heuristics/lines/viewpoint.h"
#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::size_t kMostMovesToConfirm = 12;
constexpr std::size_t kMostDrawingMovesToConfirm = 3;

// Whether the move keeps the result, and White has few enough others that it may be unique.
absl::StatusOr<bool> MayStandInSolution(Prober& prober, Goal goal, const Position& position,
                                        const Move& move) {
  MINER_ASSIGN_OR_RETURN(const std::vector<RankedMove> moves, MovesKeeping(prober, goal, position));
  const std::size_t most = goal == Goal::kWin ? kMostMovesToConfirm : kMostDrawingMovesToConfirm;
  return (position.turn() == Color::kBlack || moves.size() <= most) &&
         std::any_of(moves.begin(), moves.end(),
                     [&move](const RankedMove& kept) { return kept.move == move; });
}

}  // namespace

absl::StatusOr<MainLine> BestSolutionFinder::Find(const Position& position) {
  return FindUpright(position, /*only_if_plain=*/false);
}

absl::StatusOr<MainLine> BestSolutionFinder::FindIfPlain(const Position& position) {
  return FindUpright(position, /*only_if_plain=*/true);
}

absl::StatusOr<MainLine> BestSolutionFinder::FindUpright(const Position& position,
                                                         bool only_if_plain) {
  if (LegalMoves(position, prober_.rules()).empty()) return MainLineOf({});
  const Viewpoint viewpoint = Viewpoint::Upright(position);
  const Position start = viewpoint(position);
  MINER_ASSIGN_OR_RETURN(SolutionSteps::Step step, steps_.At(start));
  if (step && !step->move.IsUnique() && !step->move.move.promotion && !tolerance_.second_keys)
    step.reset();
  MINER_ASSIGN_OR_RETURN(MainLine line, LinesFrom(start, std::move(step)));
  if (line.moves.empty()) {
    const MainLine open{.key = Standing::kUndecided, .moves = {}};
    if (only_if_plain && goal_ == Goal::kDraw) return open;
    const Judge judge(prober_, goal_, only_if_plain ? tolerance_.WithoutDuals() : tolerance_, {});
    MINER_ASSIGN_OR_RETURN(const Ruling key, judge.ChooseKey(start));
    if (key.is_sound != true) return only_if_plain || !key.is_sound ? open : MainLineOf({});
    MINER_ASSIGN_OR_RETURN(step, steps_.Playing(start, LineMove{key.move, key.standing()}));
    if (!key.joined.empty()) {
      step = std::make_shared<SolutionStep>(SolutionStep{step->move, step->merit, {key.joined[0]}});
    }
    MINER_ASSIGN_OR_RETURN(line, LinesFrom(start, step));
    if (line.moves.empty()) line = MainLineOf({step->move});
  }
  viewpoint.Back().Turn(line);
  return line;
}

absl::StatusOr<MainLine> BestSolutionFinder::BeginningWith(const Position& position,
                                                           const Move& move) {
  MINER_ASSIGN_OR_RETURN(SolutionSteps::Step key,
                         steps_.Playing(position, {move, Standing::kUnique}));
  return LinesFrom(position, std::move(key));
}

absl::StatusOr<MainLine> BestSolutionFinder::LinesFrom(const Position& position,
                                                       SolutionSteps::Step key) {
  if (!key) return MainLineOf({});
  const Judge judge(prober_, goal_, tolerance_, kConfirmingBudget);
  MINER_ASSIGN_OR_RETURN(const auto lines,
                         SolutionTree(steps_, judge, position, std::move(key)).MainLines());
  if (lines.empty()) return MainLineOf({});
  MainLine line = MainLineOf(lines.front());
  line.others.assign(lines.begin() + 1, lines.end());
  return line;
}

absl::StatusOr<MainLine> BestSolutionFinder::Prolonging(const Position& position,
                                                        std::span<const Move> moves,
                                                        WorkBudget budget) {
  MINER_ASSIGN_OR_RETURN(MainLine given, Confirm(position, moves, budget));
  if (given.moves.empty()) return given;
  const std::span<const Move> lead = moves.first(moves.size() / 2 * 2);
  const Position joint = position.AfterLine(lead);
  MINER_ASSIGN_OR_RETURN(SolutionSteps::Step step, lead.size() == moves.size()
                                                       ? steps_.At(joint)
                                                       : steps_.Playing(joint, given.moves.back()));
  MINER_ASSIGN_OR_RETURN(const MainLine rest, LinesFrom(joint, std::move(step)));
  if (rest.moves.empty()) return given;
  std::vector<Move> whole(lead.begin(), lead.end());
  for (const LineMove& next : rest.moves) whole.push_back(next.move);
  MINER_ASSIGN_OR_RETURN(MainLine longer, Confirm(position, whole, budget));
  return longer.moves.empty() ? given : longer;
}

absl::StatusOr<MainLine> BestSolutionFinder::Confirm(const Position& position,
                                                     std::span<const Move> moves,
                                                     WorkBudget budget) const {
  std::vector<Position> positions = {position};
  for (const Move& move : moves) {
    MINER_ASSIGN_OR_RETURN(const bool stands,
                           MayStandInSolution(prober_, goal_, positions.back(), move));
    if (!stands) return MainLineOf({});
    positions.push_back(positions.back().After(move));
  }
  const Judge judge(prober_, goal_, tolerance_, budget);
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
