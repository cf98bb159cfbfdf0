#include "heuristics/commentary/plan.h"

#include <algorithm>
#include <optional>

#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"

namespace miner {
namespace {

// Only kings and pawns are left, and the kings face each other with an odd number of squares
// between.
bool HasOpposition(const Position& after) {
  const Board& board = after.board();
  const Square white = board.King(Color::kWhite);
  const Square black = board.King(Color::kBlack);
  return board.Occupied() == (board.Of(Role::kKing) | board.Of(Role::kPawn)) &&
         (white.file() == black.file() || white.rank() == black.rank()) &&
         KingDistance(white, black) % 2 == 0;
}

// Reads the solver's moves of a line.
class PlanReader {
 public:
  using Kind = PlanStage::Kind;

  PlanReader(std::span<const Position> positions, std::span<const Move> line)
      : positions_(positions), line_(line) {}

  [[nodiscard]] std::optional<PlanStage> StageFrom(std::size_t ply, bool follows_opposition) const {
    const Move& move = line_[ply];
    const Square other = positions_[ply].board().King(Opposite(positions_[ply].turn()));
    if (KeepsOpposition(ply))
      return PlanStage{
          KingDistance(move.to, other) > 2 ? Kind::kDistantOpposition : Kind::kOpposition, ply,
          EndOfRun(ply, &PlanReader::Opposes)};
    if (follows_opposition && Walks(ply) && move.to.file() != move.from.file() &&
        std::abs(move.to.rank() - other.rank()) < std::abs(move.from.rank() - other.rank()))
      return PlanStage{Kind::kOutflanking, ply, ply};
    if (const std::size_t end = EndOfRun(ply, &PlanReader::WalksOn); Walks(ply) && end >= ply + 4)
      return PlanStage{Kind::kKingWalk, ply, end};
    if (const std::size_t end = EndOfRun(ply, &PlanReader::Checks); Checks(ply) && end > ply)
      return PlanStage{Kind::kChecks, ply, end};
    const bool is_taken = ply + 1 < line_.size() && line_[ply + 1].to == move.to;
    if (!is_taken && (move.IsCapture() || move.promotion == Role::kQueen) &&
        !IsSacrifice(positions_[ply], move))
      return PlanStage{move.IsCapture() ? Kind::kGain : Kind::kQueening, ply, ply};
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool Walks(std::size_t ply) const {
    return line_[ply].role == Role::kKing && !line_[ply].IsCapture();
  }
  [[nodiscard]] bool Opposes(std::size_t ply) const {
    return Walks(ply) && HasOpposition(positions_[ply + 1]);
  }
  [[nodiscard]] bool KeepsOpposition(std::size_t ply) const {
    return Opposes(ply) && EndOfRun(ply, &PlanReader::Opposes) > ply;
  }
  [[nodiscard]] bool WalksOn(std::size_t ply) const { return Walks(ply) && !KeepsOpposition(ply); }
  [[nodiscard]] bool Checks(std::size_t ply) const {
    return positions_[ply + 1].InCheck() && !line_[ply].IsCapture() && !line_[ply].promotion;
  }
  [[nodiscard]] std::size_t EndOfRun(std::size_t ply,
                                     bool (PlanReader::*holds)(std::size_t) const) const {
    while (ply + 2 < line_.size() && (this->*holds)(ply + 2)) ply += 2;
    return ply;
  }

  std::span<const Position> positions_;
  std::span<const Move> line_;
};

}  // namespace

std::vector<PlanStage> StagesOf(const Position& start, std::span<const Move> line) {
  using Kind = PlanStage::Kind;
  const std::vector<Position> positions = PositionsAlong(start, line);
  const PlanReader reader(positions, line);
  std::vector<PlanStage> stages;
  for (std::size_t ply = 0; ply < line.size(); ply += 2) {
    const bool follows_opposition = !stages.empty() && stages.back().last + 2 == ply &&
                                    stages.back().kind <= Kind::kDistantOpposition;
    if (const std::optional<PlanStage> stage = reader.StageFrom(ply, follows_opposition)) {
      stages.push_back(*stage);
      ply = stage->last;
    }
  }
  for (std::size_t ply = 1; ply < line.size(); ply += 2) {
    if (IsCounterplay(positions[ply], line[ply])) stages.push_back({Kind::kCounterplay, ply, ply});
  }
  std::ranges::stable_sort(stages, {}, &PlanStage::first);
  return stages;
}

Move FirstLegalMove(const Position& position) { return LegalMoves(position).front(); }

}  // namespace miner
