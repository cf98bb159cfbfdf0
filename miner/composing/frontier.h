// The search backwards that every introduction comes from. It keeps the take-backs that are yet to
// be judged, by the length of their sketches, and each round judges the most promising of each
// length. So it has long sketches early, and better ones the longer it runs.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <queue>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "miner/composing/step_judge.h"
#include "miner/composing/step_odds.h"
#include "miner/composing/wishes.h"

namespace miner {

// What it holds after a number of rounds depends on nothing else.
class Frontier {
 public:
  struct Options {
    Goal goal;
    Rules rules;
    Wishes wishes;
    // The most sketches that begin with White's move, of each length.
    std::size_t width = SIZE_MAX;
    bool cures = false;
  };

  Frontier(StepJudge& judge, Options options, std::span<const Sketch> origins);

  // False if nothing was left to judge.
  absl::StatusOr<bool> PlayRound();

  // A closer look has faulted the play from this position, so all sketches through it are dropped.
  void Condemn(const Position& position) { condemned_.insert(position); }

  // Those with White to move that meet the wishes: the best first, but each the less for being like
  // a better one. Those that differ from a better one only in where men come from are `variants`.
  struct Shortlist {
    std::vector<const Sketch*> distinct;
    std::vector<const Sketch*> variants;
    std::optional<Shortfall> nearest_miss;  // If there is none: the furthest that any sketch got.
  };
  [[nodiscard]] Shortlist Best(const Wishes& wishes, std::size_t most_distinct) const;

  [[nodiscard]] bool is_narrowed() const { return is_narrowed_; }
  [[nodiscard]] bool goes_deeper() const;
  [[nodiscard]] std::size_t steps_judged() const { return steps_judged_; }
  // The most plies that stand in front of a finale.
  [[nodiscard]] std::size_t longest() const { return longest_; }

 private:
  // A take-back from a sketch that holds, or a cure.
  struct Step {
    float promise;
    std::uint32_t sketch;  // In sketches_, or without a take-back in cures_.
    std::optional<Move> take_back = std::nullopt;
    float log_chance = 0;

    bool operator<(const Step& other) const {
      return std::tie(promise, other.sketch, take_back) <
             std::tie(other.promise, sketch, other.take_back);
    }
  };
  // Of one length. Steps within the tables take so little time that they have a queue of their own.
  struct Level {
    std::priority_queue<Step> cheap;
    // By their odds and their Likeness::kProgress. None is empty.
    std::map<std::pair<StepKind, std::uint64_t>, std::priority_queue<Step>> dear;
    absl::flat_hash_map<std::uint64_t, double> alike;  // The steps judged, by their progress.
    std::size_t held = 0;
  };

  struct Batch {
    std::vector<Sketch> sketches;
    std::vector<std::uint8_t> is_cure;
    std::vector<std::optional<StepKind>> kinds;  // Of the dear steps.
  };

  void TakeFrom(Level& level, Batch& batch);
  [[nodiscard]] Sketch SketchOf(const Step& step) const;
  [[nodiscard]] bool IsCondemned(const Sketch& sketch) const;
  void Hold(Sketch sketch, const StepVerdict& verdict);
  void QueueCures(const Sketch& sketch, const Move& fault);
  absl::Status QueueTakeBacks();

  StepJudge& judge_;
  Options options_;
  std::deque<Sketch> sketches_;
  std::deque<Sketch> cures_;
  std::vector<Level> levels_;
  StepOdds odds_;
  std::size_t expanded_ = 0;
  absl::flat_hash_set<Position> seen_;
  absl::flat_hash_set<Position> condemned_;
  absl::flat_hash_map<std::uint64_t, int> alike_;  // Sketches that hold, by length and sign.
  std::size_t steps_judged_ = 0;
  std::size_t longest_ = 0;
  bool is_narrowed_ = false;
};

}  // namespace miner
