#include "miner/composing/forcing_play.h"

#include <algorithm>

#include "chess/history/codex.h"
#include "chess/history/reachability.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "miner/composing/prelude_search.h"
#include "miner/mining/mining.h"
#include "platform/status.h"
#include "solver/proofs/proof_search.h"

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

// Of the line, not all its material: with other pawn files it may need any number of tables.
SearchLeaves LeavesFor(const IntroductionsRequest& request, const Introductions& result) {
  SearchLeaves leaves{request.budget >= kDefaultExploringBudget
                          ? std::clamp(result.position.MenCount(), 4, kMostMenOfSearchTables)
                          : 3};
  for (const Position& position : PositionsAlong(result.position, MovesOf(result.line)))
    leaves.slices.insert(Slice::Of(position.board()));
  return leaves;
}

class ForcingTest final : public PreludeTest {
 public:
  ForcingTest(Oracle& tables, const IntroductionsRequest& request, Introductions& result,
              Progress* progress)
      : search_(tables, LeavesFor(request, result)),
        request_(request),
        result_(result),
        progress_(progress) {}

  [[nodiscard]] std::size_t Width(Color mover) const override {
    return request_.width * (mover == Color::kBlack ? kRepliesPerLine : 1);
  }

  [[nodiscard]] bool IsPromising(const Prelude& prelude) const override {
    const Position& start = prelude.start;
    const Move& move = prelude.moves.front();
    const int most_added = std::max(kMostMenAdded, static_cast<int>(request_.add.size()));
    if (prelude.added_men > most_added || WithCodexRights(start) != start ||
        (request_.add.empty() && TakesPromotedMan(start, move)))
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

  absl::StatusOr<std::vector<std::uint8_t>> FirstMovesHold(
      std::span<const Prelude> preludes) override {
    const std::uint64_t shared = kPositionsPerTile * std::min(request_.budget, kMostTilesCounted);
    const std::uint64_t budget =
        std::clamp(shared / (preludes.size() + 1), kLeastBudgetOfMove, kMostBudgetOfMove);
    std::vector<std::uint8_t> holds(preludes.size());
    const auto test = [&](std::uint64_t i) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(holds[i], OrIfOutOfReach(Holds(preludes[i], budget)));
      return absl::OkStatus();
    };
    MINER_RETURN_IF_ERROR(
        search_.ForEach(preludes.size(), test, progress_, "proving forcing play"));
    return holds;
  }

  absl::Status KeepStudies(std::span<const Prelude> preludes) override {
    std::vector<std::optional<Candidate>> studies(preludes.size());
    const auto describe = [&](std::uint64_t i) -> absl::Status {
      if (!HasFitKey(preludes[i])) return absl::OkStatus();
      std::vector<LineMove> line;
      for (const Move& move : preludes[i].moves)
        line.push_back({move, line.size() % 2 == 0 ? Standing::kOnlyMove : Standing::kDefence});
      line.insert(line.end(), result_.line.begin(), result_.line.end());
      Candidate study{preludes[i].start, {OutcomeOf(result_.goal)}, MainLineOf(std::move(line))};
      if (result_.goal == Goal::kWin && search_.SourceOf(study.position) != Source::kProofs) {
        MINER_ASSIGN_OR_RETURN(study.value, search_.Probe(study.position, Metric::kDtz));
      }
      const absl::Status status = DescribeAndScore(search_, result_.goal, study);
      if (status.ok()) studies[i] = std::move(study);
      return UnlessOutOfReach(status);
    };
    MINER_RETURN_IF_ERROR(search_.ForEach(preludes.size(), describe, nullptr, {}));
    for (std::size_t i = 0; i < preludes.size(); ++i) {
      const Prelude& prelude = preludes[i];
      const auto is_same = [&](const Introduction& known) {
        return known.study.position == prelude.start;
      };
      std::optional<Candidate>& study = studies[i];
      if (!study || std::ranges::any_of(result_.found, is_same)) continue;
      result_.found.push_back({*std::move(study), prelude.moves.size(), prelude.added_men,
                               prelude.quiet_moves,
                               search_.SourceOf(prelude.start) == Source::kProofs});
    }
    return absl::OkStatus();
  }

 private:
  // A key that takes a piece is no key, unless that piece was asked for.
  [[nodiscard]] bool HasFitKey(const Prelude& prelude) const {
    return prelude.moves.front().captured.value_or(Role::kPawn) == Role::kPawn ||
           !request_.add.empty();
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

  ProofSearch search_;
  const IntroductionsRequest& request_;
  Introductions& result_;
  Progress* progress_;
};

}  // namespace

absl::Status AddForcingIntroductions(Oracle& tables, const IntroductionsRequest& request,
                                     Introductions& result, Progress* progress) {
  if (!HasLesserOutcomes(tables.rules())) {
    ForcingTest test(tables, request, result, progress);
    return AddIntroductions(request, test, result);
  }
  if (!request.forcing) return absl::OkStatus();
  return absl::InvalidArgumentError(std::string("forcing play is not proved under the rules ") +
                                    RulesName(tables.rules()));
}

}  // namespace miner
