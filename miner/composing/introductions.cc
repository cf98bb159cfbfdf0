#include "miner/composing/introductions.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "chess/history/codex.h"
#include "chess/history/retro_moves.h"
#include "heuristics/lines/real_defence.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/lines/sound_line.h"
#include "heuristics/moves/meeting.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/study/soundness.h"
#include "miner/composing/forcing_play.h"
#include "miner/family/family_options.h"
#include "miner/parallel.h"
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

Prelude Lengthened(const Prelude& prelude, const RetroMove& retro) {
  Setup setup = retro.before.setup();
  setup.halfmove_clock = 0;
  setup.move_number = 1;
  Prelude longer = prelude;
  longer.start = Position::FromSetup(setup).value();
  longer.moves.insert(longer.moves.begin(), retro.move);
  if (retro.move.IsCapture()) {
    ++longer.added_men;
  } else if (setup.turn == Color::kWhite && !prelude.start.InCheck()) {
    ++longer.quiet_moves;
  }
  return longer;
}

// Whether White's first move, or Black's reply, leaves the other side little choice.
bool BeginsWithForce(const Prelude& prelude) {
  Position position = prelude.start;
  for (const Move& move :
       std::span(prelude.moves).first(std::min<std::size_t>(2, prelude.moves.size()))) {
    const Position after = position.After(move);
    if (position.InCheck() || after.InCheck() || move.IsCapture() || move.promotion ||
        IsSacrifice(position, move))
      return true;
    position = after;
  }
  return false;
}

JudgingOptions Judging(const IntroductionsRequest& request, Goal goal) {
  return {.goal = goal, .tolerance = request.tolerance, .extend = false, .remarks = false};
}

class IntroductionSearch {
 public:
  IntroductionSearch(Prober& prober, Reach& reach, const IntroductionsRequest& request,
                     Introductions& result, Progress* progress)
      : prober_(prober),
        reach_(reach),
        request_(request),
        result_(result),
        progress_(progress),
        judge_(prober, result.goal, request.tolerance.WithoutDuals(), kPreludeBudget),
        finder_(prober, result.goal, request.tolerance),
        seen_({result.position}) {
    Position position = result.position;
    for (const LineMove& step : result.line) seen_.insert(position = position.After(step.move));
  }

  absl::Status Run() {
    std::vector<Prelude> preludes = {{result_.position}};
    for (int moves = 0; moves < request_.moves && !preludes.empty();) {
      MINER_ASSIGN_OR_RETURN(preludes, OnePlyBack(preludes));
      if (preludes.empty() || preludes.front().start.turn() == Color::kBlack) continue;
      MINER_RETURN_IF_ERROR(KeepSoundStudies(preludes));
      ++moves;
    }
    result_.goes_deeper = !preludes.empty();
    return absl::OkStatus();
  }

 private:
  // The best lines that are one ply longer. A position is used once, by the best line from it.
  absl::StatusOr<std::vector<Prelude>> OnePlyBack(const std::vector<Prelude>& preludes) {
    std::vector<Prelude> longer = OnePlyLonger(preludes, prober_.rules());
    std::erase_if(longer, [this](const Prelude& line) {
      return seen_.contains(line.start) || !IsAsAsked(line, request_) ||
             (request_.forcing && line.start.MenCount() > kMostMenOfForcingTables);
    });
    std::vector<Position> starts;
    starts.reserve(longer.size());
    for (const Prelude& prelude : longer) starts.push_back(prelude.start);
    MINER_ASSIGN_OR_RETURN(const std::vector<bool> in_reach, reach_.Extend(starts));
    std::vector<std::uint8_t> holds(longer.size());
    const auto test = [&](std::uint64_t i) -> absl::Status {
      if (!in_reach[i]) return absl::OkStatus();
      MINER_ASSIGN_OR_RETURN(holds[i], OrIfOutOfReach(FirstMoveHolds(longer[i])));
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(
        ForEachProbing(prober_, longer.size(), test, progress_, "taking back moves"));

    std::vector<Prelude> kept;
    for (std::size_t i = 0; i < longer.size(); ++i) {
      if (!in_reach[i]) result_.beyond_reach.push_back(longer[i]);
      if (holds[i] != 0) kept.push_back(std::move(longer[i]));
    }
    SortPreludes(kept, request_);
    std::erase_if(kept, [this](const Prelude& line) { return !seen_.insert(line.start).second; });
    // Black's moves are many and cheap, and few of them have a unique White move before them.
    if (kept.size() > request_.width && kept.front().start.turn() == Color::kWhite) {
      kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(request_.width), kept.end());
      result_.narrowed = true;
    }
    return kept;
  }

  // Also looks closer at the Black move that follows a White one.
  absl::StatusOr<bool> FirstMoveHolds(const Prelude& prelude) {
    MINER_ASSIGN_OR_RETURN(const bool has_result, HasResult(prober_, result_.goal, prelude.start));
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
                           JudgeStudy(prober_, game, Judging(request_, result_.goal)));
    if (judgement.verdict != Verdict::kSound) return std::nullopt;
    MINER_ASSIGN_OR_RETURN(Candidate study,
                           ScoredCandidate(prober_, result_.goal, judgement.game.start(),
                                           MainLineOf(SolutionOf(judgement))));
    if (study.line.moves.size() < prelude.moves.size()) return std::nullopt;
    return Introduction{std::move(study), prelude.moves.size(), prelude.added_men,
                        prelude.quiet_moves};
  }

  absl::Status KeepSoundStudies(const std::vector<Prelude>& preludes) {
    std::vector<std::optional<Introduction>> studies(preludes.size());
    const auto judge = [&](std::uint64_t i) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(studies[i], OrIfOutOfReach(AsStudy(preludes[i])));
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(
        ForEachProbing(prober_, studies.size(), judge, progress_, "checking studies"));
    for (std::optional<Introduction>& study : studies) {
      if (study) result_.found.push_back(*std::move(study));
    }
    return absl::OkStatus();
  }

  Prober& prober_;
  Reach& reach_;
  const IntroductionsRequest& request_;
  Introductions& result_;
  Progress* progress_;
  Judge judge_;
  BestSolutionFinder finder_;
  absl::flat_hash_set<Position> seen_;
};

// The sound play from the position on. It may be empty only if Black is to move.
absl::StatusOr<std::vector<LineMove>> PlayFrom(Prober& prober, Goal goal, const Position& position,
                                               const IntroductionsRequest& request) {
  if (IsFinale(position)) return std::vector<LineMove>();
  if (request.line.empty() && position.turn() == Color::kBlack) {
    MINER_ASSIGN_OR_RETURN(const Solution solution,
                           FindSolution(prober, goal, position, {}, {}, request.tolerance));
    if (solution.moves.empty()) return std::vector<LineMove>();
  }
  MINER_ASSIGN_OR_RETURN(const StudyJudgement judgement,
                         JudgeStudy(prober, position, request.line, Judging(request, goal)));
  if (judgement.verdict == Verdict::kUndecided && prober.UsesBounds())
    return Refuse({Refusal::Cause::kOverBudget},
                  "bounds leave open whether the position is a sound study");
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

std::vector<Prelude> OnePlyLonger(std::span<const Prelude> preludes, Rules rules) {
  std::vector<Prelude> longer;
  for (const Prelude& prelude : preludes) {
    for (const RetroMove& retro : RetroMoves(prelude.start, rules)) {
      longer.push_back(Lengthened(prelude, retro));
    }
  }
  return longer;
}

void SortPreludes(std::vector<Prelude>& preludes, const IntroductionsRequest& request) {
  std::ranges::stable_sort(preludes, {}, [&request](const Prelude& line) {
    return std::pair(request.add.empty() ? line.added_men : -line.added_men,
                     request.forcing ? line.quiet_moves : -line.quiet_moves);
  });
}

absl::StatusOr<Piece> ParseAddedMan(std::string_view text) {
  MINER_ASSIGN_OR_RETURN(const Piece man, ParseMan(text));
  if (man.role == Role::kKing) return absl::InvalidArgumentError("a king cannot be added");
  return man;
}

bool IsAsAsked(const Prelude& prelude, const IntroductionsRequest& request) {
  if (request.forcing && prelude.start.turn() == Color::kWhite && !BeginsWithForce(prelude))
    return false;
  std::vector<Piece> left = request.add;
  Color victim = prelude.start.turn();
  for (const Move& move : prelude.moves) {
    victim = Opposite(victim);
    if (!move.captured || request.add.empty()) continue;
    const auto man = std::ranges::find(left, Piece{victim, *move.captured});
    if (man == left.end()) return false;
    left.erase(man);
  }
  return true;
}

absl::StatusOr<Introductions> FindIntroductions(Tablebase& tablebase,
                                                const IntroductionsRequest& request,
                                                Progress* progress) {
  std::string name =
      absl::StrCat(request.forcing ? "forcing " : "", "introductions ", request.moves, " ",
                   request.width, " ", SearchName(request.line, request.goal, request.tolerance));
  for (const Piece man : request.add)
    absl::StrAppend(&name, " ", static_cast<int>(man.color), static_cast<int>(man.role));
  MINER_ASSIGN_OR_RETURN(Reach reach,
                         Reach::Around(tablebase, request.position, name, request.budget,
                                       request.unlimited ? kNoLimit : kMostTilesUnasked));
  Introductions result{.position = WithCodexRights(request.position, RooksThatCastle(request.line)),
                       .rules = tablebase.rules()};
  Prober& prober = reach.prober();
  result.by_bounds = prober.UsesBounds();
  MINER_ASSIGN_OR_RETURN(result.goal, GoalAt(prober, result.position, request.goal));
  MINER_ASSIGN_OR_RETURN(result.line, PlayFrom(prober, result.goal, result.position, request));
  MINER_RETURN_IF_ERROR(IntroductionSearch(prober, reach, request, result, progress).Run());
  result.missing = reach.Missing();
  const auto lacks_men = [&request](const Introduction& found) {
    return request.WantsMoreMenThan(found.added_men);
  };
  std::erase_if(result.found, lacks_men);
  const auto is_long = [&request](const Introduction& found) {
    return found.Moves() >= std::min(2, request.moves);
  };
  if (std::ranges::none_of(result.found, is_long) && (request.forcing || !result.by_bounds))
    MINER_RETURN_IF_ERROR(AddForcingIntroductions(prober, request, result, progress));
  std::erase_if(result.found, lacks_men);
  Rank(result.found, request);
  return result;
}

}  // namespace miner
