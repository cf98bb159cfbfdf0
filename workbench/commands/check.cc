#include "workbench/commands/check.h"

#include <deque>
#include <numeric>

#include "heuristics/opinions/study_opinion.h"
#include "miner/checking/proof_plan.h"
#include "platform/status.h"
#include "platform/threads/threads.h"
#include "workbench/commands/entry_queue.h"
#include "workbench/consultation.h"
#include "workbench/online/online_tablebase.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

absl::StatusOr<Entries> EntriesToCheck(const CheckStudiesRequest& request, Job& job) {
  if (request.entries) return *request.entries;
  MINER_ASSIGN_OR_RETURN(StudyReader reader, OpenStudies(request.source));
  return ReadEntries(reader, request.judging.anonymize, job);
}

bool IsOpen(const CheckedStudy& study) { return study.judgement && NeedsOpinion(*study.judgement); }

// Grows with what is proved.
std::size_t KnownResults(const StudyJudgement& judgement) {
  std::size_t known = judgement.enclosure.value_or(Knowledge()).IsBlank() ? 0 : 1;
  for (const JudgedLine& line : judgement.lines) {
    for (const JudgedMove& move : line.moves) known += move.outcome ? 1U : 0U;
  }
  return known;
}

// Every study gets a first look and an opinion. Then those that are open get proofs, in rounds, the
// easiest first.
class CheckRun {
 public:
  CheckRun(const CheckStudiesRequest& request, const Resources& resources,
           const TablebaseOptions& tables, Job& job, CheckReport& report, EntryQueue& queue)
      : request_(request),
        judging_(report.request),
        queue_(queue),
        engines_(request.engine, resources, job, request.rules, request.syzygy),
        tries_all_(!engines_.HasEngine() || job.budget().tiles) {
    while (checkers_.size() < ThreadCount()) checkers_.emplace_back(tables, judging_);
    if (request.online && request.rules == Rules::kCodex)
      online_.emplace(*request.online, resources.data_dir(), job);
  }

  absl::Status Run(std::vector<CheckedStudy> studies) {
    MINER_RETURN_IF_ERROR(engines_.SideBySide(
        studies.size(), "checking studies", [&](std::size_t index, Engine& engine) {
          return LookAt({index, {std::move(studies[index])}}, engine);
        }));
    std::ranges::sort(open_, {}, [](const OpenStudy& study) {
      return std::pair(study.plan.hardness, study.index);
    });
    for (std::size_t round = 0; !open_.empty(); ++round) {
      for (const OpenStudy& study : open_) {
        const ProofAttempt& attempt = study.plan.attempts[round];
        MINER_RETURN_IF_ERROR(Tell(request_.proving, {study.entry, attempt.seconds}));
      }
      MINER_RETURN_IF_ERROR(engines_.SideBySide(
          open_.size(), "proving studies",
          [&](std::size_t at, Engine& engine) { return Prove(open_[at], round, engine); }));
      std::erase_if(open_, [](const OpenStudy& study) { return !study.entry.awaits_proof; });
    }
    return absl::OkStatus();
  }

  [[nodiscard]] EngineFaults faults() const { return engines_.faults(); }

 private:
  using Engine = Consultation::ThreadEngine;

  struct OpenStudy {
    std::size_t index;
    CheckedEntry entry;
    ProofPlan plan = {};
    std::size_t known_to_engine = 0;  // KnownResults, when it gave its opinion.
    std::unique_ptr<OnlineTablebase::Allowance> allowance = nullptr;
  };

  absl::Status Judge(OpenStudy& study, CheckEffort effort, Engine& engine) {
    if (online_) {
      if (!study.allowance)
        study.allowance = std::make_unique<OnlineTablebase::Allowance>(*online_);
      effort.remote = study.allowance.get();
      effort.remote_address = online_->address();
    }
    return checkers_[engine.number()].Check(study.entry, effort);
  }

  absl::Status Opine(CheckedEntry& entry, Engine& engine) {
    entry.opinion.reset();
    if (!IsOpen(entry)) return absl::OkStatus();
    const auto opine = [&](Inquiry& inquiry) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(Opinion opinion,
                             OpineOnStudy(inquiry, entry.judgement.value(), judging_.tolerance));
      // A solution that cannot be read to its end.
      if (entry.verdict == Verdict::kWrongLine)
        opinion.verdict = std::min(opinion.verdict, Opinion::Verdict::kWrongLine);
      entry.opinion = std::move(opinion);
      return absl::OkStatus();
    };
    return engine.Inquire(checkers_[engine.number()].tablebase(), judging_.budget,
                          entry.record.place, opine);
  }

  absl::Status LookAt(OpenStudy study, Engine& engine) {
    CheckedEntry& entry = study.entry;
    StudyChecker& checker = checkers_[engine.number()];
    // Without an engine there is no answer to give sooner.
    const bool proves_at_once = !engines_.HasEngine() && !judging_.thorough;
    const std::uint64_t tiles = judging_.uses_bounds ? judging_.budget : 0;
    MINER_RETURN_IF_ERROR(
        Judge(study, proves_at_once ? CheckEffort{TableEffort::kAll, tiles, tiles} : CheckEffort(),
              engine));
    MINER_RETURN_IF_ERROR(Opine(entry, engine));
    if (IsOpen(entry) && !proves_at_once) {
      // An engine that has failed stands in for no table.
      MINER_ASSIGN_OR_RETURN(study.plan,
                             PlanProofs(checker.tablebase(), entry.judgement.value().game.start(),
                                        judging_, tries_all_ || !entry.opinion));
    }
    entry.awaits_proof = !study.plan.attempts.empty();
    if (!entry.awaits_proof) {
      MINER_RETURN_IF_ERROR(checker.AddIndicators(entry));
      return queue_.Add(study.index, std::move(entry));
    }
    MINER_RETURN_IF_ERROR(queue_.Add(study.index, entry));
    study.known_to_engine = KnownResults(entry.judgement.value());
    const std::scoped_lock lock(mutex_);
    open_.push_back(std::move(study));
    return absl::OkStatus();
  }

  absl::Status Prove(OpenStudy& study, std::size_t round, Engine& engine) {
    CheckedEntry& entry = study.entry;
    MINER_RETURN_IF_ERROR(Judge(study, study.plan.attempts[round].effort, engine));
    if (IsOpen(entry) && round + 1 < study.plan.attempts.size() &&
        IsWorthAnotherAttempt(entry.judgement.value(), round + 1))
      return absl::OkStatus();
    MINER_RETURN_IF_ERROR(checkers_[engine.number()].AddIndicators(entry));
    // An opinion must not contradict what has been proved since.
    if (!IsOpen(entry) || KnownResults(entry.judgement.value()) != study.known_to_engine)
      MINER_RETURN_IF_ERROR(Opine(entry, engine));
    entry.awaits_proof = false;
    return queue_.Replace(study.index, entry);
  }

  const CheckStudiesRequest& request_;
  const CheckRequest& judging_;
  EntryQueue& queue_;
  Consultation engines_;
  bool tries_all_;
  std::deque<StudyChecker> checkers_;  // By the number of the engine.
  std::optional<OnlineTablebase> online_;
  std::mutex mutex_;
  std::vector<OpenStudy> open_;
};

}  // namespace

int CheckedEntry::Attention() const {
  constexpr std::array kLikeVerdicts = {Verdict::kBust,    Verdict::kWrongLine, Verdict::kCooked,
                                        Verdict::kDualled, Verdict::kUndecided, Verdict::kSound};
  const Verdict gravest =
      opinion ? kLikeVerdicts[static_cast<std::size_t>(opinion->verdict)] : verdict;
  return 4 * static_cast<int>(gravest) + (opinion ? 0 : 2) + (anticipations.empty() ? 1 : 0);
}

std::vector<std::size_t> CheckReport::ByAttention() const {
  std::vector<std::size_t> order(studies.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [this](std::size_t a, std::size_t b) {
    return studies[a].Attention() < studies[b].Attention();
  });
  return order;
}

absl::StatusOr<CheckReport> Workbench::Run(const CheckStudiesRequest& request, Job& job) const {
  MINER_ASSIGN_OR_RETURN(Entries read, EntriesToCheck(request, job));
  MINER_ASSIGN_OR_RETURN(Corpus corpus, resources_.OpenCorpus(job));
  MINER_ASSIGN_OR_RETURN(const TablebaseOptions tables,
                         resources_.Tables(job, request.rules, request.syzygy));
  CheckReport report{
      .request = request.judging, .rules = request.rules, .errors = std::move(read.errors)};
  report.request.budget = job.budget().tiles.value_or(request.judging.budget);
  EntryQueue queue(request, read.studies, corpus, report);
  CheckRun run(request, resources_, tables, job, report, queue);
  MINER_RETURN_IF_ERROR(run.Run(std::move(read.studies)));
  report.engine = run.faults();
  return report;
}

}  // namespace miner
