#include "solver/retrograde/retrograde.h"

#include "platform/status.h"
#include "solver/retrograde/checkpoints.h"
#include "solver/retrograde/plies.h"
#include "solver/retrograde/seeding.h"

namespace miner {
namespace {

class SliceSolver {
 public:
  SliceSolver(const SliceTask& task, Workspace& workspace, DepthLog& log)
      : stop_(task.progress), task_(task), workspace_(workspace), log_(log) {
    task_.progress = &stop_;
  }

  absl::Status Solve(BlockSource& below, absl::FunctionRef<void(double)> report) {
    MINER_RETURN_IF_ERROR(workspace_.Prepare(index_.size(), {task_.rules, task_.metric}));
    MINER_RETURN_IF_ERROR(fans_.Build(index_, task_.threaded, &stop_));
    const std::optional<Stage> stage = Resume();
    MINER_RETURN_IF_ERROR(CheckNotStopped(&stop_));
    if (!stage) MINER_RETURN_IF_ERROR(Begin(Grade::kFull, below));
    MINER_RETURN_IF_ERROR(FinishGrade(stage.value_or(Stage()), report));
    if (attacks_[Color::kWhite].grade == LastGrade(task_.rules)) return absl::OkStatus();
    MINER_RETURN_IF_ERROR(Begin(Grade::kLesser, below));
    return FinishGrade({Grade::kLesser}, report);
  }

 private:
  // A damaged checkpoint is as good as none.
  std::optional<Stage> Resume() {
    if (task_.checkpoints == nullptr) return std::nullopt;
    log_.UseFile(task_.checkpoints->log_file());
    const std::optional<Stage> stage = task_.checkpoints->SavedStage();
    if (!stage) return std::nullopt;
    PointAtPlanes(stage->grade);
    if (task_.checkpoints->Restore(attacks_).ok()) {
      Attack& attack = attacks_[stage->attacker];
      attack.has_new_wins = attack.LossesAt(Plies(stage->next_ply.count() - 1)).any = true;
      return stage;
    }
    log_.Clear();
    for (const Color attacker : kColors)
      attacks_[attacker].agendas = std::vector<BlockAgenda>(BlockCount(index_.size()));
    return std::nullopt;
  }

  absl::Status Begin(Grade grade, BlockSource& below) {
    PointAtPlanes(grade);
    return Seed(attacks_, below);
  }

  absl::Status FinishGrade(const Stage& start, absl::FunctionRef<void(double)> report) {
    for (const Color attacker : kColors) {
      if (attacker < start.attacker) continue;
      const auto after_ply = [&](Plies ply) {
        const Stage stage{start.grade, attacker, ply.Next()};
        absl::Status status = task_.checkpoints == nullptr
                                  ? absl::OkStatus()
                                  : task_.checkpoints->SaveIfDue(attacks_, stage);
        report(FractionDone(stage));
        return status;
      };
      MINER_RETURN_IF_ERROR(RunPlies(attacks_[attacker], fans_.movers(),
                                     attacker == start.attacker ? start.next_ply : Plies(),
                                     after_ply));
    }
    return absl::OkStatus();
  }

  // The number of plies is unknown, but the early ones are the busy ones.
  [[nodiscard]] double FractionDone(const Stage& stage) const {
    const int attacks_done = 2 * static_cast<int>(stage.grade) + static_cast<int>(stage.attacker);
    const double plies = stage.next_ply.count();
    return (attacks_done + plies / (plies + 20)) / (HasLesserOutcomes(task_.rules) ? 4 : 2);
  }

  void PointAtPlanes(Grade grade) {
    attacks_[Color::kBlack].losable_words = &attacks_[Color::kWhite].unwon_words;
    for (const Color attacker : kColors) GivePlanes(attacks_[attacker], workspace_, grade);
  }

  LastingStop stop_;
  SliceTask task_;
  Workspace& workspace_;
  DepthLog& log_;
  const TileIndex& index_ = TileIndex::For(task_.slice.material);
  const ByColor<std::vector<Exit>> exits_ = {{ExitsOf(task_.slice, Color::kWhite, task_.rules),
                                              ExitsOf(task_.slice, Color::kBlack, task_.rules)}};
  SliceFans fans_;
  ByColor<Attack> attacks_ = {{{{task_, index_, exits_, log_, Color::kWhite},
                                {task_, index_, exits_, log_, Color::kBlack}}}};
};

}  // namespace

absl::Status SolveSlice(const SliceTask& task, BlockSource& below, Workspace& workspace,
                        DepthLog& log, absl::FunctionRef<void(double)> report) {
  return SliceSolver(task, workspace, log).Solve(below, report);
}

}  // namespace miner
