// The verdicts of a tourney: which of the stored ones still hold, and the check of the others.
#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "chess/notation/fen.h"
#include "chess/notation/pgn_writer.h"
#include "chess/version.h"
#include "platform/status.h"
#include "workbench/library/library_keeper.h"
#include "workbench/library/library_rows.h"
#include "workbench/library/verdict_store.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

constexpr const char* kSubjectOfLikenesses = "likenesses";

std::string ReadingDigest(const EntryVersion& version) {
  const GameRecord& record = version.record;
  const StudyHeading heading = version.Heading();
  return Digest({record.game ? ToPgn(*record.game) : ToFen(record.setup.value_or(Setup())),
                 heading.Title(), heading.source, record.unplayed, record.place,
                 std::string(record.fault.message()), absl::StrJoin(record.slips, "\n"),
                 LanguageName(version.reading.language)});
}

// Each study gets its entry's number, which is its place among the records.
absl::StatusOr<Entries> StudiesOfEntries(std::span<const TourneyEntry* const> entries,
                                         bool anonymize, Job& job) {
  Entries all;
  for (const Language language : kLanguages) {
    std::vector<GameRecord> records;
    for (const TourneyEntry* const entry : entries) {
      if (entry->latest().reading.language != language) continue;
      records.resize(static_cast<std::size_t>(entry->number));
      records.back() = entry->latest().record;
    }
    if (records.empty()) continue;
    StudyReader reader(std::move(records), {.language = language});
    MINER_ASSIGN_OR_RETURN(Entries read, ReadEntries(reader, anonymize, job));
    std::ranges::move(read.studies, std::back_inserter(all.studies));
  }
  std::ranges::stable_sort(all.studies, {}, &CheckedStudy::number);
  return all;
}

// One tourney with its stored verdicts.
class VerdictBook {
 public:
  VerdictBook(const Resources& resources, const OpenTourneyRequest& request, Job& job)
      : resources_(resources), request_(request), job_(job), store_(resources.data_dir(), job) {}

  absl::StatusOr<JudgedTourney> Open() {
    MINER_ASSIGN_OR_RETURN(const Tourney kept, Stored(job_));
    MINER_ASSIGN_OR_RETURN(TourneyState state, StateOf(kept));
    JudgedTourney tourney{std::move(state), request_.judging};
    tourney.judging.tolerance = request_.tolerance.value_or(tourney.state.tolerance);
    tourney.judging.indicators = request_.indicators.value_or(
        tourney.state.indicators ? IndicatorDetail::kAll : IndicatorDetail::kNone);
    MINER_RETURN_IF_ERROR(NoteGrounds(tourney));
    for (TourneyEntry& entry : tourney.state.entries) {
      MINER_ASSIGN_OR_RETURN(entry.verdict, store_.Find(Owner(), SubjectOf(entry)));
      if (!entry.verdict) continue;
      for (const auto& [name, ground] : GroundsOf(entry)) {
        if (entry.verdict->grounds[name] != ground) entry.stale.push_back(name);
      }
    }
    MINER_ASSIGN_OR_RETURN(const auto compared, store_.Find(Owner(), kSubjectOfLikenesses));
    if (compared && compared->grounds == grounds_of_likenesses_)
      tourney.likenesses = compared->text;
    return tourney;
  }

  // One that awaits a proof is stale from the start, so that a check that is cut short comes back
  // to it.
  absl::Status Keep(const TourneyEntry& entry, const std::string& text, bool awaits_proof) {
    VerdictGrounds grounds = GroundsOf(entry);
    if (awaits_proof) grounds["proof"] = "awaited";
    return store_.Keep(Owner(), SubjectOf(entry), grounds, text);
  }

  absl::Status KeepLikenesses(const std::string& text) {
    return store_.Keep(Owner(), kSubjectOfLikenesses, grounds_of_likenesses_, text);
  }

  // Equal for two checks that must give the same verdict.
  [[nodiscard]] std::string QuestionOf(const TourneyEntry& entry) const {
    return SubjectOf(entry) + absl::StrJoin(GroundsOf(entry), " ", absl::PairFormatter("="));
  }

  // A check may have gone on storing after its tourney was removed.
  void ForgetIfRemoved() const {
    Job unstoppable;
    if (absl::IsNotFound(Stored(unstoppable).status()))
      VerdictStore(resources_.data_dir(), unstoppable).Forget(Owner()).IgnoreError();
  }

 private:
  [[nodiscard]] std::int64_t Owner() const { return RowKey(request_.id); }

  absl::StatusOr<Tourney> Stored(Job& job) const {
    return FromLibrary<Tourney>(
        resources_.data_dir(), job, &LibraryKeeper::Read,
        [this](LibraryFile& library) { return ReadTourney(library, request_.id); });
  }

  // A correction is another study, so the verdict before it is not even a stale one.
  [[nodiscard]] std::string SubjectOf(const TourneyEntry& entry) const {
    return absl::StrCat(entry.number, " ", entry.latest().identity,
                        request_.judging.anonymize ? " anonymous" : "");
  }

  [[nodiscard]] VerdictGrounds GroundsOf(const TourneyEntry& entry) const {
    VerdictGrounds grounds = grounds_;
    grounds["reading"] = ReadingDigest(entry.latest());
    return grounds;
  }

  absl::Status NoteGrounds(const JudgedTourney& tourney) {
    MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job_));
    MINER_ASSIGN_OR_RETURN(const CorpusSummary known, Summarize(corpus));
    const CheckRequest& judging = tourney.judging;
    const EngineRequest& engine = request_.engine;
    grounds_ = {
        {"tolerance", ToleranceText(judging.tolerance)},
        {"indicators", absl::StrCat(static_cast<int>(judging.indicators))},
        {"corpus", absl::StrCat(known.studies, " ", known.positions)},
        {"version", std::string(Version())},
        {"proof", ""},
        {"engine", Digest({engine.program.value_or("").string(), absl::StrCat(engine.effort)})},
        {"options", absl::StrCat(judging.goal ? GoalName(*judging.goal) : "", " ",
                                 job_.budget().tiles.value_or(judging.budget), " ",
                                 judging.work.positions, judging.thorough ? " thorough" : "")}};
    std::string entries;
    for (const TourneyEntry& entry : tourney.state.entries) {
      if (entry.IsJudged()) absl::StrAppend(&entries, entry.number, ReadingDigest(entry.latest()));
    }
    grounds_of_likenesses_ = {{"entries", Digest({entries, Version()})}};
    return absl::OkStatus();
  }

  const Resources& resources_;
  const OpenTourneyRequest& request_;
  Job& job_;
  VerdictStore store_;
  // Both as of the last opening.
  VerdictGrounds grounds_;
  VerdictGrounds grounds_of_likenesses_;
};

class TourneyCheck {
 public:
  TourneyCheck(const Workbench& workbench, VerdictBook& book, const CheckTourneyRequest& request,
               Job& job)
      : workbench_(workbench), book_(book), request_(request), job_(job) {}

  // Each round takes what has arrived or changed during the one before.
  absl::StatusOr<JudgedTourney> Run() {
    for (bool is_first = true;; is_first = false) {
      MINER_ASSIGN_OR_RETURN(JudgedTourney tourney, book_.Open());
      if (!tourney.likenesses) {
        MINER_ASSIGN_OR_RETURN(const auto likenesses, FindLikenesses(tourney.state, job_));
        tourney.likenesses = request_.write_likenesses(likenesses);
        MINER_RETURN_IF_ERROR(book_.KeepLikenesses(*tourney.likenesses));
      }
      MINER_ASSIGN_OR_RETURN(const auto due, DueEntries(tourney.state, is_first));
      tourney.engine_faults = engine_faults_;
      if (due.empty()) return tourney;
      MINER_RETURN_IF_ERROR(Check(tourney, due));
    }
  }

 private:
  absl::StatusOr<std::vector<const TourneyEntry*>> DueEntries(const TourneyState& state,
                                                              bool is_first) {
    std::vector<const TourneyEntry*> due;
    for (const TourneyEntry& entry : state.entries) {
      if (!entry.IsJudged()) continue;
      if (entry.NeedsCheck() || (is_first && request_.repeats_all)) {
        // Or two checks with different options would undo each other's work for ever.
        if (asked_.insert(book_.QuestionOf(entry)).second) due.push_back(&entry);
      } else if (is_first) {
        MINER_RETURN_IF_ERROR(Tell(request_.judged, entry.verdict.value().text));
      }
    }
    return due;
  }

  absl::Status Check(const JudgedTourney& tourney, std::span<const TourneyEntry* const> due) {
    MINER_ASSIGN_OR_RETURN(Entries entries, StudiesOfEntries(due, tourney.judging.anonymize, job_));
    std::map<int, std::size_t> sizes;
    for (const CheckedStudy& study : entries.studies) ++sizes[study.number];
    std::vector<CheckedEntry> parts;
    const auto keep = [&](const CheckedEntry& study, bool is_final) -> absl::Status {
      parts.push_back(study);
      if (parts.size() < sizes[study.number]) return absl::OkStatus();
      const bool awaits_proof = std::ranges::any_of(parts, &CheckedEntry::awaits_proof);
      const std::string text = request_.write_verdict(tourney.judging, std::exchange(parts, {}));
      MINER_RETURN_IF_ERROR(book_.Keep(
          tourney.state.entries[static_cast<std::size_t>(study.number - 1)], text, awaits_proof));
      return is_final ? Tell(request_.judged, text) : absl::OkStatus();
    };
    const CheckStudiesRequest check{
        .source = {},
        .judging = tourney.judging,
        .syzygy = request_.tourney.syzygy,
        .for_page = true,
        .engine = request_.tourney.engine,
        .checked = [&](const CheckedEntry& study) { return keep(study, true); },
        .entries = std::move(entries),
        .online = request_.tourney.online,
        .answered = [&](const CheckedEntry& study) { return keep(study, false); }};
    MINER_ASSIGN_OR_RETURN(const CheckReport report, workbench_.Run(check, job_));
    std::ranges::copy(report.engine.messages, std::back_inserter(engine_faults_));
    return absl::OkStatus();
  }

  const Workbench& workbench_;
  VerdictBook& book_;
  const CheckTourneyRequest& request_;
  Job& job_;
  std::set<std::string> asked_;
  std::vector<std::string> engine_faults_;
};

}  // namespace

absl::StatusOr<JudgedTourney> Workbench::Run(const OpenTourneyRequest& request, Job& job) const {
  return VerdictBook(resources_, request, job).Open();
}

absl::StatusOr<JudgedTourney> Workbench::Run(const CheckTourneyRequest& request, Job& job) const {
  VerdictBook book(resources_, request.tourney, job);
  absl::StatusOr<JudgedTourney> tourney = TourneyCheck(*this, book, request, job).Run();
  if (!tourney.ok()) book.ForgetIfRemoved();
  return tourney;
}

}  // namespace miner
