#include "workbench/commands/statistics.h"

#include "miner/mining/illustration.h"
#include "platform/status.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

absl::Status AddBestPlay(Oracle& oracle, const Position& position, Metric metric,
                         PageGames& games) {
  MINER_ASSIGN_OR_RETURN(Game game, BestPlayGame(oracle, position, metric));
  games.played.try_emplace(position, std::move(game));
  return absl::OkStatus();
}

absl::Status AddChangedExamples(Oracle& oracle, const Transition& transition, Metric metric,
                                PageGames& games) {
  for (const ChangeProfile* profile :
       {&transition.depth, &transition.shorter, &transition.longer}) {
    for (const ChangedPosition& changed : profile->extremes) {
      MINER_RETURN_IF_ERROR(AddBestPlay(oracle, changed.position, metric, games));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Illustrated<Statistics>> Workbench::Run(const StatsRequest& request,
                                                       Job& job) const {
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables, resources_.Tables(job, request.rules));
  Tablebase tablebase(tables);
  MINER_ASSIGN_OR_RETURN(Statistics statistics,
                         GatherStatistics(tablebase, request.statistics, &job));
  MINER_RETURN_IF_ERROR(Tell(request.counted, statistics));
  Illustrated<Statistics> result{std::move(statistics)};
  if (!request.for_page) return result;
  for (const Color color : kColors) {
    for (const auto& [outcome, positions] : result.figures.to_move[color].deepest) {
      for (const Position& position : positions) {
        MINER_RETURN_IF_ERROR(
            AddBestPlay(tablebase, position, request.statistics.metric, result.games));
      }
    }
  }
  return result;
}

absl::StatusOr<Illustrated<Comparison>> Workbench::Run(const CompareRequest& request,
                                                       Job& job) const {
  MINER_ASSIGN_OR_RETURN(TablebaseOptions tables, resources_.Tables(job, request.rules));
  Tablebase variant(tables);
  tables.rules = Rules::kCodex;
  Tablebase codex(tables);
  MINER_ASSIGN_OR_RETURN(Comparison comparison,
                         CompareRules(codex, variant, request.statistics, &job));
  MINER_RETURN_IF_ERROR(Tell(request.counted, comparison));
  Illustrated<Comparison> result{std::move(comparison)};
  if (!request.for_page) return result;
  for (const Color color : kColors) {
    for (const Transition& transition : result.figures.to_move[color]) {
      // An example is played under the variant, unless that makes it a draw.
      Oracle& oracle = transition.after == Outcome::kDraw ? codex : variant;
      MINER_RETURN_IF_ERROR(
          AddChangedExamples(oracle, transition, request.statistics.metric, result.games));
    }
  }
  return result;
}

absl::StatusOr<ReferenceCheck> Workbench::Run(const ReferenceRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(TextInput input, TextInput::Open(request.path, request.reading));
  const absl::StatusOr<Reference> reference = ReadReference(input);
  if (const std::optional<std::string> warning = input.TakeWarning()) job.Warn(*warning);
  MINER_RETURN_IF_ERROR(reference.status());
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables, resources_.Tables(job, reference->rules));
  Tablebase tablebase(tables);
  return CheckReference(tablebase, *reference, request.materials, [&](const EndingCheck& ending) {
    if (request.checked) request.checked(ending);
  });
}

absl::StatusOr<Overlap> Workbench::Run(const OverlapRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job));
  SearchQuery query;
  query.kind = EntryKind::kStudy;
  query.men = {request.family.material.MenCount(), request.family.material.MenCount()};
  query.in_play = true;
  std::vector<Game> studies;
  const auto keep = [&](FoundEntry found) {
    if (PassesThrough(found.entry.game, request.family))
      studies.push_back(std::move(found.entry.game));
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(ForEachEntry(corpus, query, job, keep));
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables, resources_.Tables(job, request.rules));
  Tablebase tablebase(tables);
  return MeasureOverlap(tablebase, request.family, studies, request.top, &job);
}

}  // namespace miner
