#include "miner/mining/illustration.h"

#include "heuristics/lines/viewpoint.h"
#include "heuristics/moves/dual_test.h"
#include "platform/status.h"
#include "solver/probing/probed_position.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

absl::StatusOr<KingMap> MapKing(Oracle& oracle, const Position& position, Color color) {
  Board others = position.board();
  others.Clear(others.King(color));
  KingMap map;
  for (const Square square : ~others.Occupied()) {
    Board board = others;
    board.Put({color, Role::kKing}, square);
    if (const std::optional<Position> moved = Position::FromBoard(board, position.turn())) {
      const absl::StatusOr<Value> value = oracle.Probe(*moved, Metric::kDtz);
      MINER_RETURN_IF_ERROR(UnlessOutOfReach(value.status()));
      if (value.ok()) map[square.index()] = *value;
    }
  }
  return map;
}

// `line` holds the positions up to the one in which White plays `step`.
absl::StatusOr<std::vector<SpareMove>> SpareMovesAt(Oracle& oracle, Goal goal,
                                                    std::span<const Position> line,
                                                    const LineMove& step) {
  const std::size_t ply = line.size() - 1;
  std::vector<SpareMove> spares;
  if (step.standing != Standing::kUnique && step.standing != Standing::kMinorDual) return spares;
  MINER_ASSIGN_OR_RETURN(const auto moves, MovesKeeping(oracle, goal, line.back()));
  if (step.standing == Standing::kUnique) {
    // The line's finder has proved them all to be time-wasters.
    for (const RankedMove& other : moves) {
      if (other.move != step.move) spares.push_back({ply, other.move});
    }
  } else {
    Meter meter({});
    MINER_ASSIGN_OR_RETURN(
        const auto rivals,
        FindRivals(oracle, {goal, line.back(), step.move, line.first(ply)}, moves, meter));
    for (const Rival& rival : rivals) {
      spares.push_back({ply, rival.move, rival.kind == Rival::Kind::kTimeWaster});
    }
  }
  return spares;
}

absl::StatusOr<std::vector<SpareMove>> SpareMoves(Oracle& oracle, Goal goal,
                                                  const Candidate& candidate) {
  const Viewpoint viewpoint = Viewpoint::OfMover(candidate.position);
  std::vector<Position> line = {viewpoint(candidate.position)};
  std::vector<SpareMove> all;
  for (LineMove step : candidate.line.moves) {
    step.move = viewpoint(step.move);
    MINER_ASSIGN_OR_RETURN(const auto spares, SpareMovesAt(oracle, goal, line, step));
    all.insert(all.end(), spares.begin(), spares.end());
    line.push_back(line.back().After(step.move));
  }
  viewpoint.Back().Turn(all);
  return all;
}

absl::Status AddBestPlay(Oracle& oracle, Metric metric, Game& game, Game::Node node) {
  MINER_ASSIGN_OR_RETURN(const ProbedPosition probed,
                         ProbeInFull(oracle, game.position(node), metric));
  for (const ProbedMove& step : probed.line) {
    node = game.AddLine(node, {&step.move, 1});
    if (step.is_only_move) game.notes(node).Add(Nag::kGood);
  }
  return absl::OkStatus();
}

absl::Status AddAnsweredMoves(Oracle& oracle, Metric metric, Game& game, Game::Node node) {
  MINER_ASSIGN_OR_RETURN(const auto moves, RankMoves(oracle, game.position(node), metric));
  for (const RankedMove& ranked : moves) {
    if (game.FindChild(node, ranked.move)) continue;
    const Game::Node played = game.AddMove(node, ranked.move);
    MINER_ASSIGN_OR_RETURN(const auto answers, RankMoves(oracle, game.position(played), metric));
    if (!answers.empty()) game.AddMove(played, answers.front().move);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Illustration> Illustrate(Oracle& oracle, Goal goal, const Candidate& candidate) {
  Illustration illustration;
  for (const Color color : kColors) {
    MINER_ASSIGN_OR_RETURN(illustration.king_maps[color],
                           MapKing(oracle, candidate.position, color));
  }
  MINER_ASSIGN_OR_RETURN(illustration.spare_moves, SpareMoves(oracle, goal, candidate));
  return illustration;
}

absl::StatusOr<Game> BestPlayGame(Oracle& oracle, const Position& position, Metric metric) {
  Game game(position);
  MINER_RETURN_IF_ERROR(AddBestPlay(oracle, metric, game, Game::kRoot));
  return game;
}

absl::StatusOr<Game> ZugzwangGame(Oracle& oracle, const Zugzwang& zugzwang) {
  const Metric metric =
      zugzwang.depth[Color::kBlack] && zugzwang.metric == "DTM" ? Metric::kDtm : Metric::kDtz;
  Game game = ToGame(zugzwang);
  const Game::Node passed = game.MainLine().front();
  MINER_RETURN_IF_ERROR(AddBestPlay(oracle, metric, game, passed));
  for (const Game::Node node : {passed, Game::kRoot}) {
    MINER_RETURN_IF_ERROR(AddAnsweredMoves(oracle, metric, game, node));
  }
  return game;
}

}  // namespace miner
