#include "workbench/commands/composing.h"

#include <algorithm>

#include "chess/notation/study.h"
#include "heuristics/study/task.h"
#include "miner/mining/studies.h"
#include "platform/status.h"
#include "workbench/consultation.h"
#include "workbench/family/listing.h"
#include "workbench/step_store.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

// A NeighboursRequest or an IntroductionsRequest.
template <typename Search>
absl::StatusOr<Search> SearchFrom(const ComposingStart& start, Job& job) {
  MINER_ASSIGN_OR_RETURN(GameRecord record, ReadFirstStudy(start.source, job));
  MINER_RETURN_IF_ERROR(record.fault);
  const Task task = TaskOf(HeadingOf(record.game.value()), start.goal);
  if (task.side == Color::kBlack) {
    return absl::InvalidArgumentError(
        record.place +
        ": the task is Black's, and this search works for White; reverse the colours");
  }
  if (start.line) {
    record = AssembleGame("⟨line⟩", record.tags, *start.line, start.source.reading);
    PassOnWarnings(record, job);
    MINER_RETURN_IF_ERROR(record.fault);
  }
  const Game& game = record.game.value();
  Search search{game.start(), {}, task.goal};
  if (const std::vector<SolutionLine> lines = SolutionLines(game); !lines.empty()) {
    search.line = game.MovesOf(lines.front().nodes);
  }
  search.tolerance = start.tolerance;
  search.budget = job.budget().tiles.value_or(search.budget);
  search.unlimited = job.budget().unlimited;
  return search;
}

// `Search` is a Neighbourhood or Introductions.
template <typename Search, typename Find>
absl::StatusOr<std::vector<Game>> WrittenOut(Tablebase& tablebase, const Search& search,
                                             const std::vector<Find>& finds, std::size_t most,
                                             Job& job, bool is_past_tables = false) {
  std::vector<Candidate> candidates;
  for (std::size_t i = 0; i < finds.size() && i < most; ++i) candidates.push_back(finds[i].study);
  if (!search.by_bounds && !is_past_tables)
    return ComposeStudies(tablebase, search.goal, candidates, &job);
  Prover as_far_as_proved(tablebase);
  return ComposeStudies(as_far_as_proved, search.goal, candidates, &job);
}

EnginePool* PanelOf(Consultation& engines) { return engines.HasEngine() ? &engines : nullptr; }

OpinedStudies FirstOf(OpinedStudies studies, std::size_t most) {
  while (studies.sound.size() > most) studies.sound.pop_back();
  return studies;
}

// The best candidate of each of its first ideas.
absl::Status AddFindsOfRun(const MiningResult& run, WorkshopRequest& workshop) {
  constexpr std::size_t kIdeasTaken = 10;
  constexpr double kWeightOfFinale = 0.5;
  if (run.request.family.to_move != Color::kWhite)
    return absl::InvalidArgumentError(
        "that run's task is Black's, and this search works for White");
  for (const std::size_t index : ListedIdeas(run, {.top = kIdeasTaken})) {
    const Candidate& find = run.candidates[index];
    if (!find.line.moves.empty())
      workshop.finales.push_back(
          {find.position, find.Moves(), kWeightOfFinale * find.score.value_or(0)});
  }
  workshop.goal = run.request.goal;
  return workshop.finales.empty() ? absl::InvalidArgumentError("that run has no sound find")
                                  : absl::OkStatus();
}

}  // namespace

absl::StatusOr<Composed> Workbench::Run(const ComposeRequest& request, Job& job) const {
  const ComposingStart& start = request.start;
  CompositionRequest asked{{.finales = {},
                            .tolerance = start.tolerance,
                            .wishes = request.wishes,
                            .budget = job.budget().tiles.value_or(kDefaultExploringBudget),
                            .unlimited = job.budget().unlimited,
                            .uses_large_tables = job.budget().tiles > kDefaultExploringBudget},
                           std::chrono::minutes(request.minutes),
                           request.rounds,
                           request.top};
  if (!request.pattern.empty()) {
    MINER_ASSIGN_OR_RETURN(asked.workshop.wishes.pattern,
                           ParseLinePattern(request.pattern, Color::kWhite, "⟨pattern⟩"));
  }
  if (request.run) {
    MINER_ASSIGN_OR_RETURN(const SavedRun run, Run(ShowRunRequest{*request.run}, job));
    MINER_RETURN_IF_ERROR(AddFindsOfRun(run.result, asked.workshop));
  } else {
    MINER_ASSIGN_OR_RETURN(const auto given, SearchFrom<IntroductionsRequest>(start, job));
    asked.workshop.finales = {{given.position, given.line}};
    asked.workshop.goal = given.goal;
  }
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables, resources_.Tables(job, start.rules));
  Tablebase tablebase(tables);
  MINER_ASSIGN_OR_RETURN(StepStore memory, StepStore::Open(resources_.data_dir(), PatienceOf(job)));
  Consultation engines(start.engine, resources_, job, start.rules);
  if (start.engine.program && !engines.HasEngine() && !start.engine.is_required)
    job.Warn("no engine is to be had, so only what can be proved is composed");
  MINER_ASSIGN_OR_RETURN(
      Composition composition,
      engines.Blame(Compose(tablebase, PanelOf(engines), &memory, asked, request.so_far, &job)));
  return Composed{std::move(composition), engines.faults()};
}

absl::StatusOr<FoundNeighbours> Workbench::Run(const FindNeighboursRequest& request,
                                               Job& job) const {
  const ComposingStart& start = request.start;
  MINER_ASSIGN_OR_RETURN(const auto search, SearchFrom<NeighboursRequest>(start, job));
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables, resources_.Tables(job, start.rules));
  Tablebase tablebase(tables);
  Consultation engines(start.engine, resources_, job, start.rules);
  MINER_ASSIGN_OR_RETURN(auto lists,
                         engines.Blame(FindNeighbours(tablebase, PanelOf(engines), search, &job)));
  MINER_RETURN_IF_ERROR(Tell(request.found, lists));
  Neighbourhood& found = lists.exact;
  MINER_ASSIGN_OR_RETURN(std::vector<Game> same_idea,
                         WrittenOut(tablebase, found, found.same_idea, start.written_out, job));
  MINER_ASSIGN_OR_RETURN(std::vector<Game> twins,
                         WrittenOut(tablebase, found, found.twins, start.written_out, job));
  return FoundNeighbours{std::move(found), std::move(same_idea), std::move(twins),
                         FirstOf(std::move(lists.opined), start.written_out), engines.faults()};
}

absl::StatusOr<FoundIntroductions> Workbench::Run(const FindIntroductionsRequest& request,
                                                  Job& job) const {
  const ComposingStart& start = request.start;
  MINER_ASSIGN_OR_RETURN(auto search, SearchFrom<IntroductionsRequest>(start, job));
  search.moves = request.moves.value_or(search.moves);
  search.width = request.width.value_or(search.width);
  search.add = request.add;
  search.forcing = request.forcing;
  search.any_diagram = request.any_diagram;
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables, resources_.Tables(job, start.rules));
  Tablebase tablebase(tables);
  Consultation engines(start.engine, resources_, job, start.rules);
  MINER_ASSIGN_OR_RETURN(
      auto lists, engines.Blame(FindIntroductions(tablebase, PanelOf(engines), search, &job)));
  MINER_RETURN_IF_ERROR(Tell(request.found, lists));
  Introductions& result = lists.exact;
  MINER_ASSIGN_OR_RETURN(std::vector<Game> studies,
                         WrittenOut(tablebase, result, result.found, start.written_out, job,
                                    std::ranges::any_of(result.found, &Introduction::by_search)));
  return FoundIntroductions{std::move(result), std::move(studies),
                            FirstOf(std::move(lists.opined), start.written_out), engines.faults()};
}

}  // namespace miner
