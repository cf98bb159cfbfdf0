#include "miner/composing/frontier.h"

#include <algorithm>
#include <cmath>

#include "chess/history/reachability.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/taste/take_back_traits.h"
#include "miner/composing/cures.h"
#include "platform/status.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

// Of each length, in one round.
constexpr std::size_t kCheapSteps = 160;
constexpr std::size_t kDearSteps = 72;
constexpr std::ptrdiff_t kUsualPlies = 8;  // Longer sketches get a third of that.
constexpr std::size_t kMostCuresQueued = 200'000;
// A sketch is the less wanted, the more have got just as far; a step that fails counts a little.
constexpr double kWeightOfRarity = 0.7;
constexpr double kShareOfFailure = 0.03;
constexpr double kMeritOfWholeStudy = 4;  // Of a step that would meet the last of the wishes.
constexpr double kCostOfCommonPlay = 8;   // In the list, if a better one has all its moves.

struct Crowding {
  Likeness likeness;
  double in_search;  // What a sketch's take-backs lose each time that the sketches like it double.
  double in_list;    // What a sketch loses for each better one like it.
};
constexpr std::array kCrowdings = {Crowding{Likeness::kLastMove, 0.5, 1.5},
                                   Crowding{Likeness::kCaptures, 0.3, 1},
                                   Crowding{Likeness::kSquares, 0.6, 0}};

bool WantsMen(const Wishes& wishes) { return std::max(wishes.least_men, wishes.liked_men) > 0; }

struct Tactics {
  double weight_of_odds;
  // Each capture that holds brings many moves of its victim, and those must have their turn.
  std::size_t steps_per_capture;
};
// Several more men take many steps, so there it matters most that each of them holds.
Tactics TacticsFor(const Wishes& wishes) {
  return WantsMen(wishes) ? Tactics{8, 2} : Tactics{1.3, 3};
}

// With more than this on the board, the mover nearly always has a second way. So in a win a
// sacrifice can only be put in front of a position in which White is behind, often by a queen.
double CostOfMaterial(const Sketch& sketch, Goal goal, const Wishes& wishes) {
  constexpr double kCostOfPawnsWorth = 0.5;
  constexpr double kCostOfPromotedMan = 3;
  const Board& board = sketch.start.board();
  const bool awaits_sacrifice = WantsMen(wishes) && sketch.sacrifices[Color::kWhite] == 0 &&
                                !(sketch.idle_victims & board.Of(Color::kWhite)).Any();
  const auto in_win = awaits_sacrifice ? std::pair(-9, -2) : std::pair(-2, 3);
  const auto [least, most] = goal == Goal::kWin ? in_win : std::pair(-6, 0);
  const double cost_of_queen = awaits_sacrifice ? 0.2 : 0.6;
  const int lead = MaterialLead(board);
  return kCostOfPawnsWorth * std::abs(lead - std::clamp(lead, least, most)) +
         cost_of_queen * board.Of(Role::kQueen).Count() +
         (HasPromotedMan(board) ? kCostOfPromotedMan : 0);
}

double PromiseOfStep(const Sketch& sketch, Goal goal, const Wishes& wishes) {
  const bool is_whole = WantsMen(wishes) && sketch.start.turn() == Color::kWhite &&
                        sketch.start.MenCount() >= std::min(wishes.liked_men, wishes.most_men) &&
                        !ShortfallOf(sketch, wishes);
  return PromiseOf(sketch, wishes) - CostOfMaterial(sketch, goal, wishes) +
         (is_whole ? kMeritOfWholeStudy : 0);
}

// What a solver sees first.
double MeritOfDiagram(const Sketch& sketch) {
  constexpr double kCostOfCheckingKey = 1.6;
  constexpr double kCostOfQueen = 1.2;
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
         kCostOfQueen * sketch.start.board().Of(Role::kQueen).Count() -
         (hangs(sketch.start) ? 2 * kCostOfHangingPiece : 0) -
         (hangs(sketch.start.After(Move::Pass())) ? kCostOfHangingPiece : 0);
}

// The share of a sketch's introduction that another has too, counted from the finale.
double ShareInCommon(const Sketch& sketch, const Sketch& other) {
  if (sketch.origin != other.origin) return 0;
  const std::span<const LineMove> own = sketch.Prelude();
  const std::span<const LineMove> theirs = other.Prelude();
  const auto is_alike = [](const LineMove& a, const LineMove& b) {
    return a.move.role == b.move.role && a.move.to == b.move.to;
  };
  const auto parting =
      std::mismatch(own.rbegin(), own.rend(), theirs.rbegin(), theirs.rend(), is_alike).first;
  return static_cast<double>(parting - own.rbegin()) / static_cast<double>(own.size());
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
  std::vector<std::vector<std::tuple<Step, std::optional<StepKind>, std::uint64_t>>> steps(
      sketches_.size() - first);
  MINER_RETURN_IF_ERROR(ForEachInParallel(steps.size(), [&](std::uint64_t i) {
    const Sketch& sketch = sketches_[first + i];
    if (sketch.plies + 1 == levels_.size()) return absl::OkStatus();
    for (const TakeBack& take_back : TakeBacksOf(sketch, options_.goal, options_.rules)) {
      const Sketch longer = Lengthened(sketch, take_back);
      if (seen_.contains(longer.start) || !MayGrowInto(longer, options_.wishes)) continue;
      const bool is_cheap = sketch.basis == Basis::kTables && judge_.IsCheap(longer.start);
      steps[i].emplace_back(
          Step{static_cast<float>(PromiseOfStep(longer, options_.goal, options_.wishes)),
               static_cast<std::uint32_t>(first + i), take_back.move,
               static_cast<float>(take_back.log_chance)},
          is_cheap ? std::nullopt : std::optional(KindOfStep(take_back.before, take_back.move)),
          SignOf(longer, Likeness::kProgress));
    }
    return absl::OkStatus();
  }));
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Sketch& sketch = sketches_[first + i];
    double crowding = 0;
    for (const Crowding& kind : kCrowdings)
      crowding +=
          kind.in_search * std::log2(++alike_[SignOf(sketch, kind.likeness) + sketch.plies]);
    for (auto& [step, kind, progress] : steps[i]) {
      step.promise -= static_cast<float>(crowding);
      Level& level = levels_[sketch.plies + 1];
      (kind ? level.dear[{*kind, progress}] : level.cheap).push(step);
    }
  }
  return absl::OkStatus();
}

void Frontier::QueueCures(const Sketch& sketch, const Move& fault) {
  for (Sketch& cure : CuresOf(sketch, fault)) {
    if (cure.start.MenCount() > options_.wishes.most_men || cures_.size() == kMostCuresQueued ||
        (!options_.wishes.men.empty() && cure.added_men > sketch.added_men))
      continue;
    levels_[cure.plies].dear[{StepKind(), SignOf(cure, Likeness::kProgress)}].push(
        {static_cast<float>(PromiseOf(cure, options_.wishes)),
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

void Frontier::TakeFrom(Level& level, Batch& batch) {
  const auto take = [&](std::priority_queue<Step>& queue, std::optional<StepKind> kind) {
    const Step step = queue.top();
    queue.pop();
    Sketch sketch = SketchOf(step);
    if (seen_.contains(sketch.start) || IsCondemned(sketch) ||
        JudgeReachability(sketch.start, kStudyHistoryPlies, options_.rules) !=
            Reachability::kReachable)
      return false;
    batch.sketches.push_back(std::move(sketch));
    batch.is_cure.push_back(step.take_back ? 0 : 1);
    batch.kinds.push_back(kind);
    return true;
  };
  const std::size_t dear_steps =
      &level - levels_.data() > kUsualPlies ? kDearSteps / 3 : kDearSteps;
  const Tactics tactics = TacticsFor(options_.wishes);
  for (std::size_t taken = 0; taken < kCheapSteps && !level.cheap.empty();)
    taken += take(level.cheap, std::nullopt) ? 1 : 0;
  for (std::size_t taken = 0; taken < dear_steps && !level.dear.empty();) {
    const auto priority = [&](const auto& entry) {
      const auto& [kind, progress] = entry.first;
      const Step& step = entry.second.top();
      const bool takes = step.take_back && step.take_back->IsCapture();
      return std::pair(!takes || taken < dear_steps / tactics.steps_per_capture,
                       step.promise + tactics.weight_of_odds * odds_.ChanceOf(kind) -
                           kWeightOfRarity * std::log2(1 + level.alike[progress]));
    };
    const auto best = std::ranges::max_element(level.dear, {}, priority);
    if (!priority(*best).first) break;
    taken += take(best->second, best->first.first) ? 1 : 0;
    if (best->second.empty()) level.dear.erase(best);
  }
}

absl::StatusOr<bool> Frontier::PlayRound() {
  MINER_RETURN_IF_ERROR(QueueTakeBacks());
  Batch batch;
  for (Level& level : levels_) {
    const std::size_t plies = static_cast<std::size_t>(&level - levels_.data());
    const bool is_whites = (sketches_.front().start.turn() == Color::kWhite) == (plies % 2 == 0);
    if (is_whites && level.held == options_.width) {
      is_narrowed_ = is_narrowed_ || !level.cheap.empty() || !level.dear.empty();
    } else {
      TakeFrom(level, batch);
    }
  }
  auto& [sketches, is_cure, kinds] = batch;
  MINER_ASSIGN_OR_RETURN(const std::vector<StepVerdict> verdicts,
                         judge_.JudgeAll(sketches, is_cure));
  steps_judged_ += sketches.size();
  for (std::size_t i = 0; i < sketches.size(); ++i) {
    const StepVerdict& verdict = verdicts[i];
    if (kinds[i]) odds_.Note(*kinds[i], verdict.holds);
    levels_[sketches[i].plies].alike[SignOf(sketches[i], Likeness::kProgress)] +=
        verdict.holds ? 1 : kShareOfFailure;
    if (verdict.lone_fault && options_.cures) QueueCures(sketches[i], *verdict.lone_fault);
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
    if (sketch.plies == 0 || sketch.start.turn() != Color::kWhite) continue;
    if (const std::optional<Shortfall> miss = ShortfallOf(sketch, wishes)) {
      list.nearest_miss = std::max(miss, list.nearest_miss);
    } else if (!IsCondemned(sketch)) {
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
      if (merit <= most) continue;
      double common = 0;
      for (const Sketch* const better : list.distinct)
        common = std::max(common, ShareInCommon(*entry->second, *better));
      merit -= kCostOfCommonPlay * common * common;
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
