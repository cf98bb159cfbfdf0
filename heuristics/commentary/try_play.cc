#include "heuristics/commentary/try_play.h"

#include <algorithm>

#include "chess/motifs/mate_picture.h"
#include "chess/play/legal_moves.h"
#include "heuristics/ideas/ending.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/tries.h"
#include "heuristics/scoring/zugzwang.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

using Point = FailedTry::Point;

// How long a try goes on once it has parted from the solution's play.
constexpr std::size_t kMostPliesOfItsOwn = 10;

std::optional<Move> OneLike(std::span<const Move> moves, std::span<const Move> model) {
  const auto like = std::ranges::find_if(
      moves, [model](const Move& move) { return !model.empty() && IsAlike(move, model[0]); });
  return like == moves.end() ? std::nullopt : std::optional(*like);
}

bool OnlyOneManMoves(const Position& position) {
  const MoveList moves = LegalMoves(position);
  return !position.InCheck() && moves.front().role != Role::kKing &&
         moves.front().from == moves.back().from;
}

class TryPlayer {
 public:
  TryPlayer(Oracle& oracle, Goal goal, const Position& start, std::span<const Move> solution,
            FailedTry attempt)
      : oracle_(oracle),
        goal_(goal),
        attempt_(std::move(attempt)),
        ends_in_stalemate_(IsStalemate(start.AfterLine(solution))),
        positions_(PositionsAlong(start.AfterLine(solution.first(attempt_.ply)), attempt_.play)),
        model_(solution.subspan(std::min(
            solution.size(), attempt_.works_at.value_or(attempt_.ply) + attempt_.play.size()))) {}

  absl::StatusOr<FailedTry> Play() && {
    std::size_t followed = std::max<std::size_t>(2, attempt_.play.size());
    while (attempt_.play.size() < followed + kMostPliesOfItsOwn) {
      MINER_ASSIGN_OR_RETURN(attempt_.point, PointReached());
      if (attempt_.point != Point::kNone) return std::move(attempt_);
      const Position position = positions_.back();
      std::vector<Move> moves;
      if (position.turn() == Color::kBlack) {
        MINER_ASSIGN_OR_RETURN(moves, RepliesThatRefute(oracle_, position, goal_));
      } else {
        std::ranges::copy(LegalMoves(position, oracle_.rules()), std::back_inserter(moves));
      }
      std::optional<Move> move = OneLike(moves, model_);
      model_ = move ? model_.subspan(1) : std::span<const Move>();
      if (move) {
        followed = attempt_.play.size() + 2;
      } else {
        MINER_ASSIGN_OR_RETURN(move, BestOf(position, moves));
      }
      attempt_.play.push_back(*move);
      positions_.push_back(position.After(*move));
    }
    attempt_.play.resize(followed / 2 * 2);
    return std::move(attempt_);
  }

 private:
  absl::StatusOr<Point> PointReached() const {
    const Position& position = positions_.back();
    if (IsFinale(position)) return position.InCheck() ? Point::kMate : Point::kStalemate;
    if (position.turn() == Color::kBlack) return Point::kNone;
    if (ends_in_stalemate_ && goal_ == Goal::kDraw) {
      // The point of such a try comes where the solution's does.
      if (model_.size() > 1) return Point::kNone;
      if (OnlyOneManMoves(position)) return Point::kNoStalemate;
    }
    if (goal_ == Goal::kWin && std::ranges::count(positions_, position) > 1)
      return Point::kRepetition;
    if (!position.InCheck()) {
      MINER_ASSIGN_OR_RETURN(const bool is_zugzwang,
                             IsReciprocalZugzwang(oracle_, goal_, position.After(Move::Pass())));
      if (is_zugzwang) return Point::kWrongSideToMove;
    }
    // It is Black who has the result to show.
    const Position before = SwapColors(positions_[positions_.size() - 2]);
    const Move last = Symmetry::MirrorRanks()(attempt_.play.back());
    const Goal blacks = goal_ == Goal::kWin ? Goal::kDraw : Goal::kWin;
    MINER_ASSIGN_OR_RETURN(const Ending ending, EndingOf(oracle_, blacks, before, {&last, 1}));
    return ending.kind == Ending::Kind::kOpen ? Point::kNone : Point::kPlainResult;
  }

  // The most natural of those that keep the mover's result; a winner must also make progress.
  absl::StatusOr<Move> BestOf(const Position& position, std::span<const Move> moves) const {
    MINER_ASSIGN_OR_RETURN(const Value value, oracle_.Probe(position, Metric::kResult));
    const Metric metric = value.outcome == Outcome::kWin ? Metric::kDtz : Metric::kResult;
    MINER_ASSIGN_OR_RETURN(auto ranked, RankMoves(oracle_, position, metric));
    std::erase_if(ranked,
                  [&](const RankedMove& one) { return std::ranges::count(moves, one.move) == 0; });
    const auto merit = [&](const RankedMove& one) {
      return std::pair(one.value == ranked.front().value, Appeal(position, one.move));
    };
    return std::ranges::max_element(ranked, {}, merit)->move;
  }

  Oracle& oracle_;
  Goal goal_;
  FailedTry attempt_;
  bool ends_in_stalemate_;
  std::vector<Position> positions_;  // From the one before the try.
  std::span<const Move> model_;      // The solution's moves that are still to be followed.
};

}  // namespace

absl::StatusOr<FailedTry> PlayToItsPoint(Oracle& oracle, Goal goal, const Position& start,
                                         std::span<const Move> solution, const FailedTry& attempt) {
  return OrIfOutOfReach(TryPlayer(oracle, goal, start, solution, attempt).Play(), attempt);
}

}  // namespace miner
