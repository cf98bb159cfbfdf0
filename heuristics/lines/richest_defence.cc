// Black defends as he does in published studies.
#include <algorithm>

#include "chess/board/material.h"
#include "chess/motifs/mate_picture.h"
#include "heuristics/ideas/ending.h"
#include "heuristics/lines/defence_policy.h"
#include "heuristics/lines/giving_up.h"
#include "heuristics/moves/dual_test.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/scoring/themes.h"
#include "heuristics/taste/line_traits.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// A longer look is taken where no more moves work than these, with such a part of the budget.
constexpr std::size_t kMostMovesOfLongerLook = 6;
constexpr std::uint64_t kLongerLooksPerBudget = 100;
// All together take this part. Nearly all long tests end in a dual.
constexpr std::uint64_t kShareOfLongerLooks = 10;
// Enough to show most time-wasters: those that Black answers by going straight back.
constexpr std::uint64_t kWorkForPlainWasters = 25;

class RichestDefence final : public DefencePolicy {
 public:
  RichestDefence(Oracle& oracle, Goal goal, Tolerance tolerance, std::optional<WorkBudget> in_line)
      : oracle_(oracle),
        goal_(goal),
        steps_(oracle, goal, tolerance, /*is_for_one_study=*/in_line.has_value()),
        in_line_(in_line),
        tolerance_(tolerance),
        longer_looks_({in_line ? in_line->positions / kShareOfLongerLooks : 0}) {}

  [[nodiscard]] Growth growth() const override { return {30, 10}; }

  absl::StatusOr<Step> At(const Position& position, std::span<const Position> earlier) override {
    MINER_ASSIGN_OR_RETURN(Step step, steps_.At(position));
    if (!in_line_ || (step && step->move.IsUnique())) return step;
    MINER_ASSIGN_OR_RETURN(Step unique, OrIfOutOfReach(LookLonger(position, earlier)));
    if (unique) return unique;
    // An under-promotion with a dual ends the line, but a queen in its place may not.
    if (step && !step->move.move.IsUnderPromotion()) return step;
    MINER_ASSIGN_OR_RETURN(Step lenient, OrIfOutOfReach(steps_.WithMinorDuals(position, earlier)));
    return lenient ? lenient : step;
  }

  absl::StatusOr<Step> Playing(const Position& position, const LineMove& move) override {
    return steps_.Playing(position, move);
  }

  absl::StatusOr<std::vector<Branch>> Follow(std::span<const Position> positions,
                                             std::span<const LineMove> line,
                                             std::span<const SolutionStep* const> steps,
                                             std::span<const Move> replies) override {
    const Position& position = positions.back();
    const auto work_out = [&] { return DefencesIn(positions); };
    // A longer look depends on the line.
    MINER_ASSIGN_OR_RETURN(const auto defences,
                           in_line_ ? work_out() : defences_.Recall(position, work_out));
    std::vector<Branch> branches;
    for (const Move& reply : replies) {
      const auto known = std::ranges::find(*defences, reply, &DefenceFacts::reply);
      const bool repeats =
          goal_ == Goal::kDraw && std::ranges::count(positions, position.After(reply)) > 0;
      if (known == defences->end() && !repeats) continue;
      // Composers do let Black give up late in a line, but no study may rest on that.
      if (!repeats && known->gives_up && line.size() < 2) continue;
      DefenceFacts defence = known == defences->end() ? DefenceFacts{reply} : *known;
      // Composers end a repetition with White's move.
      if (repeats && defence.answer && !defence.answer->move.IsUnique()) defence.answer = nullptr;
      Traits traits = TraitsOfDefence(position, defence);
      traits.Add(TraitsInLine(line, position, defence));
      traits.Add(TraitsAgainstTries(steps, defence));
      traits.NoteIf("Black: repeats a position", repeats);
      branches.push_back({reply, defence.answer, Weigh(std::move(traits))});
    }
    return branches;
  }

  absl::StatusOr<End> EndOf(const Position& start, std::span<const LineMove> line,
                            const SolutionStep* last) override {
    const std::vector<Move> moves = MovesOf(line);
    const std::vector<Position> positions = PositionsAlong(start, moves);
    const Position& end = positions.back();
    Ending ending{last != nullptr ? last->end : Ending::Kind::kOpen};
    const bool needs_line = last == nullptr || ending.kind == Ending::Kind::kMate ||
                            std::ranges::count(positions, end) > 1;
    if (needs_line && !steps_.IsSpared(end)) {
      const auto work_out = [&] { return UnlessOpen(EndingOf(oracle_, goal_, start, moves)); };
      // Whether Black has helped depends on his last choice alone.
      const bool is_mate = ending.kind == Ending::Kind::kMate && moves.size() >= 2;
      MINER_ASSIGN_OR_RETURN(
          ending, is_mate ? mates_.Recall(positions[moves.size() - 2], work_out) : work_out());
    } else if (IsFinale(end)) {
      ending.kind = end.InCheck() ? Ending::Kind::kMate : Ending::Kind::kStalemate;
    }
    return End{Weigh(TraitsOfEnd(line, end, ending, last)), ending.kind == Ending::Kind::kOpen};
  }

 private:
  // One study keeps the rest of its lines where a part is out of reach. Mining drops the candidate.
  template <typename T>
  [[nodiscard]] absl::StatusOr<T> UnlessOpen(absl::StatusOr<T> answer) const {
    return in_line_ ? OrIfOutOfReach(std::move(answer)) : answer;
  }

  [[nodiscard]] Weighed Weigh(Traits traits) const {
    return {TasteInLines().Weigh(goal_, traits), std::move(traits)};
  }

  absl::StatusOr<std::optional<DefenceFacts>> DefenceBy(std::span<const Position> positions,
                                                        const Move& reply) {
    const Position next = positions.back().After(reply);
    if (IsFinale(next)) return DefenceFacts{reply};
    MINER_ASSIGN_OR_RETURN(Step step, At(next, positions));
    if (reply.IsUnderPromotion() && !next.InCheck() && step && step->move.move.to == reply.to)
      return std::nullopt;
    if (step &&
        !(step->move.standing == Standing::kMinorDual && step->move.move.IsUnderPromotion())) {
      MINER_ASSIGN_OR_RETURN(const bool gives_up, GivesUp(oracle_, goal_, positions.back(), reply));
      return DefenceFacts{.reply = reply, .answer = std::move(step), .gives_up = gives_up};
    }
    if (steps_.IsSpared(next)) return std::nullopt;
    // White has a choice of pieces, so the line ends; but the reply makes its point.
    MINER_ASSIGN_OR_RETURN(const auto forced, ForcedUnderPromotion(oracle_, goal_, next));
    if (!forced) return std::nullopt;
    return DefenceFacts{.reply = reply, .forces_under_promotion = true};
  }

  using AllDefences = std::shared_ptr<const std::vector<DefenceFacts>>;
  absl::StatusOr<AllDefences> DefencesIn(std::span<const Position> positions) {
    const Position& position = positions.back();
    MINER_ASSIGN_OR_RETURN(const auto replies, OrIfOutOfReach(Defences(oracle_, goal_, position)));
    std::vector<DefenceFacts> defences;
    for (const Move& reply : replies) {
      MINER_ASSIGN_OR_RETURN(auto defence, UnlessOpen(DefenceBy(positions, reply)));
      if (defence) defences.push_back(*std::move(defence));
    }
    if (!defences.empty()) MINER_RETURN_IF_ERROR(Compare(position, replies, defences));
    return std::make_shared<const std::vector<DefenceFacts>>(std::move(defences));
  }

  // Of Black's other moves, those against which White's answer to this one works as well.
  absl::StatusOr<double> ShareMetBy(const Position& position, std::span<const Move> replies,
                                    const DefenceFacts& defence) const {
    const Move& answer = defence.answer->move.move;
    double met = 0;
    for (const Move& reply : replies) {
      const Position asked = position.After(reply);
      for (const Move& move : LegalMovesTo(asked, Bitboard::Of(answer.to))) {
        if (reply == defence.reply || move.from != answer.from ||
            move.promotion != answer.promotion)
          continue;
        MINER_ASSIGN_OR_RETURN(const bool works, Achieves(oracle_, goal_, asked.After(move)));
        met += works ? 1 : 0;
      }
    }
    return met / static_cast<double>(replies.size());
  }

  absl::StatusOr<std::size_t> CountThreats(const Position& asked) const {
    if (asked.InCheck()) return 0;
    MINER_ASSIGN_OR_RETURN(const auto threats, RepliesThatRefute(oracle_, asked.After(Move::Pass()),
                                                                 goal_, kManyRefutations));
    return threats.size();
  }

  absl::Status Compare(const Position& position, std::span<const Move> replies,
                       std::vector<DefenceFacts>& defences) const {
    std::vector<RankedMove> ranked;
    if (goal_ == Goal::kWin && !steps_.IsSpared(position)) {
      MINER_ASSIGN_OR_RETURN(ranked, OrIfOutOfReach(MovesKeeping(oracle_, goal_, position)));
    }
    double best_look = Appeal(position, replies.front());
    for (const Move& reply : replies) best_look = std::max(best_look, Appeal(position, reply));
    for (DefenceFacts& defence : defences) {
      defence.lag = best_look - Appeal(position, defence.reply);
      const auto own = std::ranges::find(ranked, defence.reply, &RankedMove::move);
      if (own != ranked.end() && !defence.reply.IsZeroing())
        defence.resistance =
            (own->value.depth.count() + 1.0) / (ranked.front().value.depth.count() + 1.0);
      if (defence.answer && !steps_.IsSpared(position)) {
        MINER_ASSIGN_OR_RETURN(defence.share_met_alike,
                               OrIfOutOfReach(ShareMetBy(position, replies, defence)));
        MINER_ASSIGN_OR_RETURN(defence.threats,
                               OrIfOutOfReach(CountThreats(position.After(defence.reply))));
      }
      for (const DefenceFacts& other : defences) {
        if (&other == &defence || !other.answer || !defence.answer) continue;
        defence.with_same_answer += other.answer->move.move == defence.answer->move.move ? 1 : 0;
        defence.harder += other.answer->merit > defence.answer->merit ? 1 : 0;
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Step> LookLonger(const Position& position, std::span<const Position> earlier) {
    if (!tolerance_.time_wasters || (goal_ == Goal::kDraw && IsDeadMaterial(position.board())))
      return Step();
    MINER_ASSIGN_OR_RETURN(const auto moves, MovesKeeping(oracle_, goal_, position));
    const bool is_long = moves.size() <= kMostMovesOfLongerLook && !longer_looks_.IsSpent();
    if (goal_ == Goal::kDraw && !is_long) return Step();
    const std::uint64_t work =
        is_long ? in_line_.value().positions / kLongerLooksPerBudget : kWorkForPlainWasters;
    for (const RankedMove& move : moves) {
      Meter meter({work});
      MINER_ASSIGN_OR_RETURN(
          const std::vector<Rival> rivals,
          FindRivals(oracle_, {goal_, position, move.move, earlier}, moves, meter, 1));
      if (is_long) longer_looks_.Spend(work - meter.left());
      if (IsUnique(StandingAmong(rivals, /*is_key=*/false)))
        return Playing(position, {move.move, StandingAmong(rivals, /*is_key=*/false)});
      // Only the quickest win can be unique, but any drawing move can.
      if (goal_ == Goal::kWin) break;
    }
    return Step();
  }

  Oracle& oracle_;
  Goal goal_;
  SolutionSteps steps_;
  std::optional<WorkBudget> in_line_;
  Tolerance tolerance_;
  Meter longer_looks_;
  PositionMemory<AllDefences> defences_;
  PositionMemory<Ending> mates_;
};

}  // namespace

std::unique_ptr<DefencePolicy> MakeRichestDefence(Oracle& oracle, Goal goal, Tolerance tolerance,
                                                  std::optional<WorkBudget> in_line) {
  return std::make_unique<RichestDefence>(oracle, goal, tolerance, in_line);
}

}  // namespace miner
