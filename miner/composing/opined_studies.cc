#include "miner/composing/opined_studies.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "chess/history/codex.h"
#include "chess/history/reachability.h"
#include "heuristics/opinions/doubts.h"
#include "heuristics/opinions/study_opinion.h"
#include "heuristics/study/soundness.h"
#include "miner/composing/prelude_search.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::uint64_t kQuickLooksPerEffort = 32;
constexpr std::uint64_t kOpinedStudiesPerBudget = 8;
constexpr std::size_t kCuresExamined = 12;
// At each ply of an introduction.
constexpr std::size_t kPreludesScreened = 400;
constexpr std::size_t kPreludesFollowed = 20;
constexpr std::size_t kPreludesExamined = 4;

// Has studies judged by the tables as far as they are cheap, and by the engines from there.
class OpinedJudging {
 public:
  OpinedJudging(Tablebase& tablebase, EnginePool& engines, const Tolerance& tolerance,
                std::uint64_t budget)
      : tablebase_(tablebase),
        engines_(engines),
        tolerance_(tolerance),
        tiles_(budget / kOpinedStudiesPerBudget) {}

  [[nodiscard]] OpinedStudies& result() { return result_; }

  // Its tables have been solved, so they are free to all the studies.
  absl::Status AllowFor(const Position& position) {
    const Slice slice = Slice::Of(position.board());
    MINER_ASSIGN_OR_RETURN(const std::uint64_t price, tablebase_.Price({&slice, 1}));
    tiles_ += price;
    return absl::OkStatus();
  }

  // Takes the place of the tables where they refuse the given position, and gives its solution.
  absl::StatusOr<StudyJudgement> JudgeOriginal(const absl::Status& refusal,
                                               const Position& position, std::span<const Move> line,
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

  // Nothing for one that was skipped.
  template <typename Look>
  absl::StatusOr<std::vector<std::optional<int>>> Screen(std::size_t count, Look look) {
    std::vector<std::optional<int>> marks(count);
    const auto step = [&](std::size_t i, Inquiry& inquiry) -> absl::Status {
      inquiry.Forget();
      MINER_ASSIGN_OR_RETURN(marks[i], look(i, inquiry, inquiry.effort() / kQuickLooksPerEffort));
      if (i == 0) result_.source = inquiry.source();
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(
        engines_.Consult(count, tablebase_, 0, "screening with the engine", step));
    result_.screened += count;
    return marks;
  }

  absl::Status KeepSound(std::span<const OpinedStudy> studies, Goal goal) {
    std::vector<std::optional<Opinion>> opinions(studies.size());
    const auto step = [&](std::size_t i, Inquiry& inquiry) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(const StudyJudgement judgement,
                             JudgeExactly(studies[i].position, studies[i].line, goal));
      if (judgement.verdict < Verdict::kUndecided) return absl::OkStatus();
      MINER_ASSIGN_OR_RETURN(opinions[i], OpineOnStudy(inquiry, judgement, tolerance_));
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(
        engines_.Consult(studies.size(), tablebase_, tiles_, "asking the engine", step));
    result_.examined += studies.size();
    for (std::size_t i = 0; i < studies.size(); ++i) {
      const std::optional<Opinion>& opinion = opinions[i];
      if (!opinion || opinion->verdict != Opinion::Verdict::kSound) continue;
      result_.source = opinion->source;
      result_.sound.push_back(studies[i]);
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<StudyJudgement> JudgeExactly(const Position& position, std::span<const Move> line,
                                              std::optional<Goal> goal) const {
    SolvingBudget budget(tablebase_, tiles_);
    return JudgeStudy(tablebase_, position, line,
                      {.goal = goal,
                       .tolerance = tolerance_,
                       .extend = false,
                       .remarks = false,
                       .budget = &budget});
  }

  Tablebase& tablebase_;
  EnginePool& engines_;
  Tolerance tolerance_;
  std::uint64_t tiles_;
  OpinedStudies result_;
};

absl::StatusOr<int> CountDoubts(Inquiry& inquiry, Goal goal, const OpinedStudy& study,
                                std::uint64_t nodes) {
  const std::span<const Move> line = study.line;
  std::size_t count = 0;
  for (std::size_t ply = line.size() + 1; ply-- > 0;) {
    const Position position = study.position.AfterLine(line.first(ply));
    if (ply == line.size() && position.turn() == Color::kWhite) continue;
    MINER_ASSIGN_OR_RETURN(
        const Doubts doubts,
        FindDoubts(inquiry, goal, position, line.subspan(ply, ply < line.size() ? 1 : 0), nodes));
    // A rival may only waste time, but a refutation is fatal.
    count += doubts.moves.size() * (position.turn() == Color::kWhite ? 1 : 2);
  }
  return static_cast<int>(count);
}

absl::Status FindCures(OpinedJudging& judging, const Neighbourhood& near) {
  std::vector<OpinedStudy> cures;
  for (const ChangedSetting& setting : near.beyond_reach) {
    std::vector<Move> line = ReplayedLine(setting, near.line);
    if (line.empty() || JudgeReachability(setting.position, kStudyHistoryPlies, near.rules) !=
                            Reachability::kReachable)
      continue;
    cures.push_back({setting.position, std::move(line), setting.change});
  }
  const auto look = [&](std::size_t i, Inquiry& inquiry, std::uint64_t nodes) {
    return CountDoubts(inquiry, near.goal, cures[i], nodes);
  };
  MINER_ASSIGN_OR_RETURN(const auto doubts, judging.Screen(cures.size(), look));
  std::vector<std::tuple<int, int, std::size_t>> order;
  for (std::size_t i = 0; i < cures.size(); ++i) {
    if (const std::optional<int>& count = doubts[i])
      order.emplace_back(*count, cures[i].position.MenCount(), i);
  }
  std::sort(order.begin(), order.end());
  std::vector<OpinedStudy> best;
  for (const auto& entry : std::span(order).first(std::min(order.size(), kCuresExamined))) {
    best.push_back(cures[std::get<2>(entry)]);
  }
  std::stable_sort(best.begin(), best.end(), [](const OpinedStudy& a, const OpinedStudy& b) {
    return a.position.MenCount() < b.position.MenCount();
  });
  return judging.KeepSound(best, near.goal);
}

// The doubts about a prelude's first move. A quiet Black move that is plainly not his best is one.
absl::StatusOr<int> CountDoubts(Inquiry& inquiry, Goal goal, const Prelude& prelude,
                                std::uint64_t nodes) {
  const std::span<const Move> first = std::span(prelude.moves).first(1);
  const Position& start = prelude.start;
  MINER_ASSIGN_OR_RETURN(const Doubts doubts, FindDoubts(inquiry, goal, start, first, nodes));
  if (!doubts.moves.empty() || start.turn() == Color::kWhite || first[0].IsCapture() ||
      start.After(first[0]).InCheck()) {
    return static_cast<int>(doubts.moves.size());
  }
  MINER_ASSIGN_OR_RETURN(const Analysis best, inquiry.Ask({start, {}, {}, nodes}));
  MINER_ASSIGN_OR_RETURN(const Analysis played, inquiry.Ask({start, {}, first, nodes}));
  return played.lead < best.lead - kWinningLead ? 1 : 0;
}

class OpinedTest final : public PreludeTest {
 public:
  OpinedTest(OpinedJudging& judging, const Introductions& found,
             const IntroductionsRequest& request)
      : judging_(judging), found_(found), request_(request) {}

  [[nodiscard]] std::size_t Width(Color /*mover*/) const override { return kPreludesFollowed; }

  absl::StatusOr<std::vector<std::uint8_t>> FirstMovesHold(
      std::span<const Prelude> preludes) override {
    const auto look = [&](std::size_t i, Inquiry& inquiry, std::uint64_t nodes) {
      return CountDoubts(inquiry, found_.goal, preludes[i], nodes);
    };
    MINER_ASSIGN_OR_RETURN(const auto doubts,
                           judging_.Screen(std::min(preludes.size(), kPreludesScreened), look));
    std::vector<std::uint8_t> holds(preludes.size());
    for (std::size_t i = 0; i < doubts.size(); ++i) holds[i] = doubts[i] == 0 ? 1 : 0;
    return holds;
  }

  absl::Status KeepStudies(std::span<const Prelude> preludes) override {
    std::vector<OpinedStudy> studies;
    for (const Prelude& prelude : preludes.first(std::min(preludes.size(), kPreludesExamined))) {
      if (request_.WantsMoreMenThan(prelude.added_men)) continue;
      studies.push_back(
          {.position = prelude.start, .line = prelude.moves, .plies = prelude.moves.size()});
      for (const LineMove& step : found_.line) studies.back().line.push_back(step.move);
    }
    return judging_.KeepSound(studies, found_.goal);
  }

 private:
  OpinedJudging& judging_;
  const Introductions& found_;
  const IntroductionsRequest& request_;
};

std::vector<Move> PrincipalLine(const Game& game) { return game.MovesOf(game.MainLine()); }

}  // namespace

absl::StatusOr<PastTheTables<Neighbourhood>> FindNeighbours(Tablebase& tablebase,
                                                            EnginePool* engines,
                                                            const NeighboursRequest& request,
                                                            Progress* progress) {
  absl::StatusOr<Neighbourhood> near = FindNeighbours(tablebase, request, progress);
  if (engines == nullptr || !IsOutOfReach(near.status())) MINER_RETURN_IF_ERROR(near.status());
  if (engines == nullptr) return PastTheTables<Neighbourhood>{*std::move(near), {}};
  OpinedJudging judging(tablebase, *engines, request.tolerance, request.budget);
  if (IsOutOfReach(near.status())) {
    MINER_ASSIGN_OR_RETURN(
        const StudyJudgement original,
        judging.JudgeOriginal(near.status(), request.position, request.line, request.goal));
    near = Neighbourhood{.position = original.game.start(),
                         .goal = original.goal,
                         .rules = original.rules,
                         .verdict = original.verdict,
                         .line = PrincipalLine(original.game),
                         .beyond_reach = SettingsNear(request.position)};
    for (ChangedSetting& setting : near->beyond_reach) {
      setting.position = WithCodexRights(setting.position, RooksThatCastle(near->line));
    }
  } else if (!near->by_bounds) {
    MINER_RETURN_IF_ERROR(judging.AllowFor(request.position));
  }
  MINER_RETURN_IF_ERROR(FindCures(judging, *near));
  return PastTheTables<Neighbourhood>{*std::move(near), std::move(judging.result())};
}

absl::StatusOr<PastTheTables<Introductions>> FindIntroductions(Tablebase& tablebase,
                                                               EnginePool* engines,
                                                               const IntroductionsRequest& request,
                                                               Progress* progress) {
  absl::StatusOr<Introductions> found = FindIntroductions(tablebase, request, progress);
  if (engines == nullptr || !IsOutOfReach(found.status())) MINER_RETURN_IF_ERROR(found.status());
  if (engines == nullptr) return PastTheTables<Introductions>{*std::move(found), {}};
  OpinedJudging judging(tablebase, *engines, request.tolerance, request.budget);
  if (IsOutOfReach(found.status())) {
    MINER_ASSIGN_OR_RETURN(
        const StudyJudgement original,
        judging.JudgeOriginal(found.status(), request.position, request.line, request.goal));
    if (const Opinion::Verdict verdict = judging.result().original.value().verdict;
        verdict < Opinion::Verdict::kUnclear) {
      return absl::InvalidArgumentError(absl::StrCat(
          "in the engine's opinion the position is ", VerdictName(verdict),
          ", so no introduction would be sound. See miner check, and miner neighbours for a cure"));
    }
    const Prelude none{original.game.start()};
    found = Introductions{.position = none.start,
                          .goal = original.goal,
                          .rules = original.rules,
                          .beyond_reach = {none}};
    for (const Move& move : PrincipalLine(original.game)) found->line.push_back({move});
  } else if (!found->by_bounds) {
    MINER_RETURN_IF_ERROR(judging.AllowFor(request.position));
  }
  OpinedTest test(judging, *found, request);
  MINER_RETURN_IF_ERROR(SearchBackwards(*found, request, found->beyond_reach, test).status());
  std::ranges::stable_sort(judging.result().sound, std::greater(), &OpinedStudy::plies);
  return PastTheTables<Introductions>{*std::move(found), std::move(judging.result())};
}

}  // namespace miner
