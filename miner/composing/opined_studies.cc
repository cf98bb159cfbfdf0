#include "miner/composing/opined_studies.h"

#include "heuristics/opinions/study_opinion.h"
#include "heuristics/study/soundness.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::uint64_t kOpinedStudiesPerBudget = 8;

}  // namespace

OpinedJudging::OpinedJudging(Tablebase& tablebase, EnginePool& engines, const Tolerance& tolerance,
                             std::uint64_t budget)
    : tablebase_(tablebase),
      engines_(engines),
      tolerance_(tolerance),
      tiles_(budget / kOpinedStudiesPerBudget) {}

absl::Status OpinedJudging::AllowFor(const Position& position) {
  const Slice slice = Slice::Of(position.board());
  MINER_ASSIGN_OR_RETURN(const std::uint64_t price, tablebase_.Price({&slice, 1}));
  tiles_ += price;
  return absl::OkStatus();
}

absl::StatusOr<StudyJudgement> OpinedJudging::JudgeExactly(const Position& position,
                                                           std::span<const Move> line,
                                                           std::optional<Goal> goal) const {
  SolvingBudget budget(tablebase_, tiles_);
  return JudgeStudy(tablebase_, position, line,
                    {.goal = goal,
                     .tolerance = tolerance_,
                     .extend = false,
                     .remarks = false,
                     .budget = &budget});
}

absl::StatusOr<StudyJudgement> OpinedJudging::JudgeOriginal(const absl::Status& refusal,
                                                            const Position& position,
                                                            std::span<const Move> line,
                                                            std::optional<Goal> goal) {
  MINER_ASSIGN_OR_RETURN(StudyJudgement judgement, JudgeExactly(position, line, goal));
  if (!NeedsOpinion(judgement)) return refusal;
  const auto opine = [&](std::size_t /*index*/, Inquiry& inquiry) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(result_.original, OpineOnStudy(inquiry, judgement, tolerance_));
    result_.source = inquiry.source();
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(engines_.Consult(1, tablebase_, tiles_, "asking the engine", opine));
  if (!result_.original) return refusal;
  judgement.goal = result_.original->goal;
  judgement.game = result_.original->game;
  return judgement;
}

absl::StatusOr<std::vector<std::optional<Opinion>>> OpinedJudging::OpinionsOn(
    std::span<const OpinedStudy> studies, Goal goal, std::uint64_t times) {
  std::vector<std::optional<Opinion>> opinions(studies.size());
  const auto step = [&](std::size_t i, Inquiry& inquiry) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(const StudyJudgement judgement,
                           JudgeExactly(studies[i].position, studies[i].line, goal));
    if (judgement.verdict < Verdict::kUndecided) return absl::OkStatus();
    inquiry.MultiplyEffort(times);
    MINER_ASSIGN_OR_RETURN(opinions[i], OpineOnStudy(inquiry, judgement, tolerance_));
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(engines_.Consult(studies.size(), tablebase_, tiles_,
                                         times > 1 ? "testing the best study" : "asking the engine",
                                         step));
  if (times > 1) return opinions;
  result_.examined += studies.size();
  for (const std::optional<Opinion>& opinion : opinions) {
    if (opinion && (IsSound(opinion) || !result_.source)) result_.source = opinion->source;
  }
  return opinions;
}

}  // namespace miner
