#include "miner/composing/step_judge.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "heuristics/lines/real_defence.h"
#include "heuristics/scoring/solution_score.h"
#include "miner/composing/cures.h"
#include "miner/composing/engine_screen.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

constexpr WorkBudget kBudgetOfStep{.positions = 20'000};
constexpr std::size_t kPositionsOfProof = 20'000;
constexpr std::size_t kPositionsOfLastProof = 150'000;  // For a study that is about to be shown.
// Part of each step's name in the memory. It changes when a step would be judged otherwise.
constexpr int kWayOfJudging = 1;
constexpr std::size_t kStepsInAGlance = 24;

// Most captures hold, and most lead nowhere. So a glance passes them, and their closer look waits
// until another move stands in front.
std::size_t PliesToLookAt(const Sketch& sketch) {
  std::size_t plies = 1;
  while (plies < sketch.opinion_plies && plies < sketch.plies &&
         sketch.line[plies].move.IsCapture())
    ++plies;
  return plies;
}

// 0 if it fails, 1 if it holds, and from 2 on the place of its lone fault among the legal moves.
std::int64_t CodeOf(const Position& position, const StepVerdict& verdict) {
  if (!verdict.lone_fault) return verdict.holds ? 1 : 0;
  const MoveList moves = LegalMoves(position);
  return 2 + (std::ranges::find(moves, *verdict.lone_fault) - moves.begin());
}

StepVerdict VerdictOf(const Position& position, std::int64_t code, Basis basis) {
  StepVerdict verdict{code == 1, basis};
  const MoveList moves = LegalMoves(position);
  if (code >= 2 && std::cmp_less(code - 2, moves.size()))
    verdict.lone_fault = moves[static_cast<std::size_t>(code - 2)];
  return verdict;
}

}  // namespace

StepJudge::StepJudge(StepSources sources, Goal goal, Tolerance tolerance)
    : sources_(std::move(sources)),
      goal_(goal),
      oracle_(sources_.reach != nullptr ? sources_.reach->oracle() : sources_.tablebase),
      judge_(oracle_, goal, tolerance.WithoutDuals(), kBudgetOfStep),
      finder_(oracle_, goal, tolerance),
      search_(oracle_, sources_.leaves),
      cheap_men_(std::min(sources_.most_men_of_tables, kMostMenOfSearchTables)) {
  for (const Slice& slice : sources_.leaves.slices)
    cheap_men_ = std::max(cheap_men_, slice.material.MenCount());
}

absl::StatusOr<std::vector<bool>> StepJudge::InReach(std::span<const Sketch> sketches,
                                                     std::span<const std::uint8_t> is_new_cure) {
  std::vector<std::size_t> asked;
  std::vector<Position> starts;
  for (std::size_t i = 0; i < sketches.size(); ++i) {
    const Position& start = sketches[i].start;
    if (sources_.reach == nullptr || is_new_cure[i] != 0 || sketches[i].basis != Basis::kTables ||
        start.MenCount() > sources_.most_men_of_tables ||
        too_large_.contains(Material::Of(start.board())))
      continue;
    asked.push_back(i);
    starts.push_back(start);
  }
  std::vector<bool> in_reach(sketches.size());
  if (asked.empty()) return in_reach;
  MINER_ASSIGN_OR_RETURN(const std::vector<bool> reached, sources_.reach->Extend(starts));
  for (std::size_t n = 0; n < asked.size(); ++n) {
    in_reach[asked[n]] = reached[n];
    if (reached[n]) continue;
    ++left_open_;
    // Pricing a table takes time, and the budget only shrinks.
    if (!IsCheap(starts[n])) too_large_.insert(Material::Of(starts[n].board()));
  }
  return in_reach;
}

absl::StatusOr<StepVerdict> StepJudge::ByTables(const Sketch& sketch) {
  const Move& move = sketch.line.front().move;
  MINER_ASSIGN_OR_RETURN(const bool has_result, HasResult(oracle_, goal_, sketch.start));
  if (!has_result) return StepVerdict();
  if (sketch.start.turn() == Color::kBlack) {
    MINER_ASSIGN_OR_RETURN(const bool is_real, IsRealDefence(finder_, sketch.start, move));
    return StepVerdict{is_real};
  }
  MINER_ASSIGN_OR_RETURN(const Ruling key, judge_.Test(sketch.start, move));
  return StepVerdict{key.is_sound == true, Basis::kTables, !key.rivals.empty()};
}

absl::Status StepJudge::DropAtAGlance(std::span<const Sketch> sketches, const Purpose& method,
                                      std::vector<std::size_t>& asked) {
  struct Group {
    Purpose name;
    std::vector<const Sketch*> sketches = {};
    std::optional<std::int64_t> kept = std::nullopt;
  };
  std::vector<Group> groups;
  for (std::size_t n = 0; n < asked.size(); ++n) {
    const Sketch& sketch = sketches[asked[n]];
    if (n % kStepsInAGlance == 0) groups.push_back({method.With("glance")});
    Group& group = groups.back();
    group.name = group.name.With(sketch.start, IsWorthACure(sketch),
                                 MovesOf(std::span(sketch.line).first(1)));
    group.sketches.push_back(&sketch);
  }
  std::vector<Group*> unknown;
  for (Group& group : groups) {
    if (sources_.memory != nullptr) {
      MINER_ASSIGN_OR_RETURN(group.kept, sources_.memory->Recall(group.name.digest()));
    }
    if (!group.kept) unknown.push_back(&group);
  }
  const auto glance = [&](std::size_t n, Inquiry& inquiry) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(unknown[n]->kept,
                           EngineScreen(inquiry, search_, goal_).Glance(unknown[n]->sketches));
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(
      sources_.engines->Consult(unknown.size(), sources_.tablebase, 0, {}, glance));

  std::vector<std::size_t> kept;
  for (std::size_t n = 0; n < asked.size(); ++n) {
    if (((groups[n / kStepsInAGlance].kept.value_or(0) >> (n % kStepsInAGlance)) & 1) != 0)
      kept.push_back(asked[n]);
  }
  asked = std::move(kept);
  std::vector<std::pair<std::uint64_t, std::int64_t>> news;
  for (const Group* const group : unknown) {
    if (group->kept) news.emplace_back(group->name.digest(), *group->kept);
  }
  return sources_.memory != nullptr ? sources_.memory->Keep(news) : absl::OkStatus();
}

absl::Status StepJudge::BeyondTables(std::span<const Sketch> sketches,
                                     std::span<const std::uint8_t> is_new_cure,
                                     std::vector<std::size_t> asked,
                                     std::vector<StepVerdict>& verdicts) {
  const Basis basis = HasEngine() ? Basis::kOpinion : Basis::kSearch;
  Purpose method =
      Purpose("step").With(kWayOfJudging, goal_, oracle_.rules(), sources_.leaves.most_men);
  if (HasEngine()) method = method.With(sources_.engines->Name());
  // A proof may end in the slices of its own finale.
  if (!HasEngine()) method = method.With(sources_.leaves.slices.size());
  const auto name_of = [&](std::size_t i) {
    const std::vector<Move> moves = MovesOf(sketches[i].line);
    return method
        .With(
            sketches[i].start, IsWorthACure(sketches[i]),
            std::span(moves).first(is_new_cure[i] != 0 ? moves.size() : PliesToLookAt(sketches[i])))
        .digest();
  };
  screened_ += asked.size();
  if (HasEngine()) {
    // A capture that parries a check holds nineteen times in twenty, which is not worth a glance.
    std::erase_if(asked, [&](std::size_t i) {
      const Sketch& sketch = sketches[i];
      verdicts[i] = {
          is_new_cure[i] == 0 && sketch.start.InCheck() && sketch.line.front().move.IsCapture(),
          basis};
      return verdicts[i].holds;
    });
    MINER_RETURN_IF_ERROR(DropAtAGlance(sketches, method, asked));
  }
  std::vector<std::size_t> unknown;
  for (const std::size_t i : asked) {
    std::optional<std::int64_t> code;
    if (HasEngine() && is_new_cure[i] == 0 && sketches[i].line.front().move.IsCapture()) {
      code = 1;
    } else if (sources_.memory != nullptr) {
      MINER_ASSIGN_OR_RETURN(code, sources_.memory->Recall(name_of(i)));
    }
    code ? void(verdicts[i] = VerdictOf(sketches[i].start, *code, basis)) : unknown.push_back(i);
  }

  std::vector<std::optional<StepVerdict>> found(unknown.size());
  const auto screen = [&](std::size_t n, Inquiry& inquiry) -> absl::Status {
    const Sketch& sketch = sketches[unknown[n]];
    const EngineScreen engine(inquiry, search_, goal_);
    MINER_ASSIGN_OR_RETURN(found[n], is_new_cure[unknown[n]] != 0
                                         ? engine.WholeLine(sketch)
                                         : engine.FirstMoves(sketch, PliesToLookAt(sketch)));
    return absl::OkStatus();
  };
  const auto prove = [&](std::uint64_t n) -> absl::Status {
    const Sketch& sketch = sketches[unknown[n]];
    MINER_ASSIGN_OR_RETURN(const bool holds, OrIfOutOfReach(search_.OthersFail(
                                                 sketch.start, sketch.line.front().move,
                                                 WinnerAtStake(goal_), kPositionsOfProof)));
    found[n] = {holds, Basis::kSearch};
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(
      HasEngine() ? sources_.engines->Consult(unknown.size(), sources_.tablebase, 0, {}, screen)
                  : search_.ForEach(unknown.size(), prove, nullptr, {}));

  std::vector<std::pair<std::uint64_t, std::int64_t>> news;
  for (std::size_t n = 0; n < unknown.size(); ++n) {
    const std::optional<StepVerdict>& verdict = found[n];
    if (!verdict) continue;  // The engine has failed.
    verdicts[unknown[n]] = *verdict;
    news.emplace_back(name_of(unknown[n]), CodeOf(sketches[unknown[n]].start, *verdict));
  }
  return sources_.memory != nullptr ? sources_.memory->Keep(news) : absl::OkStatus();
}

absl::StatusOr<std::vector<StepVerdict>> StepJudge::JudgeAll(
    std::span<const Sketch> sketches, std::span<const std::uint8_t> is_new_cure) {
  MINER_ASSIGN_OR_RETURN(const std::vector<bool> in_reach, InReach(sketches, is_new_cure));
  std::vector<StepVerdict> verdicts(sketches.size());
  const auto by_tables = [&](std::uint64_t i) -> absl::Status {
    if (!in_reach[i]) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(verdicts[i], OrIfOutOfReach(ByTables(sketches[i])));
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(oracle_.ForEach(sketches.size(), by_tables, nullptr, {}));
  std::vector<std::size_t> beyond;
  for (std::size_t i = 0; i < sketches.size(); ++i) {
    if (!in_reach[i] && (HasEngine() || !HasLesserOutcomes(oracle_.rules()))) beyond.push_back(i);
  }
  MINER_RETURN_IF_ERROR(BeyondTables(sketches, is_new_cure, std::move(beyond), verdicts));
  return verdicts;
}

absl::Status StepJudge::TryToProve(Sketch& sketch) {
  if (sketch.basis != Basis::kOpinion || sketch.opinion_plies > sketch.plies ||
      HasLesserOutcomes(oracle_.rules()))
    return absl::OkStatus();
  const std::vector<Position> positions = PositionsAlong(sketch.start, MovesOf(sketch.line));
  for (; sketch.opinion_plies > 0; --sketch.opinion_plies) {
    const std::size_t ply = sketch.opinion_plies - 1;
    MINER_ASSIGN_OR_RETURN(const bool holds, OrIfOutOfReach(search_.OthersFail(
                                                 positions[ply], sketch.line[ply].move,
                                                 WinnerAtStake(goal_), kPositionsOfLastProof)));
    if (!holds) return absl::OkStatus();
  }
  sketch.basis = Basis::kSearch;
  return absl::OkStatus();
}

}  // namespace miner
