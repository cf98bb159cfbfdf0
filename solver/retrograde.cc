#include "solver/retrograde.h"

#include "chess/status.h"
#include "solver/attack.h"
#include "solver/for_blocks.h"
#include "solver/losses.h"
#include "solver/seeding.h"
#include "solver/wins.h"

namespace miner {
namespace {

// The retrograde loop, which every metric and rule shares.
absl::Status RunPlies(Attack& attack, absl::FunctionRef<void(Plies)> report) {
  attack.last_due = Plies(0);
  for (const BlockAgenda& agenda : attack.agendas) {
    attack.last_due = std::max(attack.last_due, agenda.last_ply());
  }
  // Wins that went straight into the plane marked nothing; every position is tried once instead.
  const Plies first_sweep(attack.CountsPlies() ? (attack.WinsAtOnce() ? 2 : 1) : 0);
  const ByColor<Movers> movers = {{MoversOf(attack.task.slice.material, Color::kWhite),
                                   MoversOf(attack.task.slice.material, Color::kBlack)}};
  for (Plies ply; ply <= std::max(attack.last_due, first_sweep) || attack.HasNews(); ply = ply.Next()) {
    if (attack.HasPlyLimit() && ply > kFiftyMoves) break;
    if (attack.CountsPlies() && ply.count() >> DepthPlanes::kMostDigits != 0) {
      return absl::ResourceExhaustedError("a depth is too great for the table format");
    }
    FindLosses(attack, movers[attack.defender()], ply, ply == first_sweep);
    FindWins(attack, movers[attack.attacker], ply);
    MINER_RETURN_IF_ERROR(attack.log.KeepWithinBudget());
    report(ply);
  }
  ForBlocks(attack.blocks(), attack.task.threaded, [&](std::size_t first, std::size_t last) {
    for (std::size_t tile = first * kBlockTiles; tile < attack.EndOf(last - 1); ++tile) {
      if (attack.pending_words[tile] != 0) attack.doomed[tile] -= attack.pending[tile];
    }
  });
  return absl::OkStatus();
}

void PointAtPlanes(Attack& attack, const Workspace& workspace, Grade grade) {
  attack.grade = grade;
  attack.not_fully_won = workspace.Results(Plane::Unwon(attack.attacker, Grade::kFull));
  attack.fully_lost = workspace.Results(Plane::Lost(attack.defender(), Grade::kFull));
  attack.unwon = workspace.Results(Plane::Unwon(attack.attacker, grade));
  attack.doomed = workspace.Results(Plane::Lost(attack.defender(), grade));
  attack.losses = {{{workspace.Losses(0)}, {workspace.Losses(1)}}};
  attack.has_new_wins = false;
  attack.pending = workspace.Pending(attack.defender());
  if (attack.task.rules != Rules::kNullMove) return;
  for (const Color color : kColors) attack.stalemates[color] = workspace.Stalemates(color);
}

}  // namespace

absl::Status SolveSlice(const SliceTask& task, BlockSource& below, Workspace& workspace,
                        DepthLog& log, absl::FunctionRef<void(double)> report) {
  const TileIndex& index = TileIndex::For(task.slice.material);
  const ByColor<std::vector<Exit>> exits = {{ExitsOf(task.slice, Color::kWhite, task.rules),
                                             ExitsOf(task.slice, Color::kBlack, task.rules)}};
  workspace.Prepare(index.size(), task.rules);
  const double share = 2.0 / static_cast<double>(Plane::Count(task.rules));
  double done = 0;
  ByColor<Attack> attacks = {{{{task, index, exits, log, Color::kWhite}, {task, index, exits, log, Color::kBlack}}}};
  for (const Grade grade : {Grade::kFull, Grade::kLesser}) {
    if (grade > LastGrade(task.rules)) break;
    for (const Color attacker : kColors) PointAtPlanes(attacks[attacker], workspace, grade);
    MINER_RETURN_IF_ERROR(Seed(attacks, below));
    for (const Color attacker : kColors) {
      // The number of plies is unknown, but the early ones are the busy ones.
      MINER_RETURN_IF_ERROR(RunPlies(
          attacks[attacker], [&](Plies ply) { report(done + share * ply.count() / (ply.count() + 20.0)); }));
      done += share;
    }
  }
  return absl::OkStatus();
}

}  // namespace miner
