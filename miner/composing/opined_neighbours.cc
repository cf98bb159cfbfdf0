// FindNeighbours of neighbours.h, past the tables.
#include "miner/composing/neighbours.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "chess/history/codex.h"
#include "chess/history/reachability.h"
#include "heuristics/opinions/doubts.h"
#include "heuristics/opinions/study_opinion.h"
#include "heuristics/study/soundness.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::uint64_t kQuickLooksPerEffort = 32;
constexpr std::size_t kCuresExamined = 12;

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

absl::Status FindCures(Tablebase& tablebase, EnginePool& engines, OpinedJudging& judging,
                       const Neighbourhood& near) {
  std::vector<OpinedStudy> cures;
  for (const ChangedSetting& setting : near.beyond_reach) {
    std::vector<Move> line = ReplayedLine(setting, near.line);
    if (line.empty() || JudgeReachability(setting.position, kStudyHistoryPlies, near.rules) !=
                            Reachability::kReachable)
      continue;
    cures.push_back({setting.position, std::move(line), setting.change});
  }
  std::vector<std::optional<int>> doubts(cures.size());
  const auto look = [&](std::size_t i, Inquiry& inquiry) -> absl::Status {
    inquiry.Forget();
    MINER_ASSIGN_OR_RETURN(doubts[i], CountDoubts(inquiry, near.goal, cures[i],
                                                  inquiry.effort() / kQuickLooksPerEffort));
    if (i == 0) judging.result().source = inquiry.source();
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(
      engines.Consult(cures.size(), tablebase, 0, "screening with the engine", look));
  judging.result().screened = cures.size();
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
  MINER_ASSIGN_OR_RETURN(const auto opinions, judging.OpinionsOn(best, near.goal));
  for (std::size_t i = 0; i < best.size(); ++i) {
    if (IsSound(opinions[i])) judging.result().sound.push_back(best[i]);
  }
  return absl::OkStatus();
}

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
                         .line = original.game.MovesOf(original.game.MainLine()),
                         .beyond_reach = SettingsNear(request.position)};
    for (ChangedSetting& setting : near->beyond_reach) {
      setting.position = WithCodexRights(setting.position, RooksThatCastle(near->line));
    }
  } else if (!near->by_bounds) {
    MINER_RETURN_IF_ERROR(judging.AllowFor(request.position));
  }
  MINER_RETURN_IF_ERROR(FindCures(tablebase, *engines, judging, *near));
  return PastTheTables<Neighbourhood>{*std::move(near), std::move(judging.result())};
}

}  // namespace miner
