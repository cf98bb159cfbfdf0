#include "workbench/commands/corpus.h"

#include <algorithm>

#include "chess/zugzwangs/packed_zugzwangs.h"
#include "miner/checking/result_check.h"
#include "miner/mining/zugzwangs.h"
#include "platform/status.h"
#include "solver/planning/solving_budget.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

absl::Status ReadHits(Corpus& corpus, std::span<const SearchHit> hits, Job& job,
                      absl::FunctionRef<absl::Status(FoundEntry)> visit) {
  for (const SearchHit& hit : hits) {
    MINER_RETURN_IF_ERROR(CheckNotStopped(&job));
    MINER_ASSIGN_OR_RETURN(Entry entry, corpus.Get(hit.id));
    MINER_RETURN_IF_ERROR(visit({std::move(entry), hit.node}));
  }
  return absl::OkStatus();
}

// Gives the zugzwangs that are shown the depths to mate that they lack, if it is to.
class DepthAdder {
 public:
  DepthAdder(const Resources& resources, Job& job, bool is_wanted)
      : resources_(resources), job_(job), is_wanted_(is_wanted) {}

  absl::Status AddTo(Entry& entry) {
    std::optional<Zugzwang> zugzwang = is_wanted_ ? AsZugzwang(entry.game) : std::nullopt;
    if (!zugzwang || zugzwang->depth[Color::kBlack]) return absl::OkStatus();
    // An imported one may be no zugzwang at all.
    if (!BuiltInZugzwangs().Find(zugzwang->position.board(), Color::kBlack))
      return absl::OkStatus();
    if (!tablebase_) {
      MINER_ASSIGN_OR_RETURN(TablebaseOptions tables, resources_.Tables(job_, Rules::kCodex));
      tablebase_.emplace(std::move(tables));
    }
    MINER_RETURN_IF_ERROR(AddDepths(*tablebase_, {&*zugzwang, 1}, Metric::kDtm));
    entry.game.SetTag("Event", zugzwang->Description());
    return absl::OkStatus();
  }

 private:
  const Resources& resources_;
  Job& job_;
  bool is_wanted_;
  std::optional<Tablebase> tablebase_;
};

EntryVerdict EntryVerdictOf(ResultCheck::Verdict verdict) {
  switch (verdict) {
    case ResultCheck::Verdict::kConfirmed:
      return EntryVerdict::kConfirmed;
    case ResultCheck::Verdict::kIllegal:
      return EntryVerdict::kIllegal;
    case ResultCheck::Verdict::kWrongResult:
      return EntryVerdict::kWrongResult;
    case ResultCheck::Verdict::kOutOfReach:
      return EntryVerdict::kOutOfReach;
    case ResultCheck::Verdict::kNoClaim:
      break;
  }
  return EntryVerdict::kNoClaim;
}

}  // namespace

absl::Status ForEachEntry(Corpus& corpus, const SearchQuery& query, Job& job,
                          absl::FunctionRef<absl::Status(FoundEntry)> visit) {
  MINER_ASSIGN_OR_RETURN(const std::vector<SearchHit> hits, Search(corpus, query));
  return ReadHits(corpus, hits, job, visit);
}

absl::StatusOr<ImportReport> Workbench::Run(const ImportRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job, Resources::Access::kCreate));
  const auto advance = [&job](double fraction) { job.Advance("importing", fraction); };
  return ImportFiles(corpus, request.paths, advance, request.reading);
}

absl::StatusOr<ImportReport> Workbench::Run(const ImportSourceRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job, Resources::Access::kCreate));
  MINER_ASSIGN_OR_RETURN(StudyReader reader, OpenStudies(request.source));
  job.Advance("importing", 0);
  return ImportStudies(corpus, reader, request.source.text);
}

absl::StatusOr<SearchCount> Workbench::Run(const SearchRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job));
  MINER_ASSIGN_OR_RETURN(const std::vector<SearchHit> hits, Search(corpus, request.query));
  const SearchCount count{hits.size(), std::min(hits.size(), request.top)};
  MINER_RETURN_IF_ERROR(Tell(request.counted, count.total));
  DepthAdder depths(resources_, job, request.adds_depths);
  const auto tell = [&](FoundEntry found) -> absl::Status {
    MINER_RETURN_IF_ERROR(depths.AddTo(found.entry));
    return Tell(request.found, found);
  };
  MINER_RETURN_IF_ERROR(ReadHits(corpus, std::span(hits).first(count.shown), job, tell));
  return count;
}

absl::StatusOr<std::vector<Entry>> Workbench::Run(const ShowEntriesRequest& request,
                                                  Job& job) const {
  MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job));
  DepthAdder depths(resources_, job, request.adds_depths);
  std::vector<Entry> entries;
  for (const EntryId id : request.ids) {
    MINER_ASSIGN_OR_RETURN(Entry entry, corpus.Get(id));
    MINER_RETURN_IF_ERROR(depths.AddTo(entry));
    entries.push_back(std::move(entry));
  }
  return entries;
}

absl::StatusOr<std::size_t> Workbench::Run(const RemoveEntriesRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job, Resources::Access::kCreate));
  std::vector<EntryId> ids;
  if (const SearchQuery* const query = std::get_if<SearchQuery>(&request.entries)) {
    MINER_ASSIGN_OR_RETURN(const std::vector<SearchHit> hits, Search(corpus, *query));
    for (const SearchHit& hit : hits) ids.push_back(hit.id);
  } else {
    ids = std::get<std::vector<EntryId>>(request.entries);
  }
  if (!ids.empty()) MINER_RETURN_IF_ERROR(corpus.Remove(ids));
  return ids.size();
}

absl::StatusOr<CorpusSummary> Workbench::Run(const CorpusStatsRequest& /*request*/,
                                             Job& job) const {
  MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job));
  return Summarize(corpus);
}

absl::StatusOr<CorpusVerification> Workbench::Run(const VerifyCorpusRequest& request,
                                                  Job& job) const {
  absl::StatusOr<Corpus> writable = resources_.OpenCorpus(job, Resources::Access::kCreate);
  CorpusVerification verification{.not_kept = writable.status()};
  MINER_ASSIGN_OR_RETURN(Corpus corpus, absl::IsPermissionDenied(verification.not_kept)
                                            ? resources_.OpenCorpus(job)
                                            : std::move(writable));
  MINER_ASSIGN_OR_RETURN(verification.index_was_rebuilt, corpus.VerifyIndex());
  MINER_ASSIGN_OR_RETURN(const std::vector<SearchHit> hits, Search(corpus, request.query));
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables, resources_.Tables(job, Rules::kCodex));
  Tablebase tablebase(tables);
  ResultChecker checker(tablebase, job.budget().tiles.value_or(kDefaultSolvingBudget));
  std::vector<std::pair<EntryId, EntryVerdict>> verdicts;
  const auto verify = [&](FoundEntry found) -> absl::Status {
    Entry& entry = found.entry;
    tablebase.ReleaseFiles();
    MINER_ASSIGN_OR_RETURN(const ResultCheck check, checker.Check(entry.game));
    const EntryVerdict verdict = EntryVerdictOf(check.verdict);
    ++verification.counts[verdict];
    // A smaller budget does not undo what a larger one found.
    if (verdict != EntryVerdict::kOutOfReach || !entry.verdict) entry.verdict = verdict;
    verdicts.emplace_back(entry.id, *entry.verdict);
    if (check.IsFault()) verification.faults.push_back({std::move(entry), check.reason});
    return job.Step("verifying", verdicts.size(), hits.size());
  };
  MINER_RETURN_IF_ERROR(ReadHits(corpus, hits, job, verify));
  if (verification.not_kept.ok()) verification.not_kept = corpus.SetVerdicts(verdicts);
  if (absl::IsCancelled(verification.not_kept)) return verification.not_kept;
  return verification;
}

}  // namespace miner
