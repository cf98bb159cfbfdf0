#include "tests/plain/plain_solver.h"

#include "chess/play/symmetry.h"
#include "platform/status.h"

namespace miner {

PlainSolver& PlainSolver::Shared(Rules rules) {
  static std::mutex mutex;
  static std::map<Rules, PlainSolver> solvers;
  const std::scoped_lock lock(mutex);
  return solvers.try_emplace(rules, rules).first->second;
}

absl::StatusOr<Value> PlainSolver::Probe(const Position& position, Metric metric) {
  if (metric == Metric::kResult) {
    MINER_ASSIGN_OR_RETURN(const Value value, Probe(position, Metric::kDtz));
    return Value{.outcome = value.outcome};
  }
  if (metric == Metric::kDtm && rules_ == Rules::kFiftyMove) {
    return absl::InvalidArgumentError("the plain solver has no DTM under the fifty-move rule");
  }
  const Board& board = position.board();
  const Material material = Material::Of(board);
  if (material.BlackComesFirst()) return Probe(SwapColors(position), metric);

  const Key key{metric, material, board.Of(Piece{Color::kWhite, Role::kPawn}),
                board.Of(Piece{Color::kBlack, Role::kPawn}), position.castling_rooks()};
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<PlainPhase>& phase = phases_[key];
  if (!phase) {
    MINER_ASSIGN_OR_RETURN(phase, PlainPhase::Solve(position, metric, *this));
  }
  return phase->ValueOf(position);
}

}  // namespace miner
