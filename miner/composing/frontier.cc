#include "miner/composing/frontier.h"

#include <algorithm>
#include <cmath>

#include "chess/history/reachability.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "miner/composing/cures.h"
#include "platform/status.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

// Of each length, in one round.
constexpr std::size_t kCheapSteps = 160;
constexpr std::size_t kDearSteps = 24;
constexpr std::size_t kMostCuresQueued = 200'000;

struct Crowding {
  Likeness likeness;
  double in_search;  // What a sketch's take-backs lose each time that the sketches like it double.
  double in_list;    // What a sketch loses for each better one like it.
};
constexpr std::array kCrowdings = {Crowding{Likeness::kLastMove, 0.5, 1.5},
                                   Crowding{Likeness::kCaptures, 0.3, 1},
                                   Crowding{Likeness::kSquares, 0.6, 0}};

// What a solver sees first.
double MeritOfDiagram(const Sketch& sketch) {
  constexpr double kCostOfCheckingKey = 0.8;
  constexpr double kCostOfHangingPiece = 0.8;
  constexpr double kCostOfBlemish = 100;
  if (BlemishOf(sketch)) return -kCostOfBlemish;
  const Move& key = sketch.line.front().move;
  const auto hangs = [](const Position& position) {
    return std::ranges::any_of(LegalMoves(position), [&position](const Move& move) {
      return move.captured.value_or(Role::kPawn) != Role::kPawn && !IsSacrifice(position, move);
    });
  };
  return -(sketch.start.After(key).InCheck() || key.promotion ? kCostOfCheckingKey : 0) -
         (hangs(sketch.start) ? 2 * kCostOfHangingPiece : 0) -
         (hangs(sketch.start.After(Move::Pass())) ? kCostOfHangingPiece : 0);
}

}  // namespace

Frontier::Frontier(StepJudge& judge, Options options, std::span<const Sketch> origins)
    : judge_(judge),
      options_(std::move(options)),
      sketches_(origins.begin(), origins.end()),
      levels_(std::max(2 * static_cast<std::size_t>(options_.wishes.most_moves),
                       options_.wishes.dictated.size()) +
              2) {
  for (const Sketch& origin : origins) {
    for (const Position& position : PositionsAlong(origin.start, MovesOf(origin.line)))
      seen_.insert(position);
  }
}

Sketch Frontier::SketchOf(const Step& step) const {
  if (!step.take_back) return cures_[step.sketch];
  const Sketch& parent = sketches_[step.sketch];
  const std::vector<RetroMove> retros = RetroMoves(parent.start, options_.rules);
  const RetroMove& retro = *std::ranges::find(retros, *step.take_back, &RetroMove::move);
  return Lengthened(parent, {retro.move, retro.before, step.log_chance});
}

bool Frontier::IsCondemned(const Sketch& sketch) const {
  if (condemned_.empty()) return false;
  return std::ranges::any_of(
      PositionsAlong(sketch.start, MovesOf(sketch.line)),
      [this](const Position& position) { return condemned_.contains(position); });
}

absl::Status Frontier::QueueTakeBacks() {
  const std::size_t first = std::exchange(expanded_, sketches_.size());
  std::vector<std::vector<std::pair<Step, bool>>> steps(sketches_.size() - first);
  MINER_RETURN_IF_ERROR(ForEachInParallel(steps.size(), [&](std::uint64_t i) {
    const Sketch& sketch = sketches_[first + i];
    if (sketch.plies + 1 == levels_.size()) return absl::OkStatus();
    for (const TakeBack& take_back : TakeBacksOf(sketch, options_.goal, options_.rules)) {
      const Sketch longer = Lengthened(sketch, take_back);
      if (seen_.contains(longer.start) || !MayGrowInto(longer, options_.wishes)) continue;
      steps[i].emplace_back(Step{static_cast<float>(PromiseOf(longer, options_.wishes)),
                                 static_cast<std::uint32_t>(first + i), take_back.move,
                                 static_cast<float>(take_back.log_chance)},
                            sketch.basis == Basis::kTables && judge_.IsCheap(longer.start));
    }
    return absl::OkStatus();
  }));
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Sketch& sketch = sketches_[first + i];
    double crowding = 0;
    for (const Crowding& kind : kCrowdings)
      crowding +=
          kind.in_search * std::log2(++alike_[SignOf(sketch, kind.likeness) + sketch.plies]);
    for (auto& [step, is_cheap] : steps[i]) {
      step.promise -= static_cast<float>(crowding);
      (is_cheap ? levels_[sketch.plies + 1].cheap : levels_[sketch.plies + 1].dear).push(step);
    }
  }
  return absl::OkStatus();
}

void Frontier::QueueCures(const Sketch& sketch, const Move& fault) {
  constexpr double kOddsAgainstCure = 1.5;  // Few hold, and each takes as long as many take-backs.
  for (Sketch& cure : CuresOf(sketch, fault)) {
    if (cure.start.MenCount() > options_.wishes.most_men || cures_.size() == kMostCuresQueued ||
        (!options_.wishes.men.empty() && cure.added_men > sketch.added_men))
      continue;
    levels_[cure.plies].dear.push(
        {static_cast<float>(PromiseOf(cure, options_.wishes) - kOddsAgainstCure),
         static_cast<std::uint32_t>(cures_.size())});
    cures_.push_back(std::move(cure));
  }
}

void Frontier::Hold(Sketch sketch, const StepVerdict& verdict) {
  Level& level = levels_[sketch.plies];
  if (sketch.start.turn() == Color::kWhite && level.held == options_.width) {
    is_narrowed_ = true;
    return;
  }
  if (!seen_.insert(sketch.start).second) return;
  ++level.held;
  if (verdict.has_time_wasters) sketch.line.front().standing = Standing::kUnique;
  if (verdict.basis == Basis::kOpinion)
    sketch.opinion_plies = std::max<std::size_t>(1, sketch.opinion_plies);
  sketch.basis = std::max(sketch.basis, verdict.basis);
  longest_ = std::max(longest_, sketch.plies);
  sketches_.push_back(std::move(sketch));
}

absl::StatusOr<bool> Frontier::PlayRound() {
  MINER_RETURN_IF_ERROR(QueueTakeBacks());
  std::vector<Sketch> sketches;
  std::vector<std::uint8_t> is_cure;
  const auto take = [&](std::priority_queue<Step>& queue, std::size_t count) {
    for (; count > 0 && !queue.empty(); queue.pop()) {
      Sketch sketch = SketchOf(queue.top());
      if (seen_.contains(sketch.start) || IsCondemned(sketch) ||
          JudgeReachability(sketch.start, kStudyHistoryPlies, options_.rules) !=
              Reachability::kReachable)
        continue;
      sketches.push_back(std::move(sketch));
      is_cure.push_back(queue.top().take_back ? 0 : 1);
      --count;
    }
  };
  for (Level& level : levels_) {
    const std::size_t plies = static_cast<std::size_t>(&level - levels_.data());
    const bool is_whites = (sketches_.front().start.turn() == Color::kWhite) == (plies % 2 == 0);
    if (is_whites && level.held == options_.width) {
      is_narrowed_ = is_narrowed_ || !level.cheap.empty() || !level.dear.empty();
      continue;
    }
    take(level.cheap, kCheapSteps);
    take(level.dear, kDearSteps);
  }
  MINER_ASSIGN_OR_RETURN(const std::vector<StepVerdict> verdicts,
                         judge_.JudgeAll(sketches, is_cure));
  steps_judged_ += sketches.size();
  for (std::size_t i = 0; i < sketches.size(); ++i) {
    const StepVerdict& verdict = verdicts[i];
    if (verdict.lone_fault && options_.cures && !sketches[i].is_cured)
      QueueCures(sketches[i], *verdict.lone_fault);
    if (verdict.holds) Hold(std::move(sketches[i]), verdict);
  }
  return !sketches.empty();
}

bool Frontier::goes_deeper() const {
  return std::ranges::any_of(sketches_, [this](const Sketch& sketch) {
    return sketch.start.turn() == Color::kWhite && sketch.Moves() == options_.wishes.most_moves;
  });
}

Frontier::Shortlist Frontier::Best(const Wishes& wishes, std::size_t most_distinct) const {
  Shortlist list;
  std::vector<std::pair<double, const Sketch*>> ranked;
  for (const Sketch& sketch : sketches_) {
    if (sketch.plies == 0 || sketch.start.turn() != Color::kWhite || IsCondemned(sketch)) continue;
    if (const std::optional<Shortfall> miss = ShortfallOf(sketch, wishes)) {
      list.nearest_miss = std::max(miss, list.nearest_miss);
    } else {
      ranked.emplace_back(PromiseOf(sketch, wishes) + MeritOfDiagram(sketch), &sketch);
    }
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  absl::flat_hash_set<std::uint64_t> plays;
  std::erase_if(ranked, [&](const auto& entry) {
    const bool is_variant = !plays.insert(SignOf(*entry.second, Likeness::kSquares)).second;
    if (is_variant) list.variants.push_back(entry.second);
    return is_variant;
  });

  absl::flat_hash_map<std::uint64_t, int> listed;
  while (!ranked.empty() && list.distinct.size() < most_distinct) {
    auto best = ranked.begin();
    double most = std::numeric_limits<double>::lowest();
    for (auto entry = ranked.begin(); entry != ranked.end() && entry->first > most; ++entry) {
      double merit = entry->first;
      for (const Crowding& kind : kCrowdings)
        merit -= kind.in_list * listed[SignOf(*entry->second, kind.likeness)];
      if (merit > most) best = entry;
      most = std::max(most, merit);
    }
    for (const Crowding& kind : kCrowdings) ++listed[SignOf(*best->second, kind.likeness)];
    list.distinct.push_back(best->second);
    ranked.erase(best);
  }
  return list;
}

}  // namespace miner
