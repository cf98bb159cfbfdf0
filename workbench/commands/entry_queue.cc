#include "workbench/commands/entry_queue.h"

#include "platform/status.h"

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

}  // namespace

EntryQueue::EntryQueue(const CheckStudiesRequest& request, std::span<const CheckedStudy> studies,
                       Corpus& corpus, CheckReport& report)
    : request_(request), corpus_(corpus), finder_(corpus), report_(report) {
  for (const CheckedStudy& study : studies) ++part_counts_[study.number];
}

absl::Status EntryQueue::Add(std::size_t index, CheckedEntry entry) {
  const std::scoped_lock lock(mutex_);
  MINER_RETURN_IF_ERROR(Compare(entry));
  waiting_.emplace(index, std::move(entry));
  while (auto next = waiting_.extract(report_.studies.size())) {
    const int number = report_.studies.emplace_back(std::move(next.mapped())).number;
    const Parts parts = std::span(report_.studies).subspan(answered_);
    if (parts.size() < part_counts_[number]) continue;
    answered_ = report_.studies.size();
    MINER_RETURN_IF_ERROR(TellOfFinished());
    if (finished_ < answered_ && request_.answered)
      MINER_RETURN_IF_ERROR(TellOf(parts, request_.answered));
  }
  return absl::OkStatus();
}

absl::Status EntryQueue::Replace(std::size_t index, CheckedEntry entry) {
  const std::scoped_lock lock(mutex_);
  MINER_RETURN_IF_ERROR(Compare(entry));
  const int number = entry.number;
  report_.studies[index] = std::move(entry);
  MINER_RETURN_IF_ERROR(TellOfFinished());
  if (index < finished_ || !request_.answered) return absl::OkStatus();
  const Parts parts(std::ranges::find(report_.studies, number, &CheckedEntry::number),
                    part_counts_[number]);
  return TellOf(parts, request_.answered);
}

absl::Status EntryQueue::TellOfFinished() {
  while (finished_ < answered_) {
    const Parts parts = std::span(report_.studies)
                            .subspan(finished_, part_counts_[report_.studies[finished_].number]);
    if (std::ranges::any_of(parts, &CheckedEntry::awaits_proof)) break;
    finished_ += parts.size();
    MINER_RETURN_IF_ERROR(TellOf(parts, request_.checked));
  }
  return absl::OkStatus();
}

absl::Status EntryQueue::TellOf(Parts parts, const Listener<CheckedEntry>& listener) {
  const CheckedEntry& worst = *std::ranges::min_element(parts, {}, &CheckedEntry::verdict);
  for (CheckedEntry& part : parts) {
    if (part.part) {
      part.part->worst_verdict = worst.verdict;
      part.part->worst_letter = worst.part.value().letter;
    }
    MINER_RETURN_IF_ERROR(Tell(listener, part));
  }
  return absl::OkStatus();
}

absl::Status EntryQueue::Compare(CheckedEntry& entry) {
  if (entry.judgement) {
    MINER_ASSIGN_OR_RETURN(entry.anticipations, AnticipationsOfLines(*entry.judgement, finder_));
  }
  if (request_.for_page)
    MINER_RETURN_IF_ERROR(AddKnownStudies(corpus_, entry.anticipations, entry.games));
  if (report_.request.anonymize) {
    HideKnownNames(entry.anticipations);
    for (auto& [id, game] : entry.games.known) game = MovesAlone(game);
  }
  report_.games.known.insert(entry.games.known.begin(), entry.games.known.end());
  return absl::OkStatus();
}

}  // namespace miner
