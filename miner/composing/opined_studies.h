// Studies past the tables, judged with an engine. All of it is opinion.
#pragma once

#include <optional>
#include <vector>

#include "heuristics/opinions/engine_pool.h"
#include "heuristics/opinions/opinion.h"
#include "heuristics/study/study_judgement.h"
#include "miner/composing/changes.h"

namespace miner {

struct OpinedStudy {
  Position position;
  std::vector<Move> line;
  std::optional<Change> change = std::nullopt;  // Of a cure.
  std::size_t plies = 0;                        // Of an introduction.
};

struct OpinedStudies {
  std::optional<OpinionSource> source = std::nullopt;  // Nothing if no engine was heard.
  std::optional<Opinion> original = std::nullopt;      // If the given position is out of reach.
  std::size_t screened = 0;                            // Positions that had a quick look,
  std::size_t examined = 0;                            // and then a whole opinion.
  std::vector<OpinedStudy> sound = {};                 // Best first.
};

template <typename Exact>
struct PastTheTables {
  Exact exact;  // Of a position that is itself out of reach, just its goal and line.
  OpinedStudies opined;
};

[[nodiscard]] inline bool IsSound(const std::optional<Opinion>& opinion) {
  return opinion && opinion->verdict == Opinion::Verdict::kSound;
}

// Has studies judged by the tables as far as they are cheap, and by the engines from there.
class OpinedJudging {
 public:
  OpinedJudging(Tablebase& tablebase, EnginePool& engines, const Tolerance& tolerance,
                std::uint64_t budget);

  // All but `screened` and `sound` is filled in here.
  [[nodiscard]] OpinedStudies& result() { return result_; }

  // Its tables have been solved, so they are free to all the studies.
  absl::Status AllowFor(const Position& position);

  // Takes the place of the tables where they refuse the given position, and gives its solution.
  absl::StatusOr<StudyJudgement> JudgeOriginal(const absl::Status& refusal,
                                               const Position& position, std::span<const Move> line,
                                               std::optional<Goal> goal);

  // As `miner check` would give them, but only as far as a fault. Nothing for a study that the
  // tables fault, or on which the engine has failed.
  absl::StatusOr<std::vector<std::optional<Opinion>>> OpinionsOn(
      std::span<const OpinedStudy> studies, Goal goal);
  // The same with so many times the effort, up to the first study that is sound.
  absl::StatusOr<std::vector<std::optional<Opinion>>> OpinionsUntilSound(
      std::span<const OpinedStudy> studies, Goal goal, std::uint64_t times);

 private:
  absl::StatusOr<StudyJudgement> JudgeExactly(const Position& position, std::span<const Move> line,
                                              std::optional<Goal> goal) const;
  absl::StatusOr<std::optional<Opinion>> OpinionOn(Inquiry& inquiry, const OpinedStudy& study,
                                                   Goal goal) const;

  Tablebase& tablebase_;
  EnginePool& engines_;
  Tolerance tolerance_;
  std::uint64_t tiles_;
  OpinedStudies result_;
};

}  // namespace miner
