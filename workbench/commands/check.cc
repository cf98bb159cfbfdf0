#include "workbench/commands/check.h"

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>
#include <numeric>

#include "heuristics/opinions/study_opinion.h"
#include "miner/checking/entries.h"
#include "miner/checking/study_checker.h"
#include "platform/status.h"
#include "platform/threads/threads.h"
#include "workbench/consultation.h"
#include "workbench/workbench.h"

namespace miner {
namespace {

absl::StatusOr<std::vector<Anticipation>> AnticipationsOfLines(const StudyJudgement& judgement,
                                                               PrecedentFinder& finder) {
  std::vector<Anticipation> all;
  for (const JudgedLine& line : judgement.lines) {
    std::vector<Move> moves;
    moves.reserve(line.moves.size());
    for (const JudgedMove& move : line.moves) moves.push_back(move.move);
    MINER_ASSIGN_OR_RETURN(const auto found, finder.Anticipations(judgement.game.start(), moves));
    for (const Anticipation& next : found) {
      const auto same = [&](const Anticipation& other) { return other.study.id == next.study.id; };
      if (std::none_of(all.begin(), all.end(), same)) all.push_back(next);
    }
  }
  return all;
}

Game MovesAlone(const Game& game) {
  Game bare(game.start());
  for (std::size_t i = 1; i < game.NodeCount(); ++i) {
    const Game::Node node = Game::NodeAt(i);
    bare.notes(bare.AddMove(game.parent(node), game.move(node))).nags = game.notes(node).nags;
  }
  return bare;
}

void HideKnownNames(std::vector<Anticipation>& anticipations) {
  for (Anticipation& anticipation : anticipations) {
    StudyHeading nameless;
    nameless.year = anticipation.study.heading.year;
    nameless.stipulation = anticipation.study.heading.stipulation;
    anticipation.study.heading = nameless;
  }
}

// Takes the studies as they are judged, in any order, and finishes them in their own. The parts of
// a twin wait for each other, since each tells the verdict of the whole.
class EntryQueue {
 public:
  EntryQueue(const CheckStudiesRequest& request, std::span<const CheckedStudy> studies,
             Corpus& corpus, CheckReport& report)
      : request_(request), corpus_(corpus), finder_(corpus), report_(report) {
    for (const CheckedStudy& study : studies) ++parts_left_[study.number];
  }

  absl::Status Add(std::size_t index, CheckedEntry entry) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace(index, std::move(entry));
    while (auto next = waiting_.extract(report_.studies.size())) {
      const int number = report_.studies.emplace_back(std::move(next.mapped())).number;
      if (--parts_left_[number] > 0) continue;
      const auto parts = std::span(report_.studies).subspan(finished_);
      finished_ = report_.studies.size();
      const CheckedEntry& worst = *std::ranges::min_element(parts, {}, &CheckedEntry::verdict);
      for (CheckedEntry& part : parts) {
        if (part.part) {
          part.part->worst_verdict = worst.verdict;
          part.part->worst_letter = worst.part.value().letter;
        }
        MINER_RETURN_IF_ERROR(Finish(part));
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::Status Finish(CheckedEntry& entry) {
    if (entry.judgement) {
      MINER_ASSIGN_OR_RETURN(entry.anticipations, AnticipationsOfLines(*entry.judgement, finder_));
    }
    if (request_.for_page) {
      MINER_RETURN_IF_ERROR(AddKnownStudies(corpus_, entry.anticipations, entry.games));
    }
    if (report_.request.anonymize) {
      HideKnownNames(entry.anticipations);
      for (auto& [id, game] : entry.games.known) game = MovesAlone(game);
    }
    report_.games.known.insert(entry.games.known.begin(), entry.games.known.end());
    return Tell(request_.checked, entry);
  }

  const CheckStudiesRequest& request_;
  Corpus& corpus_;
  PrecedentFinder finder_;
  CheckReport& report_;
  std::mutex mutex_;
  std::map<std::size_t, CheckedEntry> waiting_;
  std::map<int, int> parts_left_;  // By the number of the study.
  std::size_t finished_ = 0;
};

absl::Status AddOpinion(CheckedEntry& entry, Consultation::ThreadEngine& engine,
                        Tablebase& tablebase, const CheckRequest& judging) {
  if (!entry.judgement || !NeedsOpinion(*entry.judgement)) return absl::OkStatus();
  const StudyJudgement& judgement = *entry.judgement;
  return engine.Inquire(
      tablebase, judging.budget, entry.record.place, [&](Inquiry& inquiry) -> absl::Status {
        MINER_ASSIGN_OR_RETURN(Opinion opinion,
                               OpineOnStudy(inquiry, judgement, judging.tolerance));
        // A solution that cannot be read to its end.
        if (entry.verdict == Verdict::kWrongLine)
          opinion.verdict = std::min(opinion.verdict, Opinion::Verdict::kWrongLine);
        entry.opinion = std::move(opinion);
        return absl::OkStatus();
      });
}

absl::StatusOr<Entries> EntriesToCheck(const CheckStudiesRequest& request, Job& job) {
  if (request.entries) return *request.entries;
  MINER_ASSIGN_OR_RETURN(StudyReader reader, OpenStudies(request.source));
  return ReadEntries(reader, request.judging.anonymize, job);
}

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
  Consultation engines(request.engine, resources_, job, request.rules, request.syzygy);
  const bool is_frugal = engines.HasEngine() && !job.budget().tiles;
  std::deque<StudyChecker> checkers;
  while (checkers.size() < ThreadCount()) checkers.emplace_back(tables, report.request);
  const auto check = [&](std::size_t index, Consultation::ThreadEngine& engine) -> absl::Status {
    StudyChecker& checker = checkers[engine.number()];
    CheckedEntry entry{std::move(read.studies[index])};
    MINER_RETURN_IF_ERROR(checker.Check(entry, is_frugal));
    MINER_RETURN_IF_ERROR(AddOpinion(entry, engine, checker.tablebase(), report.request));
    // An engine that has failed stands in for no table.
    if (is_frugal && !entry.opinion && entry.judgement && NeedsOpinion(*entry.judgement)) {
      MINER_RETURN_IF_ERROR(checker.Check(entry, /*is_frugal=*/false));
    }
    return queue.Add(index, std::move(entry));
  };
  MINER_RETURN_IF_ERROR(engines.SideBySide(read.studies.size(), "checking studies", check));
  report.engine = engines.faults();
  return report;
}

}  // namespace miner
