#include "miner/composing/engine_screen.h"

#include "chess/motifs/mate_picture.h"
#include "heuristics/scoring/solution_score.h"
#include "miner/composing/cures.h"
#include "platform/status.h"

namespace miner {
namespace {

// Below these leads of the mover, the first look is enough.
constexpr int kPlainlyNoWin = -40;
constexpr int kPlainlyLost = -240;

}  // namespace

absl::StatusOr<std::optional<bool>> EngineScreen::Works(const Position& position,
                                                        Color mover) const {
  if (tables_.SourceOf(position) == Source::kProofs && !IsFinale(position)) return std::nullopt;
  MINER_ASSIGN_OR_RETURN(const bool achieves, Achieves(tables_, goal_, position));
  return achieves == (mover == Color::kWhite);
}

absl::StatusOr<std::vector<Move>> EngineScreen::Faults(const Position& position,
                                                       std::span<const Move> played,
                                                       std::span<const Look> looks,
                                                       std::size_t enough) const {
  const Color mover = position.turn();
  std::vector<Move> faults;
  std::vector<Move> open;
  for (const Move& move : MovesExcept(position, played)) {
    MINER_ASSIGN_OR_RETURN(const std::optional<bool> works, Works(position.After(move), mover));
    if (works != false) (works ? faults : open).push_back(move);
  }
  for (const Look& look : looks) {
    bool is_plain = true;
    while (!open.empty() && faults.size() < enough) {
      MINER_ASSIGN_OR_RETURN(const Analysis best,
                             inquiry_.Ask({position, {}, open, look.nodes}, look.nodes));
      bool may_work = mover == WinnerAtStake(goal_) ? best.lead > look.most_lead_of_draw
                                                    : best.lead > -look.least_lead_of_win;
      // The engine has no tables, so its line may end in a position that it misjudges.
      Position reached = position;
      for (const Move& move : best.line) {
        MINER_ASSIGN_OR_RETURN(const auto works, Works(reached = reached.After(move), mover));
        may_work = may_work || works == true;
        if (works) break;
      }
      is_plain = best.lead < (mover == WinnerAtStake(goal_) ? kPlainlyNoWin : kPlainlyLost);
      if (!may_work) break;
      faults.push_back(best.line.front());
      std::erase(open, best.line.front());
    }
    if (!faults.empty() || is_plain) break;
  }
  return faults;
}

absl::StatusOr<std::int64_t> EngineScreen::Glance(std::span<const Sketch* const> sketches) const {
  inquiry_.ForgetAndKeepNothing();
  std::int64_t bits = 0;
  for (std::size_t i = 0; i < sketches.size(); ++i) {
    const Sketch& sketch = *sketches[i];
    const std::size_t too_many = IsWorthACure(sketch) ? 2 : 1;
    MINER_ASSIGN_OR_RETURN(const std::vector<Move> faults,
                           Faults(sketch.start, {&sketch.line.front().move, 1}, kGlance, too_many));
    if (faults.size() < too_many) bits |= std::int64_t{1} << i;
  }
  return bits;
}

absl::StatusOr<StepVerdict> EngineScreen::FirstMoves(const Sketch& sketch,
                                                     std::size_t plies) const {
  inquiry_.ForgetAndKeepNothing();
  Position position = sketch.start;
  for (std::size_t ply = 0; ply < plies; ++ply) {
    const Move& move = sketch.line[ply].move;
    const bool may_be_cured = ply == 0 && IsWorthACure(sketch);
    MINER_ASSIGN_OR_RETURN(const std::vector<Move> faults,
                           Faults(position, {&move, 1}, kLooks, may_be_cured ? 2 : 1));
    if (!faults.empty())
      return StepVerdict{
          false, Basis::kOpinion, false,
          may_be_cured && faults.size() == 1 ? std::optional(faults.front()) : std::nullopt};
    position = position.After(move);
  }
  return StepVerdict{true, Basis::kOpinion};
}

absl::StatusOr<StepVerdict> EngineScreen::WholeLine(const Sketch& sketch) const {
  inquiry_.ForgetAndKeepNothing();
  const std::vector<Move> moves = MovesOf(sketch.line);
  const std::span<const Move> line = moves;
  const std::vector<Position> positions = PositionsAlong(sketch.start, line);
  for (std::size_t ply = 0; ply <= line.size(); ++ply) {
    if (ply == line.size() && positions[ply].turn() == Color::kWhite) break;
    MINER_ASSIGN_OR_RETURN(
        const std::vector<Move> faults,
        Faults(positions[ply], line.subspan(ply, ply < line.size() ? 1 : 0), kLooks, 1));
    if (!faults.empty()) return StepVerdict{false, Basis::kOpinion};
  }
  return StepVerdict{true, Basis::kOpinion};
}

}  // namespace miner
