#include "miner/composing/cures.h"

#include <algorithm>

#include "chess/history/codex.h"
#include "chess/motifs/mate_picture.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "miner/composing/changes.h"

namespace miner {
namespace {

constexpr std::size_t kMostCures = 4;
constexpr std::size_t kMostPliesOfCure = 4;  // A cure seldom leaves a longer line sound.
// A man that only stops a cook is a weight on the study, and the finale is no longer exact.
constexpr double kCostOfCure = 1.5;

bool IsSmall(const Change& change, Bitboard idle) {
  if (change.kind == Change::Kind::kAdded) return change.piece.role == Role::kPawn;
  if (change.kind == Change::Kind::kMoved)
    return idle.Has(change.square) && std::abs(change.files) <= 1 && std::abs(change.ranks) <= 1;
  return change.kind == Change::Kind::kExchanged && idle.Has(change.square) &&
         Worth(change.new_role) == Worth(change.piece.role);
}

bool Touches(const Position& before, const Position& changed, const Move& fault) {
  const std::optional<Move> again = MoveLike(changed, fault, Change());
  if (!again) return true;
  const auto guards = [&fault](const Position& position, const Move& move) {
    return position.After(move).board().Attackers(fault.to, Opposite(position.turn())).Count();
  };
  return guards(changed, *again) > guards(before, fault);
}

}  // namespace

bool IsWorthACure(const Sketch& sketch) {
  const Move& move = sketch.line.front().move;
  return !sketch.is_cured && !move.IsCapture() && sketch.plies <= kMostPliesOfCure &&
         (sketch.plies <= 2 || IsSacrifice(sketch.start, move));
}

std::vector<Sketch> CuresOf(const Sketch& sketch, const Move& fault) {
  const std::vector<Move> moves = MovesOf(sketch.line);
  const Position end = sketch.start.AfterLine(moves);
  std::vector<Sketch> cures;
  if (end.turn() == Color::kWhite && !IsFinale(end)) return cures;
  Bitboard idle = sketch.start.board().Occupied();
  for (const Move& move : moves) idle = idle.Without(move.from).Without(move.to);

  for (const ChangedSetting& setting : SettingsNear(sketch.start)) {
    if (!IsSmall(setting.change, idle) || !Touches(sketch.start, setting.position, fault) ||
        WithCodexRights(setting.position) != setting.position ||
        ReplayedLine(setting, moves) != moves)
      continue;
    const Position last = setting.position.AfterLine(moves);
    if (IsFinale(last) != IsFinale(end) || last.InCheck() != end.InCheck()) continue;
    Sketch& cure = cures.emplace_back(sketch);
    cure.start = setting.position;
    cure.is_cured = true;
    cure.basis = Basis::kOpinion;
    cure.opinion_plies = moves.size();
    cure.merit -= kCostOfCure;
    cure.added_men += setting.change.kind == Change::Kind::kAdded ? 1 : 0;
    for (LineMove& step : cure.line) {
      if (step.standing != Standing::kDefence) step.standing = Standing::kOnlyMove;
    }
    if (cures.size() == kMostCures) break;
  }
  return cures;
}

}  // namespace miner
