#include "miner/composing/opined_studies.h"

#include <algorithm>
#include <atomic>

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

absl::StatusOr<std::optional<Opinion>> OpinedJudging::OpinionOn(Inquiry& inquiry,
                                                                const OpinedStudy& study,
                                                                Goal goal) const {
  MINER_ASSIGN_OR_RETURN(const StudyJudgement judgement,
                         JudgeExactly(study.position, study.line, goal));
  if (judgement.verdict < Verdict::kUndecided) return std::nullopt;
  return OpineOnStudy(inquiry, judgement, tolerance_, FaultsWanted::kLatest);
}

absl::StatusOr<std::vector<std::optional<Opinion>>> OpinedJudging::OpinionsOn(
    std::span<const OpinedStudy> studies, Goal goal) {
  std::vector<std::optional<Opinion>> opinions(studies.size());
  const auto step = [&](std::size_t i, Inquiry& inquiry) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(opinions[i], OpinionOn(inquiry, studies[i], goal));
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(
      engines_.Consult(studies.size(), tablebase_, tiles_, "asking the engine", step));
  result_.examined += studies.size();
  for (const std::optional<Opinion>& opinion : opinions) {
    if (opinion && (IsSound(opinion) || !result_.source)) result_.source = opinion->source;
  }
  return opinions;
}

// The later studies are begun in case the earlier ones fail. What they come to is otherwise
// dropped, so that the number of threads does not show.
absl::StatusOr<std::vector<std::optional<Opinion>>> OpinedJudging::OpinionsUntilSound(
    std::span<const OpinedStudy> studies, Goal goal, std::uint64_t times) {
  std::vector<std::optional<Opinion>> opinions(studies.size());
  std::vector<std::atomic<bool>> is_sound(studies.size());
  const auto step = [&](std::size_t i, Inquiry& inquiry) -> absl::Status {
    const auto is_needless = [&is_sound, i] {
      return std::ranges::any_of(std::span(is_sound).first(i), std::identity());
    };
    inquiry.MultiplyEffort(times);
    inquiry.GiveUpWhen(is_needless);
    absl::StatusOr<std::optional<Opinion>> opinion = OpinionOn(inquiry, studies[i], goal);
    if (absl::IsCancelled(opinion.status()) && is_needless()) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(opinions[i], std::move(opinion));
    is_sound[i] = IsSound(opinions[i]);
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(
      engines_.Consult(studies.size(), tablebase_, tiles_, "testing the best study", step));
  if (const auto sound = std::ranges::find_if(opinions, IsSound); sound != opinions.end())
    opinions.erase(sound + 1, opinions.end());
  return opinions;
}

}  // namespace miner
