#include "benchmarks/opinions/known_studies.h"

#include <algorithm>
#include <random>

#include "absl/container/flat_hash_set.h"
#include "chess/notation/study.h"
#include "heuristics/study/soundness.h"
#include "miner/composing/changes.h"
#include "platform/status.h"
#include "solver/planning/solving_budget.h"

namespace miner {
namespace {

constexpr int kMostKnownMen = 5;
constexpr std::size_t kAttemptsPerStudy = 100;

absl::StatusOr<KnownVerdict> Judged(Tablebase& tablebase, const Position& start,
                                    std::span<const Move> line, Stipulation task) {
  Game game(start);
  game.SetTag("Result", ResultOf(task));
  game.AddLine(Game::kRoot, line);
  SolvingBudget budget(tablebase, kDefaultSolvingBudget);
  const Goal goal = task == Stipulation::kWin ? Goal::kWin : Goal::kDraw;
  MINER_ASSIGN_OR_RETURN(
      const StudyJudgement judgement,
      JudgeStudy(tablebase, game, {.goal = goal, .remarks = false, .budget = &budget}));
  return KnownVerdict{game, judgement.verdict};
}

std::vector<Move> LineOf(const Game& game) { return game.MovesOf(FirstSolutionLine(game).nodes); }

}  // namespace

absl::StatusOr<std::vector<KnownVerdict>> MakeKnownVerdicts(StudyReader& reader,
                                                            Tablebase& tablebase, std::size_t count,
                                                            std::uint64_t seed) {
  std::vector<KnownVerdict> sound;
  absl::flat_hash_set<Position> seen;
  while (const std::optional<GameRecord> record = reader.Next()) {
    if (!record->game || record->game->start().MenCount() > kMostKnownMen) continue;
    const Game& game = *record->game;
    const Stipulation task = HeadingOf(game).stipulation;
    if ((task != Stipulation::kWin && task != Stipulation::kDraw) ||
        !seen.insert(game.start()).second)
      continue;
    MINER_ASSIGN_OR_RETURN(KnownVerdict known, Judged(tablebase, game.start(), LineOf(game), task));
    if (known.verdict == Verdict::kSound && sound.size() < count / 2)
      sound.push_back(std::move(known));
  }
  MINER_RETURN_IF_ERROR(reader.status());

  const std::size_t originals = sound.size();
  std::vector<KnownVerdict> unsound;
  std::mt19937_64 random(seed);
  for (std::size_t attempt = 0; sound.size() + unsound.size() < count; ++attempt) {
    if (originals == 0 || attempt == kAttemptsPerStudy * count) {
      return absl::InvalidArgumentError("the file has too few sound studies");
    }
    const Game original = sound[attempt % originals].game;
    std::vector<ChangedSetting> settings = SettingsNear(original.start());
    std::erase_if(settings, [](const ChangedSetting& setting) {
      return setting.change.kind != Change::Kind::kMoved;
    });
    const ChangedSetting& setting = settings[random() % settings.size()];
    if (!seen.insert(setting.position).second) continue;
    MINER_ASSIGN_OR_RETURN(KnownVerdict known, Judged(tablebase, setting.position,
                                                      ReplayedLine(setting, LineOf(original)),
                                                      HeadingOf(original).stipulation));
    if (known.verdict == Verdict::kIllegal || known.verdict == Verdict::kUndecided) continue;
    std::vector<KnownVerdict>& half = known.verdict == Verdict::kSound ? sound : unsound;
    if (half.size() < (count + 1) / 2) half.push_back(std::move(known));
  }
  sound.insert(sound.end(), unsound.begin(), unsound.end());
  return sound;
}

}  // namespace miner
