#include "heuristics/moves/judge.h"

#include <algorithm>
#include <utility>

#include "heuristics/moves/minor_duals.h"
#include "heuristics/moves/time_wasters.h"
#include "platform/status.h"

namespace miner {
namespace {

// Beside a real dual the other rivals change nothing, and the slowest are the costliest to weigh.
constexpr std::uint64_t kShareBesideDual = 40;
// Most minor duals rejoin this soon, and the junctions further on cost many times as much to list.
constexpr std::size_t kNearPlies = 4;

}  // namespace

// The moves of one position, and what is left of the budget for ruling on them.
class Judge::Hearing {
 public:
  enum class Extent : std::uint8_t { kUntilFaulted, kEveryFault, kEveryRival };

  static absl::StatusOr<Hearing> Open(const Judge& judge, const Position& position,
                                      std::span<const Position> earlier, Extent extent) {
    MINER_ASSIGN_OR_RETURN(SortedMoves moves, SortMoves(judge.prober_, judge.goal_, position));
    if (moves.keeping.empty()) MINER_RETURN_IF_ERROR(moves.refusal);
    if (moves.keeping.empty())
      return absl::InvalidArgumentError("White has no move that keeps the goal");
    return Hearing(judge, position, earlier, extent, std::move(moves));
  }

  [[nodiscard]] std::span<const RankedMove> moves() const { return moves_; }

  absl::StatusOr<Ruling> RuleOn(const Move& move, Sequels sequels, bool is_key) {
    if (std::find(open_moves_.begin(), open_moves_.end(), move) != open_moves_.end())
      return refusal_;
    const StudyMove main{judge_.goal_, position_, move, earlier_};
    MINER_ASSIGN_OR_RETURN(TimeWasterTest wasters,
                           TimeWasterTest::Among(judge_.prober_, main, moves_));
    MinorDualTest minors(judge_.prober_, main, sequels);
    MinorDualTest near(judge_.prober_, main, sequels, kNearPlies);
    const Tolerance& tolerance = judge_.tolerance_;
    Ruling ruling{move};
    for (const RankedMove& other : moves_) {
      if (other.move == move) continue;
      MINER_ASSIGN_OR_RETURN(Rival rival, wasters.Weigh(other, waster_meter_));
      const bool may_waste_time = rival.kind == Rival::Kind::kUndecided;
      if (rival.kind == Rival::Kind::kDual) {
        MINER_ASSIGN_OR_RETURN(rival, WeighDual(rival, near, minors));
      }
      if (!tolerance.Allows(rival.kind, is_key)) {
        const bool is_open =
            rival.kind == Rival::Kind::kUndecided &&
            (tolerance.AllowsSomeMinorDual() || (may_waste_time && tolerance.time_wasters));
        if (!is_open) ruling.faults.push_back(rival.move);
        if (!is_open) ruling.is_sound = false;
        if (is_open && ruling.is_sound == true) ruling.is_sound.reset();
      }
      ruling.rivals.push_back(std::move(rival));
      if (extent_ == Extent::kUntilFaulted && ruling.is_sound == false) break;
      const bool is_settled = extent_ == Extent::kEveryFault && ruling.is_sound == false;
      if (is_settled || ruling.rivals.back().kind == Rival::Kind::kDual) CutBudget();
    }
    AddOpenRivals(ruling, is_key);
    ruling.joined = minors.joined().empty() ? near.joined() : minors.joined();
    return ruling;
  }

 private:
  void AddOpenRivals(Ruling& ruling, bool is_key) const {
    for (const Move& other : open_moves_) {
      ruling.rivals.push_back({.move = other, .is_proved = false});
      if (ruling.is_sound == true && !judge_.tolerance_.Allows(Rival::Kind::kDual, is_key))
        ruling.is_sound.reset();
    }
  }

  Hearing(const Judge& judge, const Position& position, std::span<const Position> earlier,
          Extent extent, SortedMoves moves)
      : judge_(judge),
        position_(position),
        earlier_(earlier),
        extent_(extent),
        moves_(std::move(moves.keeping)),
        open_moves_(std::move(moves.open)),
        refusal_(std::move(moves.refusal)),
        waster_meter_(judge.budget_),
        minor_meter_(judge.budget_) {}

  absl::StatusOr<Rival> WeighDual(const Rival& dual, MinorDualTest& near, MinorDualTest& minors) {
    // A junction further on might show another kind, so the kind must not matter.
    const Tolerance& tolerance = judge_.tolerance_;
    if (extent_ != Extent::kEveryRival && tolerance.promotion && tolerance.move_order &&
        tolerance.route) {
      MINER_ASSIGN_OR_RETURN(Rival rival, near.Weigh(dual, minor_meter_));
      if (rival.IsMinorDual()) return rival;
    }
    if (extent_ == Extent::kEveryRival || tolerance.AllowsSomeMinorDual()) {
      return minors.Weigh(dual, minor_meter_);
    }
    return Rival{dual.move, Rival::Kind::kUndecided};
  }

  void CutBudget() {
    if (std::exchange(is_budget_cut_, true)) return;
    waster_meter_ = minor_meter_ = Meter({judge_.budget_.positions / kShareBesideDual});
  }

  const Judge& judge_;
  const Position& position_;
  std::span<const Position> earlier_;
  Extent extent_;
  std::vector<RankedMove> moves_;
  std::vector<Move> open_moves_;  // They may or may not keep the goal.
  absl::Status refusal_;
  Meter waster_meter_;
  Meter minor_meter_;
  bool is_budget_cut_ = false;
};

absl::StatusOr<Ruling> Judge::Weigh(const Position& position, const Move& move,
                                    std::span<const Position> earlier, Sequels sequels,
                                    bool is_key) const {
  MINER_ASSIGN_OR_RETURN(Hearing hearing,
                         Hearing::Open(*this, position, earlier, Hearing::Extent::kEveryRival));
  return hearing.RuleOn(move, sequels, is_key);
}

absl::StatusOr<Ruling> Judge::Test(const Position& position, const Move& move,
                                   std::span<const Position> earlier, Sequels sequels) const {
  MINER_ASSIGN_OR_RETURN(Hearing hearing,
                         Hearing::Open(*this, position, earlier, Hearing::Extent::kUntilFaulted));
  return hearing.RuleOn(move, sequels, /*is_key=*/true);
}

absl::StatusOr<Ruling> Judge::TestBest(const Position& position) const {
  MINER_ASSIGN_OR_RETURN(Hearing hearing,
                         Hearing::Open(*this, position, {}, Hearing::Extent::kUntilFaulted));
  return hearing.RuleOn(hearing.moves().front().move, {}, /*is_key=*/true);
}

absl::StatusOr<std::vector<Move>> Judge::Cooks(const Position& position) const {
  MINER_ASSIGN_OR_RETURN(Hearing hearing,
                         Hearing::Open(*this, position, {}, Hearing::Extent::kEveryFault));
  MINER_ASSIGN_OR_RETURN(Ruling ruling,
                         hearing.RuleOn(hearing.moves().front().move, {}, /*is_key=*/true));
  ruling.faults.insert(ruling.faults.begin(), ruling.move);
  return std::move(ruling.faults);
}

absl::StatusOr<Ruling> Judge::ChooseKey(const Position& position,
                                        std::span<const Position> earlier) const {
  MINER_ASSIGN_OR_RETURN(Hearing hearing,
                         Hearing::Open(*this, position, earlier, Hearing::Extent::kUntilFaulted));
  std::optional<Ruling> best;
  for (const RankedMove& key : hearing.moves()) {
    MINER_ASSIGN_OR_RETURN(Ruling ruling, hearing.RuleOn(key.move, {}, /*is_key=*/true));
    if (ruling.is_sound == true) return ruling;
    if (!best || (best->is_sound == false && !ruling.is_sound)) best = std::move(ruling);
    // A quicker win is no time-waster, so only the quickest can be unique.
    if (goal_ == Goal::kWin && !tolerance_.AllowsSomeMinorDual()) break;
  }
  return *std::move(best);
}

}  // namespace miner
