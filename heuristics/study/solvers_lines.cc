// The solver's own lines for a study that has none, or only the beginning of one of them.
#include <algorithm>

#include "heuristics/lines/solution_finder.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/study/study_case.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

using MoveLines = std::vector<std::vector<Move>>;

// None if they end too soon to show anything, or the key takes a long search.
absl::StatusOr<MoveLines> LinesOfDiagram(const StudyCase& study, const Tolerance& tolerance) {
  constexpr std::size_t kLeastPlies = 2;
  const Position& start = study.game().start();
  MoveLines lines;
  if (start.turn() != Color::kWhite || study.AsStipulatedAt(Game::kRoot) != true ||
      study.oracle.SourceOf(start) == Source::kProofs) {
    return lines;
  }
  MINER_ASSIGN_OR_RETURN(const MainLine found,
                         SolutionFinder(study.oracle, study.goal(), tolerance,
                                        Defence::kRichestInLine, study.options.work)
                             .FindIfPlain(start));
  if (found.moves.size() < kLeastPlies) return lines;
  lines.push_back(MovesOf(found.moves));
  for (const std::vector<LineMove>& other : found.others) lines.push_back(MovesOf(other));
  return lines;
}

// `line` is empty, or holds Black's first move.
absl::StatusOr<MoveLines> LineWithKey(const StudyCase& study, std::vector<Move> line) {
  std::vector<Position> earlier = PositionsAlong(study.game().start(), line);
  const Position position = earlier.back();
  earlier.pop_back();
  SolutionFinder finder(study.oracle, study.goal(), study.options.tolerance,
                        Defence::kRichestInLine, study.options.work);
  MINER_ASSIGN_OR_RETURN(const auto solution, finder.ContinueWithKey(position, earlier));
  // Black's first move is chosen by a broad look, and the play after it then gets the whole search.
  if (position.turn() == Color::kBlack && solution.size() > 1)
    return LineWithKey(study, {solution.front().move});
  for (const LineMove& step : solution) line.push_back(step.move);
  if (line.size() != 1 || !study.options.remarks) return MoveLines{std::move(line)};
  // A second key that rejoins the line is a cook, but the composer will want to see that line.
  Tolerance lenient = study.options.tolerance;
  lenient.second_keys = true;
  MINER_ASSIGN_OR_RETURN(MoveLines lines, OrIfOutOfReach(LinesOfDiagram(study, lenient)));
  return lines.empty() ? MoveLines{std::move(line)} : lines;
}

}  // namespace

absl::StatusOr<MoveLines> SolversLines(const StudyCase& study) {
  const Game& game = study.game();
  const std::vector<Game::Node>& nodes = study.main_lines.front();
  const Game::Node last = nodes.empty() ? Game::kRoot : nodes.back();
  const auto ends = [&](Game::Node node) { return game.notes(node).Has(Marker::kEnd); };
  const bool has_key = nodes.size() > study.KeyPly();
  const bool is_whole = study.main_lines.size() > 1 || !study.options.extend ||
                        std::ranges::any_of(nodes, ends) || IsFinale(game.position(last));
  if (study.AsStipulatedAt(last) != true || (has_key && is_whole)) return MoveLines();

  MINER_ASSIGN_OR_RETURN(MoveLines lines,
                         OrIfOutOfReach(LinesOfDiagram(study, study.options.tolerance)));
  const std::vector<Move> given = game.MovesOf(nodes);
  if (!has_key && lines.empty()) return LineWithKey(study, given);
  if (lines.empty() && given.size() == study.KeyPly() + 1 &&
      study.AsStipulatedAt(game.parent(last)) == true) {
    MINER_ASSIGN_OR_RETURN(lines,
                           OrIfOutOfReach(LineWithKey(study, {given.begin(), given.end() - 1})));
  }
  std::erase_if(lines, [&](const std::vector<Move>& line) {
    return std::ranges::mismatch(given, line).in1 != given.end();
  });
  return lines;
}

}  // namespace miner
