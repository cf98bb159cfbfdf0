// What `compose` and `introduce` share: the finales as they are read, the search backwards from
// them, and the sketches that it gives, made into studies.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "miner/composing/frontier.h"
#include "miner/composing/opined_studies.h"
#include "miner/mining/candidate.h"

namespace miner {

struct Finale {
  Position position;            // Either side may be to move.
  std::vector<Move> line = {};  // The play from there. Without it, one is found.
  double merit = 0;             // Against the other finales.
};

struct WorkshopRequest {
  std::vector<Finale> finales;
  std::optional<Goal> goal = std::nullopt;  // Otherwise White's result.
  Tolerance tolerance = {};
  Wishes wishes = {};
  std::size_t width = SIZE_MAX;  // See Frontier.
  std::uint64_t budget = kDefaultExploringBudget;
  bool unlimited = false;  // Solves the first finale itself however long that takes.
  // Whether tables of six men and more are solved, as far as the budget goes.
  bool uses_large_tables = false;
};

// Why there is no study.
struct Setback {
  std::size_t longest = 0;  // The most plies that could be put in front.
  std::optional<Shortfall> nearest_miss = std::nullopt;
  std::string dictated = {};  // The first of those take-backs that does not hold.
  bool has_engine = false;
  bool is_exhausted = false;  // More time would not help.
};

class Workshop {
 public:
  // A finale that is no sound study is an error. `engines` and `memory` may be null.
  static absl::StatusOr<std::unique_ptr<Workshop>> Open(Tablebase& tablebase, EnginePool* engines,
                                                        StepMemory* memory,
                                                        WorkshopRequest request);

  [[nodiscard]] Goal goal() const { return goal_; }
  [[nodiscard]] const Sketch& first_finale() const { return origins_.front(); }
  [[nodiscard]] const Reach* reach() const { return reach_ ? &*reach_ : nullptr; }
  [[nodiscard]] const Frontier& frontier() const { return *frontier_; }
  [[nodiscard]] const StepJudge& judge() const { return *judge_; }
  [[nodiscard]] OpinedStudies opined() const;

  absl::Status PlayRound();
  [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }

  // The first `count` of the frontier's list that are exact, or that a whole opinion upholds. It
  // asks for at most `most_opinions` new ones.
  absl::StatusOr<std::vector<Sketch>> SoundSketches(const Wishes& wishes, std::size_t count,
                                                    std::size_t most_opinions);
  // The first that stands when the engine gets so many times the effort. Those before it are
  // dropped from the search.
  absl::StatusOr<std::optional<std::size_t>> FirstToStand(std::span<const Sketch> sketches,
                                                          std::uint64_t times);
  // Proves what soon can be of each.
  absl::Status TryToProve(std::span<Sketch> sketches);
  // With themes, score and commentary, as far as they are exact.
  absl::StatusOr<std::vector<Candidate>> Studies(std::span<const Sketch> sketches);
  absl::StatusOr<std::vector<Game>> Games(std::span<const Sketch> sketches,
                                          std::span<const Candidate> studies);
  [[nodiscard]] Setback SetbackFor(const Wishes& wishes) const;

 private:
  Workshop(Tablebase& tablebase, EnginePool* engines, WorkshopRequest request)
      : tablebase_(tablebase), engines_(engines), request_(std::move(request)) {}

  absl::Status ReadFinales();
  absl::Status ReadByOpinion(const absl::Status& refusal);
  [[nodiscard]] SearchLeaves Leaves() const;
  void Heed(std::span<const Sketch> sketches, std::span<const std::optional<Opinion>> opinions);

  Tablebase& tablebase_;
  EnginePool* engines_;
  WorkshopRequest request_;
  Goal goal_ = Goal::kWin;
  std::optional<Reach> reach_;
  std::unique_ptr<OpinedJudging> judging_;
  std::vector<Sketch> origins_;
  std::vector<std::vector<std::vector<LineMove>>> other_lines_;  // Of each origin.
  std::unique_ptr<StepJudge> judge_;
  std::unique_ptr<Frontier> frontier_;
  absl::flat_hash_set<Position> upheld_;  // The starts of sketches, by a whole opinion.
  bool is_exhausted_ = false;
};

}  // namespace miner
