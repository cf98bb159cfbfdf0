#include "miner/composing/forcing_play.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "chess/history/codex.h"
#include "chess/history/reachability.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "miner/composing/short_search.h"
#include "miner/mining/mining.h"
#include "miner/parallel.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr int kMostMenAdded = 3;
constexpr std::size_t kRepliesPerLine = 4;  // Of Black's that are kept, for each line of the width.
// The moves of one ply share so many positions for each tile of the budget, within these limits.
constexpr std::uint64_t kPositionsPerTile = 80;
constexpr std::uint64_t kMostTilesCounted = 100'000'000;
constexpr std::uint64_t kLeastBudgetOfMove = 15'000;
constexpr std::uint64_t kMostBudgetOfMove = 500'000;

// Whether the man that is taken is one more than a game begins with.
bool TakesPromotedMan(const Position& position, const Move& move) {
  if (move.captured.value_or(Role::kPawn) == Role::kPawn) return false;
  const Bitboard alike = position.board().Of(Piece{Opposite(position.turn()), *move.captured});
  if (move.captured != Role::kBishop)
    return alike.Count() > (move.captured == Role::kQueen ? 1 : 2);
  const Bitboard light = Bitboard::LightSquares();
  return (alike & (light.Has(move.to) ? light : ~light)).Several();
}

// Not all of their material: with other pawn files it may need any number of tables.
std::vector<Slice> SlicesAlong(const Introductions& result) {
  std::vector<Slice> slices;
  for (const Position& position : PositionsAlong(result.position, MovesOf(result.line)))
    slices.push_back(Slice::Of(position.board()));
  slices.erase(std::unique(slices.begin(), slices.end()), slices.end());
  return slices;
}

class ForcingSearch {
 public:
  ForcingSearch(Prober& tables, const IntroductionsRequest& request, Introductions& result,
                Progress* progress)
      : search_(tables,
                request.budget >= kDefaultExploringBudget
                    ? std::clamp(result.position.MenCount(), 4, kMostMenOfForcingTables)
                    : 3,
                SlicesAlong(result)),
        request_(request),
        result_(result),
        progress_(progress) {
    for (const Position& position : PositionsAlong(result.position, MovesOf(result.line)))
      seen_.insert(position);
  }

  absl::Status Run() {
    std::vector<Prelude> preludes = {{result_.position}};
    for (int moves = 0; moves < request_.moves && !preludes.empty();) {
      MINER_ASSIGN_OR_RETURN(preludes, OnePlyBack(preludes));
      if (preludes.empty() || preludes.front().start.turn() == Color::kBlack) continue;
      MINER_RETURN_IF_ERROR(KeepStudies(preludes));
      ++moves;
    }
    result_.goes_deeper = result_.goes_deeper || !preludes.empty();
    return absl::OkStatus();
  }

 private:
  // A key that takes a piece is no key, unless that piece was asked for.
  [[nodiscard]] bool HasFitKey(const Prelude& prelude) const {
    return prelude.moves.front().captured.value_or(Role::kPawn) == Role::kPawn ||
           !request_.add.empty();
  }

  // What needs no tables to see.
  [[nodiscard]] bool IsPromising(const Prelude& prelude) const {
    const Position& start = prelude.start;
    const Move& move = prelude.moves.front();
    const int most_added = std::max(kMostMenAdded, static_cast<int>(request_.add.size()));
    if (prelude.added_men > most_added || seen_.contains(start) || !IsAsAsked(prelude, request_) ||
        WithCodexRights(start) != start || (request_.add.empty() && TakesPromotedMan(start, move)))
      return false;
    if (start.turn() == Color::kWhite) {
      const bool is_last = std::cmp_greater_equal(prelude.moves.size(), 2 * request_.moves - 1);
      return !is_last || HasFitKey(prelude);
    }
    const double least = Appeal(start, move) + Worth(Role::kPawn);
    return move.IsCapture() || std::ranges::none_of(LegalMoves(start), [&](const Move& other) {
             return Appeal(start, other) > least;
           });
  }

  absl::StatusOr<bool> Holds(const Prelude& prelude, std::size_t budget) {
    const Position& start = prelude.start;
    const Move& move = prelude.moves.front();
    MINER_ASSIGN_OR_RETURN(const bool others_fail,
                           search_.OthersFail(start, move, WinnerAtStake(result_.goal), budget));
    return others_fail && (start.turn() == Color::kBlack ||
                           JudgeReachability(start, kStudyHistoryPlies, search_.rules()) ==
                               Reachability::kReachable);
  }

  absl::StatusOr<std::vector<Prelude>> OnePlyBack(const std::vector<Prelude>& preludes) {
    std::vector<Prelude> longer = OnePlyLonger(preludes, search_.rules());
    std::erase_if(longer, [this](const Prelude& line) { return !IsPromising(line); });
    const std::uint64_t shared = kPositionsPerTile * std::min(request_.budget, kMostTilesCounted);
    const std::uint64_t budget =
        std::clamp(shared / (longer.size() + 1), kLeastBudgetOfMove, kMostBudgetOfMove);
    std::vector<std::uint8_t> holds(longer.size());
    MINER_RETURN_IF_ERROR(ForEachInParallel(
        longer.size(),
        [&](std::uint64_t i) -> absl::Status {
          MINER_ASSIGN_OR_RETURN(holds[i], OrIfOutOfReach(Holds(longer[i], budget)));
          return absl::OkStatus();
        },
        progress_, "proving forcing play"));
    std::vector<Prelude> kept;
    for (std::size_t i = 0; i < longer.size(); ++i) {
      if (holds[i] != 0) kept.push_back(std::move(longer[i]));
    }
    SortPreludes(kept, request_);
    std::erase_if(kept, [this](const Prelude& line) { return !seen_.insert(line.start).second; });
    const bool are_blacks = !kept.empty() && kept.front().start.turn() == Color::kBlack;
    if (const std::size_t width = request_.width * (are_blacks ? kRepliesPerLine : 1);
        kept.size() > width) {
      kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(width), kept.end());
      result_.narrowed = true;
    }
    return kept;
  }

  absl::Status KeepStudies(const std::vector<Prelude>& preludes) {
    std::vector<std::optional<Candidate>> studies(preludes.size());
    MINER_RETURN_IF_ERROR(ForEachInParallel(preludes.size(), [&](std::uint64_t i) -> absl::Status {
      if (!HasFitKey(preludes[i])) return absl::OkStatus();
      std::vector<LineMove> line;
      for (const Move& move : preludes[i].moves)
        line.push_back({move, line.size() % 2 == 0 ? Standing::kOnlyMove : Standing::kDefence});
      line.insert(line.end(), result_.line.begin(), result_.line.end());
      Candidate study{preludes[i].start, {OutcomeOf(result_.goal)}, MainLineOf(std::move(line))};
      if (result_.goal == Goal::kWin && !search_.NeedsProof(study.position)) {
        MINER_ASSIGN_OR_RETURN(study.value, search_.Probe(study.position, Metric::kDtz));
      }
      const absl::Status status = DescribeAndScore(search_, result_.goal, study);
      if (status.ok()) studies[i] = std::move(study);
      return UnlessOutOfReach(status);
    }));
    for (std::size_t i = 0; i < preludes.size(); ++i) {
      const Prelude& prelude = preludes[i];
      const auto is_same = [&](const Introduction& known) {
        return known.study.position == prelude.start;
      };
      std::optional<Candidate>& study = studies[i];
      if (!study || std::ranges::any_of(result_.found, is_same)) continue;
      result_.found.push_back({*std::move(study), prelude.moves.size(), prelude.added_men,
                               prelude.quiet_moves, search_.NeedsProof(prelude.start)});
    }
    return absl::OkStatus();
  }

  ShortSearch search_;
  const IntroductionsRequest& request_;
  Introductions& result_;
  Progress* progress_;
  absl::flat_hash_set<Position> seen_;
};

}  // namespace

absl::Status AddForcingIntroductions(Prober& tables, const IntroductionsRequest& request,
                                     Introductions& result, Progress* progress) {
  if (!HasLesserOutcomes(tables.rules()))
    return ForcingSearch(tables, request, result, progress).Run();
  if (!request.forcing) return absl::OkStatus();
  return absl::InvalidArgumentError(std::string("forcing play is not proved under the rules ") +
                                    RulesName(tables.rules()));
}

}  // namespace miner
