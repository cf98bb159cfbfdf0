#include "heuristics/moves/judge.h"

#include <algorithm>
#include <utility>

#include "heuristics/moves/rival_weigher.h"
#include "platform/status.h"

namespace miner {
namespace {

// Beside a fault the other rivals change nothing, and the slowest are the costliest to weigh.
constexpr std::uint64_t kShareBesideFault = 40;
// One hard rival must not use up what would show the next to be a plain dual.
constexpr std::uint64_t kShareOfFirstLook = 100;

}  // namespace

// The moves that keep the goal in one position, and what is left of the budget for ruling on them.
class Judge::Candidates {
 public:
  enum class Extent : std::uint8_t { kUntilFaulted, kEveryFault, kEveryRival };

  static absl::StatusOr<Candidates> In(const Judge& judge, const Position& position,
                                       std::span<const Position> earlier, Extent extent,
                                       bool is_key) {
    MINER_ASSIGN_OR_RETURN(SortedMoves moves, SortMoves(judge.oracle_, judge.goal_, position));
    if (moves.keeping.empty()) MINER_RETURN_IF_ERROR(moves.refusal);
    if (moves.keeping.empty())
      return absl::InvalidArgumentError("White has no move that keeps the goal");
    return Candidates(judge, position, earlier, extent, is_key, std::move(moves));
  }

  [[nodiscard]] std::span<const RankedMove> moves() const { return moves_.keeping; }

  absl::StatusOr<Ruling> RuleOn(const Move& move, std::optional<Sequels> sequels) {
    if (std::ranges::count(moves_.open, move) > 0) return moves_.refusal;
    if (std::ranges::count(moves_.keeping, move, &RankedMove::move) == 0)
      return absl::InvalidArgumentError("the move does not keep the goal");
    RivalWeigher weigher(judge_.oracle_, {judge_.goal_, position_, move, earlier_}, sequels,
                         judge_.with_strategies_ && extent_ == Extent::kEveryRival);
    Ruling ruling{move};
    for (const RankedMove& other : moves_.keeping) {
      if (other.move != move) ruling.rivals.push_back({other.move});
    }
    MINER_RETURN_IF_ERROR(WeighAll(weigher, ruling));
    for (const Move& other : moves_.open)
      ruling.rivals.push_back({.move = other, .is_proved = false});
    for (const Rival& rival : ruling.rivals) {
      if (!rival.is_fault && !tolerance_.Allows(rival.kind, is_key_)) ruling.is_sound.reset();
    }
    if (std::ranges::any_of(ruling.rivals, &Rival::is_fault)) ruling.is_sound = false;
    ruling.joined = weigher.joined();
    return ruling;
  }

  // The same with a line of the judge's choosing, which is the ruling's `joined`.
  absl::StatusOr<Ruling> RuleWithAnyLine(const Move& move) {
    const bool line_matters = tolerance_.Allows(Rival::Kind::kRoute, is_key_) ||
                              tolerance_.Allows(Rival::Kind::kMoveOrder, is_key_);
    if (!line_matters) return RuleOn(move, Sequels());
    MINER_ASSIGN_OR_RETURN(const Ruling hopeful, RuleOn(move, std::nullopt));
    if (hopeful.is_sound != true || hopeful.joined.empty()) return hopeful;
    const std::span<const Move> line = hopeful.joined;
    return RuleOn(move, Sequels(&line, 1));
  }

 private:
  // One for each of the two tests.
  struct Meters {
    Meter so_far;
    Meter ahead;

    explicit Meters(std::uint64_t positions) : so_far({positions}), ahead({positions}) {}
  };

  Candidates(const Judge& judge, const Position& position, std::span<const Position> earlier,
             Extent extent, bool is_key, SortedMoves moves)
      : judge_(judge),
        position_(position),
        earlier_(earlier),
        extent_(extent),
        is_key_(is_key),
        tolerance_(judge.tolerance_),
        moves_(std::move(moves)),
        meters_(judge.budget_.positions) {
    if (extent != Extent::kEveryRival) tolerance_.duals = false;
  }

  // A short look at each rival, and then a long one at those that it has left undecided.
  absl::Status WeighAll(RivalWeigher& weigher, Ruling& ruling) {
    bool is_settled = false;
    for (const bool is_first_look : {true, false}) {
      for (Rival& rival : ruling.rivals) {
        if (rival.kind != Rival::Kind::kUndecided) continue;
        Meters first_look(judge_.budget_.positions / kShareOfFirstLook);
        MINER_ASSIGN_OR_RETURN(rival,
                               WeighOne(weigher, rival.move, is_first_look ? first_look : meters_));
        if (rival.is_fault && extent_ == Extent::kUntilFaulted) return absl::OkStatus();
        if ((rival.is_fault || rival.kind == Rival::Kind::kDual) &&
            !std::exchange(is_settled, true))
          meters_ = Meters(judge_.budget_.positions / kShareBesideFault);
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Rival> WeighOne(RivalWeigher& weigher, const Move& move, Meters& meters) const {
    MINER_ASSIGN_OR_RETURN(Rival rival, weigher.WeighAgainstLineSoFar(move, meters.so_far));
    bool may_be_allowed = false;  // If it stays undecided.
    if (rival.kind == Rival::Kind::kDual || rival.kind == Rival::Kind::kUndecided) {
      MINER_ASSIGN_OR_RETURN(const Rival::Kind shape, weigher.ShapeOfMinorDual(move));
      may_be_allowed = tolerance_.Allows(shape, is_key_);
    }
    if (rival.kind == Rival::Kind::kUndecided) {
      may_be_allowed = may_be_allowed || tolerance_.time_wasters;
    } else if (rival.kind == Rival::Kind::kDual &&
               (may_be_allowed || extent_ == Extent::kEveryRival)) {
      MINER_ASSIGN_OR_RETURN(rival, weigher.WeighAgainstSequels(std::move(rival), meters.ahead));
    }
    rival.is_fault = !tolerance_.Allows(rival.kind, is_key_) &&
                     !(rival.kind == Rival::Kind::kUndecided && may_be_allowed);
    return rival;
  }

  const Judge& judge_;
  const Position& position_;
  std::span<const Position> earlier_;
  Extent extent_;
  bool is_key_;
  Tolerance tolerance_;
  SortedMoves moves_;
  Meters meters_;
};

absl::StatusOr<Ruling> Judge::Weigh(const Position& position, const Move& move,
                                    std::span<const Position> earlier, Sequels sequels,
                                    bool is_key) const {
  MINER_ASSIGN_OR_RETURN(
      Candidates candidates,
      Candidates::In(*this, position, earlier, Candidates::Extent::kEveryRival, is_key));
  if (is_key && std::ranges::all_of(sequels, &std::span<const Move>::empty))
    return candidates.RuleWithAnyLine(move);
  return candidates.RuleOn(move, sequels);
}

absl::StatusOr<Ruling> Judge::Test(const Position& position, const Move& move,
                                   std::span<const Position> earlier, Sequels sequels,
                                   bool is_key) const {
  MINER_ASSIGN_OR_RETURN(
      Candidates candidates,
      Candidates::In(*this, position, earlier, Candidates::Extent::kUntilFaulted, is_key));
  return candidates.RuleOn(move, sequels);
}

absl::StatusOr<Ruling> Judge::TestBest(const Position& position, bool is_key) const {
  MINER_ASSIGN_OR_RETURN(
      Candidates candidates,
      Candidates::In(*this, position, {}, Candidates::Extent::kUntilFaulted, is_key));
  return candidates.RuleWithAnyLine(candidates.moves().front().move);
}

absl::StatusOr<std::vector<Move>> Judge::Cooks(const Position& position) const {
  MINER_ASSIGN_OR_RETURN(
      Candidates candidates,
      Candidates::In(*this, position, {}, Candidates::Extent::kEveryFault, /*is_key=*/true));
  MINER_ASSIGN_OR_RETURN(const Ruling ruling,
                         candidates.RuleWithAnyLine(candidates.moves().front().move));
  std::vector<Move> cooks = {ruling.move};
  for (const Rival& rival : ruling.rivals) {
    if (rival.is_fault) cooks.push_back(rival.move);
  }
  return cooks;
}

absl::StatusOr<Ruling> Judge::ChooseKey(const Position& position,
                                        std::span<const Position> earlier) const {
  MINER_ASSIGN_OR_RETURN(
      Candidates candidates,
      Candidates::In(*this, position, earlier, Candidates::Extent::kUntilFaulted, /*is_key=*/true));
  std::optional<Ruling> best;
  for (const RankedMove& key : candidates.moves()) {
    // A quicker win is no time-waster.
    if (goal_ == Goal::kWin && !tolerance_.second_keys &&
        key.value != candidates.moves().front().value) {
      break;
    }
    MINER_ASSIGN_OR_RETURN(Ruling ruling, candidates.RuleWithAnyLine(key.move));
    if (ruling.is_sound == true) return ruling;
    if (!best || (best->is_sound == false && !ruling.is_sound)) best = std::move(ruling);
  }
  return *std::move(best);
}

}  // namespace miner
