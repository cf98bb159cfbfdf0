#include "solver/retrograde.h"

#include "chess/status.h"
#include "solver/attack.h"
#include "solver/for_blocks.h"
#include "solver/ply_steps.h"
#include "solver/seeding.h"

namespace miner {
namespace {

// A ply has three steps: positions with no move into the attacker's unwon ones are lost; the wins
// that the last ply found become known; and positions with a move into the new losses are wins for
// the next ply. Says whether anything was decided.
bool RunPly(Attack& attack, Plies ply) {
  std::atomic<bool> has_news = false;
  const auto each_block = [&](auto... steps) {
    ForBlocks(attack.blocks(), attack.task.threaded, [&](std::size_t first, std::size_t last) {
      bool found = false;
      for (std::size_t block = first; block < last; ++block) {
        ((found = steps(attack, block, ply) || found), ...);
      }
      if (found) has_news.store(true, std::memory_order_relaxed);
    });
  };
  if (attack.CountsPlies()) {
    each_block(FindLosses);
    each_block(CommitWins);
    each_block(FindWins);
  } else if (attack.task.threaded) {
    each_block(CommitWins);
    each_block(FindLosses, FindWins);
  } else {
    // Nothing keeps the blocks in step, so each passes its news on to the next at once.
    each_block(CommitWins, FindLosses, FindWins);
  }
  return has_news;
}

// The retrograde loop, which every metric and rule shares.
absl::Status RunPlies(Attack& attack, absl::FunctionRef<void(Plies)> report) {
  Plies last_due(2);
  for (const BlockAgenda& agenda : attack.agendas) last_due = std::max(last_due, agenda.last_ply());
  // Wins that went straight into the plane marked nothing; every position is tried once instead.
  const Plies first_sweep(attack.WinsAtOnce() && attack.CountsPlies() ? 2 : 1);
  bool has_news = false;
  for (Plies ply; ply <= last_due || has_news; ply = ply.Next()) {
    if (attack.HasPlyLimit() && ply > kFiftyMoves) break;
    if (attack.CountsPlies() && ply.count() >> DepthPlanes::kMostDigits != 0) {
      return absl::ResourceExhaustedError("a depth is too great for the table format");
    }
    if (ply == first_sweep) attack.may_lose = attack.pending_words;
    has_news = RunPly(attack, ply);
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
  attack.gained = workspace.Gained();
  attack.pending = workspace.Pending();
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
  for (const Color attacker : kColors) {
    Attack attack{task, index, exits, log, attacker};
    for (const Grade grade : {Grade::kFull, Grade::kLesser}) {
      if (grade > LastGrade(task.rules)) break;
      PointAtPlanes(attack, workspace, grade);
      MINER_RETURN_IF_ERROR(Seed(attack, below));
      // The number of plies is unknown, but the early ones are the busy ones.
      MINER_RETURN_IF_ERROR(RunPlies(
          attack, [&](Plies ply) { report(done + share * ply.count() / (ply.count() + 20.0)); }));
      done += share;
    }
  }
  return absl::OkStatus();
}

}  // namespace miner
