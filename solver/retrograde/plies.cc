#include "solver/retrograde/plies.h"

#include "platform/status.h"
#include "solver/retrograde/calendar_file.h"
#include "solver/retrograde/losses.h"
#include "solver/retrograde/wins.h"
#include "solver/values/refusal.h"

namespace miner {

void GivePlanes(Attack& attack, const Workspace& workspace, Grade grade) {
  attack.grade = grade;
  attack.not_fully_won = workspace.Results(Plane::Unwon(attack.attacker, Grade::kFull));
  attack.fully_lost = workspace.Results(Plane::Lost(attack.defender(), Grade::kFull));
  attack.unwon = workspace.Results(Plane::Unwon(attack.attacker, grade));
  attack.doomed = workspace.Results(Plane::Lost(attack.defender(), grade));
  attack.pending = workspace.Pending(attack.defender());
  attack.listed_wins.UseRoom(workspace.ListedWins());
  for (std::size_t ply = 0; ply < PliesInHand(attack.task.rules, attack.task.metric); ++ply) {
    PlyLosses& losses = attack.losses[ply];
    losses.tiles = workspace.Losses(ply);
    losses.any = losses.are_few = false;
    losses.listed.UseRoom(workspace.ListedLosses(ply));
  }
  attack.has_new_wins = false;
  for (WordSets* sets : {&attack.unwon_words, &attack.pending_words, &attack.won_words,
                         &attack.losses[0].words, &attack.losses[1].words}) {
    sets->assign(attack.index.size(), 0);
  }
  if (attack.task.rules != Rules::kNullMove) return;
  for (const Color color : kColors) attack.stalemates[color] = workspace.Stalemates(color);
}

absl::Status RunPlies(Attack& attack, const ByColor<Movers>& movers, Plies first,
                      absl::FunctionRef<absl::Status(Plies)> after_ply) {
  attack.last_due = Plies(0);
  for (const BlockAgenda& agenda : attack.agendas) {
    attack.last_due = std::max(attack.last_due, agenda.last_ply());
  }
  // Wins that went straight into the plane marked nothing; every position is tried once instead.
  const Plies first_sweep(attack.CountsPlies() ? (attack.WinsAtOnce() ? 2 : 1) : 0);
  for (Plies ply = first; ply <= std::max(attack.last_due, first_sweep) || attack.HasNews();
       ply = ply.Next()) {
    if (attack.HasPlyLimit() && ply > kFiftyMoves) break;
    if (attack.CountsPlies() && ply.count() >> DepthPlanes::kMostDigits != 0) {
      return Refuse({Refusal::Cause::kBeyondSolver}, "a depth is too great for the table format");
    }
    FindLosses(attack, movers[attack.defender()], ply, ply == first_sweep);
    MINER_RETURN_IF_ERROR(CheckNotStopped(attack.task.progress));
    FindWins(attack, movers[attack.attacker], ply);
    MINER_RETURN_IF_ERROR(CheckNotStopped(attack.task.progress));
    if (const CalendarFile* file = attack.task.calendar_file) MINER_RETURN_IF_ERROR(file->status());
    MINER_RETURN_IF_ERROR(attack.log.KeepWithinBudget());
    MINER_RETURN_IF_ERROR(after_ply(ply));
  }
  ForBlocks(
      attack.blocks(), attack.task.threaded,
      [&](std::size_t first, std::size_t last) {
        for (std::size_t tile = first * kBlockTiles; tile < attack.EndOf(last - 1); ++tile) {
          if (attack.pending_words[tile] != 0) attack.doomed[tile] -= attack.pending[tile];
        }
      },
      attack.task.progress);
  return CheckNotStopped(attack.task.progress);
}

}  // namespace miner
