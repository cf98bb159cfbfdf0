#include "miner/composing/engine_screen.h"

#include "chess/motifs/mate_picture.h"
#include "platform/status.h"

namespace miner {
namespace {

// A move fails if it leaves the side that plays for a win at most the one lead, or lets the other
// side have at least the other.
struct Look {
  std::uint64_t nodes;
  int most_lead_of_draw;
  int least_lead_of_win;
};
constexpr std::array kLooks = {Look{1'500, 90, 110}, Look{12'000, 45, 200}};

}  // namespace

absl::StatusOr<std::optional<bool>> EngineScreen::Works(const Position& position,
                                                        Color mover) const {
  if (tables_.SourceOf(position) == Source::kProofs && !IsFinale(position)) return std::nullopt;
  MINER_ASSIGN_OR_RETURN(const bool achieves, Achieves(tables_, goal_, position));
  return achieves == (mover == Color::kWhite);
}

absl::StatusOr<std::vector<Move>> EngineScreen::Faults(const Position& position,
                                                       std::span<const Move> played,
                                                       std::size_t enough) const {
  const Color mover = position.turn();
  std::vector<Move> faults;
  std::vector<Move> open;
  for (const Move& move : MovesExcept(position, played)) {
    MINER_ASSIGN_OR_RETURN(const std::optional<bool> works, Works(position.After(move), mover));
    if (works != false) (works ? faults : open).push_back(move);
  }
  inquiry_.ForgetAndKeepNothing();
  for (const Look& look : kLooks) {
    while (!open.empty() && faults.size() < enough) {
      MINER_ASSIGN_OR_RETURN(const Analysis best, inquiry_.Ask({position, {}, open, look.nodes}));
      bool may_work = mover == WinnerAtStake(goal_) ? best.lead > look.most_lead_of_draw
                                                    : best.lead > -look.least_lead_of_win;
      // The engine has no tables, so its line may end in a position that it misjudges.
      Position reached = position;
      for (const Move& move : best.line) {
        MINER_ASSIGN_OR_RETURN(const auto works, Works(reached = reached.After(move), mover));
        may_work = may_work || works == true;
        if (works) break;
      }
      if (!may_work) break;
      faults.push_back(best.line.front());
      std::erase(open, best.line.front());
    }
    if (!faults.empty()) break;
  }
  return faults;
}

absl::StatusOr<StepVerdict> EngineScreen::OneMove(const Position& position,
                                                  const Move& move) const {
  MINER_ASSIGN_OR_RETURN(const std::vector<Move> faults, Faults(position, {&move, 1}, 2));
  return StepVerdict{faults.empty(), Basis::kOpinion, false,
                     faults.size() == 1 ? std::optional(faults.front()) : std::nullopt};
}

absl::StatusOr<StepVerdict> EngineScreen::WholeLine(const Position& start,
                                                    std::span<const Move> line) const {
  const std::vector<Position> positions = PositionsAlong(start, line);
  for (std::size_t ply = 0; ply <= line.size(); ++ply) {
    if (ply == line.size() && positions[ply].turn() == Color::kWhite) break;
    MINER_ASSIGN_OR_RETURN(const std::vector<Move> faults,
                           Faults(positions[ply], line.subspan(ply, ply < line.size() ? 1 : 0), 1));
    if (!faults.empty()) return StepVerdict{false, Basis::kOpinion};
  }
  return StepVerdict{true, Basis::kOpinion};
}

}  // namespace miner
