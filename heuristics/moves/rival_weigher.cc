#include "heuristics/moves/rival_weigher.h"

#include <algorithm>
#include <map>
#include <utility>

#include "heuristics/moves/sequels.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {

absl::StatusOr<Rival> RivalWeigher::WeighAgainstLineSoFar(const Move& move, Meter& meter) {
  if (IsLesserPromotion(move, main_.move)) return Rival{move, Rival::Kind::kPromotion, {move}};
  if (!so_far_) so_far_.emplace(oracle_, main_.goal, main_.position, JunctionsSoFar(main_));
  MINER_ASSIGN_OR_RETURN(const std::optional<bool> returns, so_far_->MustReturn(move, meter));
  if (!returns) return Rival{move};
  if (!*returns) return Rival{move, Rival::Kind::kDual, so_far_->Play(move)};
  return Tolerable(move, Rival::Kind::kTimeWaster, *so_far_);
}

absl::StatusOr<Rival::Kind> RivalWeigher::ShapeOfMinorDual(const Move& move) {
  MINER_ASSIGN_OR_RETURN(const Sequels lines, sequels());
  return ShapeOf(move, main_.move, lines);
}

absl::StatusOr<Rival> RivalWeigher::WeighAgainstSequels(Rival dual, Meter& meter) {
  MINER_ASSIGN_OR_RETURN(const Sequels lines, sequels());
  if (!ahead_) ahead_.emplace(oracle_, main_.goal, main_.position, JunctionsAhead(main_, lines));
  if (std::ranges::none_of(ahead_->forbidden().junctions(), &Junction::is_ahead)) return dual;
  DualTest* test = &*ahead_;
  MINER_ASSIGN_OR_RETURN(std::optional<bool> returns, test->MustReturn(dual.move, meter));
  if (returns == true) MINER_RETURN_IF_ERROR(ForbidSkipping(meter));
  if (returns == true && without_skipping_) {
    test = &*without_skipping_;
    MINER_ASSIGN_OR_RETURN(returns, test->MustReturn(dual.move, meter));
    if (returns == false && doubts_unique_moves_) returns.reset();
  }
  if (!returns) return Rival{dual.move};
  if (!*returns) return Rival{dual.move, Rival::Kind::kDual, test->Play(dual.move)};

  MINER_ASSIGN_OR_RETURN(Rival minor,
                         Tolerable(dual.move, ShapeOf(dual.move, main_.move, lines), *test));
  const Junction* junction = test->forbidden().Met(test->forbidden().AfterLine(minor.proof));
  if (junction != nullptr && junction->way.size() > joined_.size()) joined_ = junction->way;
  return minor;
}

absl::StatusOr<Sequels> RivalWeigher::sequels() {
  if (!sequels_) {
    MINER_ASSIGN_OR_RETURN(possible_sequels_,
                           PossibleSequels(oracle_, main_.goal, main_.position.After(main_.move)));
    views_of_possible_.assign(possible_sequels_.begin(), possible_sequels_.end());
    sequels_ = views_of_possible_;
  }
  return *sequels_;
}

absl::StatusOr<Rival> RivalWeigher::Tolerable(const Move& move, Rival::Kind kind,
                                              const DualTest& test) const {
  Rival rival{move, kind, test.Play(move)};
  if (with_strategies_) {
    MINER_ASSIGN_OR_RETURN(rival.strategy, OrIfOutOfReach(test.StrategyAgainst(move)));
  }
  return rival;
}

absl::Status RivalWeigher::ForbidSkipping(Meter& meter) {
  if (std::exchange(knows_unique_moves_, true)) return absl::OkStatus();
  std::vector<Junction> junctions = JunctionsAhead(main_, *sequels_);
  std::map<std::vector<Move>, bool> is_unique;  // By the way up to and with the move.
  bool has_unique_moves = false;
  for (Junction& junction : junctions) {
    const std::span<const Move> way = junction.way;
    for (std::size_t ply = 1; ply < way.size(); ply += 2) {
      if (!CanBeSkipped(way[ply], main_.position, junction)) continue;
      const std::span<const Move> lead = way.first(ply + 1);
      const auto [known, is_new] = is_unique.try_emplace({lead.begin(), lead.end()});
      if (is_new) {
        MINER_ASSIGN_OR_RETURN(known->second, MayBeUnique(lead, meter));
      }
      if (known->second) junction.unique_moves.push_back(way[ply]);
      has_unique_moves = has_unique_moves || known->second;
    }
  }
  if (has_unique_moves)
    without_skipping_.emplace(oracle_, main_.goal, main_.position, std::move(junctions));
  return absl::OkStatus();
}

// Of the last move of `way`. A move that is left in doubt must not be skipped either.
absl::StatusOr<bool> RivalWeigher::MayBeUnique(std::span<const Move> way, Meter& meter) {
  std::vector<Position> line(main_.earlier.begin(), main_.earlier.end());
  line.insert(line.end(), {main_.position, main_.position.After(main_.move)});
  for (const Move& move : way.first(way.size() - 1)) line.push_back(line.back().After(move));
  const absl::StatusOr<std::vector<RankedMove>> moves =
      MovesKeeping(oracle_, main_.goal, line.back());
  if (IsOutOfReach(moves.status())) return doubts_unique_moves_ = true;
  MINER_RETURN_IF_ERROR(moves.status());
  if (std::ranges::count(*moves, way.back(), &RankedMove::move) == 0) return false;
  const StudyMove later{main_.goal, line.back(), way.back(),
                        std::span(line).first(line.size() - 1)};
  MINER_ASSIGN_OR_RETURN(const auto rivals,
                         FindRivals(oracle_, later, *moves, meter, /*enough=*/1));
  const Standing standing = StandingAmong(rivals, /*is_key=*/false);
  doubts_unique_moves_ = doubts_unique_moves_ || standing == Standing::kUndecided;
  return standing != Standing::kDual;
}

}  // namespace miner
