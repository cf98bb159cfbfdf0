#include "miner/checking/result_check.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "chess/history/reachability.h"
#include "chess/notation/study.h"
#include "chess/notation/zugzwang_file.h"
#include "heuristics/moves/goal.h"
#include "platform/status.h"
#include "solver/planning/solving_budget.h"

namespace miner {
namespace {

struct StatedResult {
  Position position;
  Outcome for_white;
};

std::vector<StatedResult> StatedResults(const Game& game) {
  if (const std::optional<Zugzwang> zugzwang = AsZugzwang(game)) {
    return {{game.position(Game::NodeAt(1)), Outcome::kWin},
            {game.start(), zugzwang->full_point ? Outcome::kLoss : Outcome::kDraw}};
  }
  switch (HeadingOf(game).stipulation) {
    case Stipulation::kWin:
      return {{game.start(), Outcome::kWin}};
    case Stipulation::kDraw:
      return {{game.start(), Outcome::kDraw}};
    case Stipulation::kBlackWins:
      return {{game.start(), Outcome::kLoss}};
    default:
      return {};
  }
}

const char* OutcomePhrase(Outcome for_white) {
  if (for_white == Outcome::kWin) return "a win for White";
  return for_white == Outcome::kLoss ? "a win for Black" : "a draw";
}

// A zugzwang needs a history with only one side to move.
Reachability BestReachability(const Game& game, Rules rules) {
  const Reachability start = JudgeReachability(game.start(), kStudyHistoryPlies, rules);
  if (start == Reachability::kReachable || !AsZugzwang(game)) return start;
  return JudgeReachability(game.position(Game::NodeAt(1)), kStudyHistoryPlies, rules);
}

}  // namespace

const char* VerdictName(ResultCheck::Verdict verdict) {
  constexpr std::array kNames = {"confirmed", "illegal", "wrong-result", "out-of-reach",
                                 "no-claim"};
  return kNames[static_cast<std::size_t>(verdict)];
}

absl::StatusOr<bool> ResultChecker::IsInReach(const Slice& slice) {
  if (const auto known = in_reach_.find(slice); known != in_reach_.end()) return known->second;
  MINER_ASSIGN_OR_RETURN(const bool in_reach,
                         SolvingBudget(tablebase_, budget_).Admit({&slice, 1}));
  return in_reach_[slice] = in_reach;
}

absl::StatusOr<ResultCheck> ResultChecker::Check(const Game& game) {
  using Verdict = ResultCheck::Verdict;
  if (const Reachability history = BestReachability(game, tablebase_.rules());
      history != Reachability::kReachable) {
    return ResultCheck{Verdict::kIllegal,
                       absl::StrCat("no game leads here: ", ReachabilityName(history))};
  }
  const std::vector<StatedResult> results = StatedResults(game);
  if (results.empty()) return ResultCheck{Verdict::kNoClaim};
  MINER_ASSIGN_OR_RETURN(const bool in_reach, IsInReach(Slice::Of(game.start().board())));
  if (!in_reach) return ResultCheck{Verdict::kOutOfReach};
  for (const StatedResult& stated : results) {
    const absl::StatusOr<Value> value = tablebase_.Probe(stated.position, Metric::kResult);
    if (IsOutOfReach(value.status())) return ResultCheck{Verdict::kOutOfReach};
    MINER_RETURN_IF_ERROR(value.status());
    Outcome truth = ForWhite(stated.position, value->outcome);
    if (truth != Outcome::kWin && truth != Outcome::kLoss) truth = Outcome::kDraw;
    if (truth == stated.for_white) continue;
    return ResultCheck{
        Verdict::kWrongResult,
        absl::StrCat("with ", ColorName(stated.position.turn()), " to move it is ",
                     OutcomePhrase(truth), ", not ", OutcomePhrase(stated.for_white))};
  }
  return ResultCheck{Verdict::kConfirmed};
}

}  // namespace miner
