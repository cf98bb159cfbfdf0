#include "miner/mining/examination.h"

#include <algorithm>
#include <tuple>
#include <variant>

#include "absl/container/flat_hash_set.h"
#include "chess/history/codex.h"
#include "chess/history/reachability.h"
#include "chess/play/legal_moves.h"
#include "heuristics/ideas/manoeuvres.h"
#include "heuristics/lines/giving_up.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/lines/viewpoint.h"
#include "heuristics/moves/judge.h"
#include "heuristics/scoring/solution_score.h"
#include "miner/family/orientation.h"
#include "miner/ideas/idea.h"
#include "platform/status.h"
#include "solver/values/refusal.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

// A position of the pool that is no candidate at all.
enum class Dropped : std::uint8_t {
  kUnreachable,
  kUpsetByRights,
  kUnproved,
  kWithoutIdea,
  kUnwanted
};
using Examined = std::variant<Dropped, Candidate>;

// For each move of a line that tiles have found. One that needs more nearly always has a dual.
constexpr WorkBudget kBudgetOfIdea{.positions = 2'000};

using Lines = std::span<const std::vector<Move>>;

// Looks at one position of the pool. Thread-safe.
class Examiner {
 public:
  Examiner(Oracle& oracle, const MiningRequest& request, bool is_budgeted)
      : oracle_(oracle),
        request_(request),
        is_budgeted_(is_budgeted),
        judge_(oracle, request.goal, ToleranceOf(request), {}),
        main_lines_(oracle, Goal::kWin, ToleranceOf(request), Defence::kLongest),
        solutions_(oracle, request.goal, ToleranceOf(request)) {}

  absl::StatusOr<Examined> Examine(const Position& position, Lines lines) {
    const std::optional<Position> shown = ShownImage(position, /*may_turn=*/lines.empty());
    if (!shown) return Dropped::kUnreachable;
    absl::StatusOr<Examined> examined = ExamineShown(*shown, lines);
    if (is_budgeted_) {
      const Candidate* const candidate =
          examined.ok() ? std::get_if<Candidate>(&*examined) : nullptr;
      const bool is_open = candidate != nullptr && candidate->line.key == Standing::kUndecided;
      return is_open || IsOutOfReach(examined.status()) ? Examined(Dropped::kUnproved) : examined;
    }
    if (!HasRights(*shown) || !IsOutOfReach(examined.status())) return examined;
    // Play with a right to castle is searched, and the search has a limit.
    MINER_ASSIGN_OR_RETURN(const Value value, oracle_.Probe(position, Metric::kDtz));
    return Candidate{position, value, {.key = Standing::kUndecided, .moves = {}}};
  }

 private:
  absl::StatusOr<Examined> ExamineShown(const Position& shown, Lines lines) {
    const Viewpoint viewpoint = Viewpoint::OfMover(shown);
    const Position start = viewpoint(shown);
    if (HasRights(start)) {
      MINER_ASSIGN_OR_RETURN(const Value value, oracle_.Probe(start, Metric::kResult));
      if (value.outcome != OutcomeOf(request_.goal)) return Dropped::kUpsetByRights;
    }
    MINER_ASSIGN_OR_RETURN(MainLine line, Confirmed(start, viewpoint, lines));
    const bool shows_idea = !line.moves.empty();
    if (!shows_idea && NeedsItsLine() && !request_.keep_cooked) return Dropped::kWithoutIdea;
    MINER_ASSIGN_OR_RETURN(Candidate candidate,
                           shows_idea ? WithLine(start, std::move(line)) : WithItsPlay(start));
    if (request_.ranking != Ranking::kSolution) candidate.score.reset();
    if (!shows_idea && !candidate.line.moves.empty() && !MeetsIdeaAnyway(candidate))
      return Dropped::kWithoutIdea;
    if (request_.best_defence) {
      MINER_ASSIGN_OR_RETURN(const bool is_best, HasBestDefence(start, candidate.Moves()));
      if (!is_best) return Dropped::kUnwanted;
    }
    if (candidate.line.key == Standing::kCook && request_.keep_cooked && !IsStalemate(start)) {
      MINER_ASSIGN_OR_RETURN(candidate.cooks, judge_.Cooks(start));
    }
    candidate.position = shown;
    candidate.cooks = viewpoint.Back()(candidate.cooks);
    const Viewpoint back = viewpoint.Back();
    back.Turn(candidate.line);
    for (Highlight& highlight : candidate.highlights) highlight.aside = back(highlight.aside);
    if (std::optional<Ending>& ending = candidate.ending) {
      if (ending->escape) ending->escape = back(*ending->escape);
      if (ending->concession) ending->concession->better = back(ending->concession->better);
    }
    return candidate;
  }

  // The lines that the tiles have found; none unless the judge upholds them all.
  absl::StatusOr<MainLine> Confirmed(const Position& start, const Viewpoint& viewpoint,
                                     Lines lines) {
    MainLine all;
    const bool ends_there = !request_.idea.ends.empty() || lines.size() > 1;
    for (const std::vector<Move>& given : lines) {
      const std::vector<Move> moves = viewpoint(given);
      MINER_ASSIGN_OR_RETURN(MainLine line,
                             ends_there ? solutions_.Confirm(start, moves, kBudgetOfIdea)
                                        : solutions_.Prolonging(start, moves, kBudgetOfIdea));
      if (line.moves.empty()) return line;
      if (all.moves.empty()) {
        all = std::move(line);
      } else {
        all.others.push_back(std::move(line.moves));
      }
    }
    return all;
  }

  // A draw has no longest defence, so there it is enough that Black never gives up.
  absl::StatusOr<bool> HasBestDefence(const Position& start, std::span<const Move> line) {
    if (request_.goal == Goal::kWin) return DefendsBest(oracle_, start, line);
    for (std::size_t ply = 1; ply < line.size(); ply += 2) {
      MINER_ASSIGN_OR_RETURN(
          const bool gives_up,
          GivesUp(oracle_, Goal::kDraw, start.AfterLine(line.first(ply)), line[ply]));
      if (gives_up) return false;
    }
    return true;
  }

  [[nodiscard]] bool NeedsItsLine() const {
    return !request_.idea.ends.empty() || !request_.idea.line.empty() || request_.idea.echo;
  }

  // For a line that the solver has chosen.
  [[nodiscard]] bool MeetsIdeaAnyway(const Candidate& candidate) const {
    const IdeaRequest& idea = request_.idea;
    if (NeedsItsLine()) return false;
    if (idea.needs.empty()) return true;
    const std::vector<Role> roles = ParseNeeds(idea.needs).value();
    const auto shown =
        std::ranges::find(candidate.highlights, Theme::kUnderPromotion, &Highlight::theme);
    if (shown == candidate.highlights.end()) return false;
    if (!shown->aside.empty()) return std::ranges::count(roles, shown->aside.front().promotion) > 0;
    const LineMove& step = candidate.line.moves[shown->ply];
    return step.standing != Standing::kDefence &&
           std::ranges::count(roles, step.move.promotion) > 0;
  }

  static bool HasRights(const Position& position) {
    return position.castling_rooks().Any() || position.en_passant();
  }

  // The position as the Codex reads it, in an orientation that the family has and a game can reach.
  // One that gives nobody a right comes first, since that is the position which was counted.
  [[nodiscard]] std::optional<Position> ShownImage(const Position& position, bool may_turn) const {
    std::optional<Position> shown;
    for (const Position& image :
         may_turn ? ImagesIn(request_.family, position) : std::vector{position}) {
      if (!request_.keep_unreachable &&
          JudgeReachability(image, kStudyHistoryPlies, oracle_.rules()) !=
              Reachability::kReachable) {
        continue;
      }
      const Position diagram = WithCodexRights(image);
      if (!HasRights(diagram)) return diagram;
      if (!shown) shown = diagram;
    }
    return shown;
  }

  // On a budget, a depth is not worth a proof of its own.
  absl::StatusOr<Candidate> WithLine(const Position& start, MainLine line) {
    if (!is_budgeted_) return ScoredCandidate(oracle_, request_.goal, start, std::move(line));
    MINER_ASSIGN_OR_RETURN(const Knowledge known, oracle_.Look(start, Metric::kDtz));
    Candidate candidate{start, known.Exact(Metric::kDtz).value_or(Value{known.at_least}),
                        std::move(line)};
    MINER_RETURN_IF_ERROR(DescribeAndScore(oracle_, request_.goal, candidate));
    return candidate;
  }

  // White must be to move.
  absl::StatusOr<Candidate> WithItsPlay(const Position& position) {
    if (request_.ranking == Ranking::kSolution) {
      if (!request_.idea.IsAsked()) return SolvedCandidate(solutions_, position);
      MINER_ASSIGN_OR_RETURN(MainLine line, solutions_.Find(position));
      return WithLine(position, std::move(line));
    }
    Candidate candidate{.position = position};
    MINER_ASSIGN_OR_RETURN(candidate.value, oracle_.Probe(position, Metric::kDtz));
    MINER_ASSIGN_OR_RETURN(candidate.line, main_lines_.Find(position));
    MINER_RETURN_IF_ERROR(Describe(oracle_, Goal::kWin, candidate));
    return candidate;
  }

  Oracle& oracle_;
  const MiningRequest& request_;
  bool is_budgeted_;
  Judge judge_;
  SolutionFinder main_lines_;
  SolutionFinder solutions_;
};

bool IsWanted(const Candidate& candidate, const MiningRequest& request) {
  const std::vector<Move> moves = candidate.Moves();
  if (request.max_moves && std::cmp_greater((moves.size() + 1) / 2, *request.max_moves))
    return false;
  if (request.idea.IsAsked() && request.min_dtz && candidate.value.depth < Plies(*request.min_dtz))
    return false;
  return (!request.ends_clearly || candidate.ending.value_or(Ending()).IsClear()) &&
         (!request.no_queen_ending || !HasQueenEnding(candidate.position, moves));
}

bool PassesFunnel(const Examined& examined, const MiningRequest& request, Funnel& funnel) {
  ++funnel.pool;
  const Candidate* const candidate = std::get_if<Candidate>(&examined);
  if (candidate == nullptr) {
    const std::array counts = {&funnel.unreachable, &funnel.upset_by_rights, &funnel.unproved,
                               &funnel.without_idea, &funnel.unwanted};
    ++*counts[static_cast<std::size_t>(std::get<Dropped>(examined))];
    return false;
  }
  if (candidate->line.key == Standing::kUndecided) ++funnel.undecided;
  if (candidate->line.key == Standing::kCook) {
    ++funnel.cooked;
    if (!request.keep_cooked) return false;
  }
  const auto shows = [candidate](Theme theme) { return candidate->Shows(theme); };
  if (!std::all_of(request.themes.begin(), request.themes.end(), shows)) {
    ++funnel.without_theme;
    return false;
  }
  if (!IsWanted(*candidate, request)) ++funnel.unwanted;
  return IsWanted(*candidate, request);
}

// The lines of a sample soon run together, so the positions that they pass are those at the heart
// of an idea. These are the ones that are in the family, not in the pool, and have some play left.
std::vector<Position> LaterStarts(const MiningResult& result, const Pool& pool) {
  constexpr std::size_t kLeastPliesLeft = 3;
  absl::flat_hash_set<Board> known;
  const auto is_new = [&known](const Position& position) {
    return known.insert(UprightBoard(position)).second;
  };
  for (const Position& position : pool.positions) is_new(position);
  std::vector<Position> starts;
  const auto add = [&](const Position& start, std::span<const LineMove> line) {
    const std::vector<Position> positions = PositionsAlong(start, MovesOf(line));
    for (std::size_t ply = 2; ply + kLeastPliesLeft <= line.size(); ply += 2) {
      const Position diagram = Position::FromBoard(positions[ply].board(), start.turn()).value();
      if (line[ply].IsUnique() && !line[ply].move.IsCapture() &&
          Contains(result.request.family, diagram) && is_new(diagram))
        starts.push_back(diagram);
    }
  };
  for (const Candidate& candidate : result.candidates) {
    add(candidate.position, candidate.line.moves);
    for (const std::vector<LineMove>& other : candidate.line.others) add(candidate.position, other);
  }
  return starts;
}

// The first candidates, and the best of the first ideas.
std::vector<Candidate*> LeadersOf(std::vector<Candidate>& candidates) {
  constexpr std::size_t kLeaders = 100;
  std::vector<Candidate*> leaders;
  std::size_t ideas = 0;
  for (Candidate& candidate : candidates) {
    const bool leads = candidate.group > ideas && ++ideas <= kLeaders;
    if ((leads || leaders.size() < kLeaders) && candidate.ending) leaders.push_back(&candidate);
  }
  return leaders;
}

void RankCandidates(std::vector<Candidate>& candidates, Ranking ranking) {
  const auto merit = [ranking](const Candidate& candidate) {
    const int dtz = candidate.value.depth.count();
    return std::tuple(candidate.score, ranking == Ranking::kDtz ? dtz : 0,
                      candidate.line.only_moves, candidate.line.unique_moves, dtz);
  };
  std::sort(candidates.begin(), candidates.end(), [&](const Candidate& a, const Candidate& b) {
    if (merit(a) != merit(b)) return merit(a) > merit(b);
    return ComesBefore(a.position.board(), b.position.board());
  });
}

}  // namespace

absl::StatusOr<MiningResult> ExaminePool(Oracle& oracle, const Survey& survey, const Pool& pool,
                                         const MiningRequest& request, bool is_budgeted,
                                         Progress* progress) {
  Examiner examiner(oracle, request, is_budgeted);
  MiningResult result{request, oracle.rules(), survey.counts(), pool.cut};
  const auto add = [&](std::span<const Position> positions) -> absl::Status {
    std::vector<Examined> examined(positions.size());
    const auto examine = [&](std::uint64_t i) -> absl::Status {
      const auto lines = pool.lines.find(positions[i]);
      MINER_ASSIGN_OR_RETURN(
          examined[i],
          examiner.Examine(positions[i],
                           lines == pool.lines.end() ? Lines() : Lines(lines->second)));
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(oracle.ForEach(examined.size(), examine, progress, "examining the pool"));
    for (Examined& candidate : examined) {
      if (PassesFunnel(candidate, request, result.funnel))
        result.candidates.push_back(std::get<Candidate>(std::move(candidate)));
    }
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(add(pool.positions));
  if (pool.cut.min_run && pool.cut.sampled && !is_budgeted)
    MINER_RETURN_IF_ERROR(add(LaterStarts(result, pool)));
  RankCandidates(result.candidates, request.ranking);
  GroupCandidates(result.candidates, request.grouping);
  result.matches = pool.matches;
  MINER_RETURN_IF_ERROR(AddCommentaries(oracle, request.goal, LeadersOf(result.candidates)));
  return result;
}

}  // namespace miner
