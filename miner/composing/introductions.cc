#include "miner/composing/introductions.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "chess/history/codex.h"
#include "heuristics/lines/real_defence.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/lines/sound_line.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/study/soundness.h"
#include "miner/composing/forcing_play.h"
#include "miner/composing/prelude_search.h"
#include "miner/family/family_options.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr WorkBudget kPreludeBudget{.positions = 20'000};
constexpr int kCostOfCapturingKey = 2;  // In moves.

// The solution of a sound study, as far as the last move before any dual that is only tolerated.
std::vector<LineMove> SolutionOf(const StudyJudgement& judgement) {
  std::vector<LineMove> line;
  for (const JudgedMove& judged : judgement.lines.front().moves) {
    if (judged.part == JudgedMove::Part::kProof) break;
    if (judged.standing > Standing::kMinorDual) {
      line.pop_back();
      break;
    }
    line.push_back({judged.move, judged.IsWhite() ? judged.standing : Standing::kDefence});
  }
  return line;
}

JudgingOptions Judging(const IntroductionsRequest& request, Goal goal) {
  return {.goal = goal, .tolerance = request.tolerance, .extend = false, .remarks = false};
}

// By the tables or the proofs that are in reach.
class ExactTest final : public PreludeTest {
 public:
  ExactTest(Reach& reach, const IntroductionsRequest& request, Introductions& result,
            Progress* progress)
      : oracle_(reach.oracle()),
        reach_(reach),
        request_(request),
        result_(result),
        progress_(progress),
        judge_(oracle_, result.goal, request.tolerance.WithoutDuals(), kPreludeBudget),
        finder_(oracle_, result.goal, request.tolerance) {}

  [[nodiscard]] bool IsPromising(const Prelude& prelude) const override {
    return !request_.forcing || prelude.start.MenCount() <= kMostMenOfSearchTables;
  }

  // Black's moves are many and cheap, and few of them have a unique White move before them.
  [[nodiscard]] std::size_t Width(Color mover) const override {
    return mover == Color::kWhite ? request_.width : kNoLimit;
  }

  absl::StatusOr<std::vector<std::uint8_t>> FirstMovesHold(
      std::span<const Prelude> preludes) override {
    std::vector<Position> starts;
    starts.reserve(preludes.size());
    for (const Prelude& prelude : preludes) starts.push_back(prelude.start);
    MINER_ASSIGN_OR_RETURN(const std::vector<bool> in_reach, reach_.Extend(starts));
    std::vector<std::uint8_t> holds(preludes.size());
    const auto test = [&](std::uint64_t i) -> absl::Status {
      if (!in_reach[i]) return absl::OkStatus();
      MINER_ASSIGN_OR_RETURN(holds[i], OrIfOutOfReach(FirstMoveHolds(preludes[i])));
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(oracle_.ForEach(preludes.size(), test, progress_, "taking back moves"));
    for (std::size_t i = 0; i < preludes.size(); ++i) {
      if (!in_reach[i]) result_.beyond_reach.push_back(preludes[i]);
    }
    return holds;
  }

  absl::Status KeepStudies(std::span<const Prelude> preludes) override {
    std::vector<std::optional<Introduction>> studies(preludes.size());
    const auto judge = [&](std::uint64_t i) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(studies[i], OrIfOutOfReach(AsStudy(preludes[i])));
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(oracle_.ForEach(studies.size(), judge, progress_, "checking studies"));
    for (std::optional<Introduction>& study : studies) {
      if (study) result_.found.push_back(*std::move(study));
    }
    return absl::OkStatus();
  }

 private:
  // Also looks closer at the Black move that follows a White one.
  absl::StatusOr<bool> FirstMoveHolds(const Prelude& prelude) {
    MINER_ASSIGN_OR_RETURN(const bool has_result, HasResult(oracle_, result_.goal, prelude.start));
    if (!has_result || prelude.start.turn() == Color::kBlack) return has_result;
    const Move move = prelude.moves.front();
    MINER_ASSIGN_OR_RETURN(const Ruling key, judge_.Test(prelude.start, move));
    if (key.is_sound != true) return false;
    if (prelude.moves.size() == 1) return true;
    return IsRealDefence(finder_, prelude.start.After(move), prelude.moves[1]);
  }

  // The Codex may give the new start rights that the search did not.
  absl::StatusOr<std::optional<Introduction>> AsStudy(const Prelude& prelude) const {
    Game game(prelude.start);
    const Game::Node joint = game.AddLine(Game::kRoot, prelude.moves);
    game.notes(game.AddLine(joint, MovesOf(result_.line))).Add(Marker::kEnd);
    MINER_ASSIGN_OR_RETURN(const StudyJudgement judgement,
                           JudgeStudy(oracle_, game, Judging(request_, result_.goal)));
    if (judgement.verdict != Verdict::kSound) return std::nullopt;
    MINER_ASSIGN_OR_RETURN(Candidate study,
                           ScoredCandidate(oracle_, result_.goal, judgement.game.start(),
                                           MainLineOf(SolutionOf(judgement))));
    if (study.line.moves.size() < prelude.moves.size()) return std::nullopt;
    return Introduction{std::move(study), prelude.moves.size(), prelude.added_men,
                        prelude.quiet_moves};
  }

  Oracle& oracle_;
  Reach& reach_;
  const IntroductionsRequest& request_;
  Introductions& result_;
  Progress* progress_;
  Judge judge_;
  SolutionFinder finder_;
};

// The sound play from the position on. It may be empty only if Black is to move.
absl::StatusOr<std::vector<LineMove>> PlayFrom(Oracle& oracle, Goal goal, const Position& position,
                                               const IntroductionsRequest& request) {
  if (IsFinale(position)) return std::vector<LineMove>();
  if (request.line.empty() && position.turn() == Color::kBlack) {
    SolutionFinder finder(oracle, goal, request.tolerance, Defence::kRichestInLine);
    MINER_ASSIGN_OR_RETURN(const std::vector<LineMove> solution, finder.Continue(position));
    if (solution.empty()) return solution;
  }
  MINER_ASSIGN_OR_RETURN(const StudyJudgement judgement,
                         JudgeStudy(oracle, position, request.line, Judging(request, goal)));
  if (judgement.verdict == Verdict::kUndecided && oracle.SourceOf(position) == Source::kProofs)
    return Refuse({Refusal::Cause::kOverBudget},
                  "the proofs leave open whether the position is a sound study");
  if (judgement.verdict != Verdict::kSound) {
    return absl::InvalidArgumentError(
        std::string(
            "the position is no sound study, so no introduction would be: its verdict is ") +
        VerdictName(judgement.verdict) + ". See miner check, and miner neighbours for a cure");
  }
  return SolutionOf(judgement);
}

void Rank(std::vector<Introduction>& all, const IntroductionsRequest& request) {
  const auto merit = [&request](const Introduction& found) {
    const bool takes = found.study.line.moves.front().move.IsCapture();
    return std::tuple(found.Moves() - found.added_men - (takes ? kCostOfCapturingKey : 0),
                      -found.added_men, request.forcing ? -found.quiet_moves : found.quiet_moves,
                      found.study.score);
  };
  std::ranges::stable_sort(all, std::greater(), merit);
  // Those that differ from a better one only in where the men come from go last.
  std::set<std::vector<std::pair<Role, Square>>> plays;
  std::vector<Introduction> ranked;
  std::vector<Introduction> variants;
  for (Introduction& found : all) {
    std::vector<std::pair<Role, Square>> play;
    for (const LineMove& step : std::span(found.study.line.moves).first(found.plies))
      play.emplace_back(step.move.role, step.move.to);
    (plays.insert(std::move(play)).second ? ranked : variants).push_back(std::move(found));
  }
  std::ranges::move(variants, std::back_inserter(ranked));
  all = std::move(ranked);
}

}  // namespace

absl::StatusOr<Piece> ParseAddedMan(std::string_view text) {
  MINER_ASSIGN_OR_RETURN(const Piece man, ParseMan(text));
  if (man.role == Role::kKing) return absl::InvalidArgumentError("a king cannot be added");
  return man;
}

absl::StatusOr<Introductions> FindIntroductions(Tablebase& tablebase,
                                                const IntroductionsRequest& request,
                                                Progress* progress) {
  const Purpose purpose = Purpose("introductions")
                              .With(request.line, request.goal, ToleranceText(request.tolerance),
                                    request.moves, request.width, request.add, request.forcing);
  MINER_ASSIGN_OR_RETURN(Reach reach,
                         Reach::Around(tablebase, request.position, purpose, request.budget,
                                       request.unlimited ? kNoLimit : kMostTilesUnasked));
  Introductions result{.position = WithCodexRights(request.position, RooksThatCastle(request.line)),
                       .rules = tablebase.rules()};
  Oracle& oracle = reach.oracle();
  result.by_bounds = reach.IsByProofs();
  MINER_ASSIGN_OR_RETURN(result.goal, GoalAt(oracle, result.position, request.goal));
  MINER_ASSIGN_OR_RETURN(result.line, PlayFrom(oracle, result.goal, result.position, request));
  ExactTest test(reach, request, result, progress);
  MINER_RETURN_IF_ERROR(AddIntroductions(request, test, result));
  result.missing = reach.Missing();
  const auto lacks_men = [&request](const Introduction& found) {
    return request.WantsMoreMenThan(found.added_men);
  };
  std::erase_if(result.found, lacks_men);
  const auto is_long = [&request](const Introduction& found) {
    return found.Moves() >= std::min(2, request.moves);
  };
  if (std::ranges::none_of(result.found, is_long) && (request.forcing || !result.by_bounds))
    MINER_RETURN_IF_ERROR(AddForcingIntroductions(oracle, request, result, progress));
  std::erase_if(result.found, lacks_men);
  Rank(result.found, request);
  return result;
}

}  // namespace miner
