#include "workbench/family/family_report.h"

#include <numeric>

#include "miner/mining/studies.h"
#include "platform/status.h"
#include "workbench/family/run_tables.h"

namespace miner {
namespace {

constexpr std::size_t kVariantsOnACard = 50;
constexpr double kFarthestLookAlike = 4;  // About so many steps of a man.
constexpr const char* kComparing = "comparing with the corpus";

Game BareStudy(const Candidate& candidate) {
  Game study(candidate.position);
  Game::Node node = Game::kRoot;
  for (const LineMove& step : candidate.line.moves) {
    node = study.AddMove(node, step.move);
    if (step.standing == Standing::kOnlyMove) study.notes(node).Add(Nag::kGood);
    if (step.standing == Standing::kMinorDual) study.notes(node).Add(Marker::kMinorDual);
  }
  AddCooks(candidate, study);
  return study;
}

class RunReporter {
 public:
  RunReporter(FamilyRun& run, Corpus& corpus, Oracle& oracle, Job& job)
      : run_(run),
        corpus_(corpus),
        job_(job),
        finder_(corpus),
        tables_(oracle, run, job),
        report_{run.result, {run.selection.top, !run.selection.ungrouped}} {}

  absl::StatusOr<FamilyReport> Report(const ReportParts& parts) && {
    if (run_.selection.novel) MINER_RETURN_IF_ERROR(HideAnticipated());
    if (parts.best_ideas) MINER_RETURN_IF_ERROR(Compare(Ideas(kIdeasShownUnasked)));
    if (parts.rows) {
      std::vector<std::size_t> rows(ListedCandidates(report_.result, report_.listing).size());
      std::iota(rows.begin(), rows.end(), 0);
      MINER_RETURN_IF_ERROR(Compare(rows));
    }
    if (parts.studies) {
      MINER_ASSIGN_OR_RETURN(report_.studies,
                             WriteOut(ListedIdeas(report_.result, report_.listing)));
    }
    if (parts.page) MINER_RETURN_IF_ERROR(FillPage());
    report_.lacks_details = tables_.left_out_details();
    return std::move(report_);
  }

 private:
  [[nodiscard]] std::vector<std::size_t> Ideas(std::size_t unasked) const {
    const Listing& listing = report_.listing;
    return ListedIdeas(report_.result, {listing.top.value_or(unasked), listing.grouped});
  }

  absl::StatusOr<bool> IsNovel(const Candidate& candidate) {
    MINER_ASSIGN_OR_RETURN(const std::vector<Anticipation> anticipations,
                           finder_.Anticipations(candidate.position, candidate.Moves()));
    return anticipations.empty();
  }

  absl::Status HideAnticipated() {
    std::vector<Candidate>& candidates = report_.result.candidates;
    std::vector<Candidate> novel;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      MINER_RETURN_IF_ERROR(job_.Step(kComparing, i, candidates.size()));
      MINER_ASSIGN_OR_RETURN(const bool is_novel, IsNovel(candidates[i]));
      if (is_novel) novel.push_back(std::move(candidates[i]));
    }
    report_.novelty.hidden = candidates.size() - novel.size();
    candidates = std::move(novel);
    GroupCandidates(candidates, report_.result.request.grouping);
    return absl::OkStatus();
  }

  absl::Status Compare(const std::vector<std::size_t>& indices) {
    const ZugzwangTest is_zugzwang = [this](const Position& position) {
      return tables_.IsZugzwang(position);
    };
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (report_.novelty.Of(indices[i]) != nullptr) continue;
      MINER_RETURN_IF_ERROR(job_.Step(kComparing, i, indices.size()));
      const Candidate& candidate = report_.result.candidates[indices[i]];
      MINER_ASSIGN_OR_RETURN(Precedents found,
                             finder_.Find(candidate.position, candidate.Moves(), is_zugzwang));
      std::erase_if(found.look_alikes,
                    [](const LookAlike& other) { return other.distance > kFarthestLookAlike; });
      report_.novelty.compared = found.compared;
      report_.novelty.precedents[indices[i]] = std::move(found);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<WrittenIdea>> WriteOut(const std::vector<std::size_t>& ideas) {
    MINER_RETURN_IF_ERROR(Compare(ideas));
    MINER_ASSIGN_OR_RETURN(auto studies, tables_.Studies(report_.result, ideas));
    std::vector<WrittenIdea> written;
    written.reserve(ideas.size());
    for (std::size_t i = 0; i < ideas.size(); ++i) {
      std::optional<Game>& study = studies[i];
      written.push_back(
          {ideas[i], study ? *std::move(study) : BareStudy(report_.result.candidates[ideas[i]])});
    }
    return written;
  }

  absl::Status AddVariants(std::vector<WrittenIdea>& cards) {
    const std::vector<Candidate>& candidates = report_.result.candidates;
    absl::flat_hash_map<std::size_t, WrittenIdea*> card_of_group;
    for (WrittenIdea& card : cards) card_of_group[candidates[card.candidate].group] = &card;
    std::vector<std::size_t> variants;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      const auto found = card_of_group.find(candidates[index].group);
      if (found == card_of_group.end()) continue;
      WrittenIdea& card = *found->second;
      if (index == card.candidate || card.variants.size() == kVariantsOnACard) continue;
      card.variants.push_back({index, BareStudy(candidates[index])});
      variants.push_back(index);
    }
    return Compare(variants);
  }

  absl::Status CountSoundAndNovel(FamilyPage& page) {
    const std::vector<Candidate>& all = run_.result.candidates;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].line.moves.empty()) continue;
      MINER_RETURN_IF_ERROR(job_.Step(kComparing, i, all.size()));
      MINER_ASSIGN_OR_RETURN(const bool is_novel, IsNovel(all[i]));
      ++page.sound;
      if (is_novel) ++page.novel;
    }
    return absl::OkStatus();
  }

  absl::Status FillPage() {
    FamilyPage& page = report_.page;
    const std::vector<std::size_t> ideas = Ideas(kCardsShownUnasked);
    MINER_ASSIGN_OR_RETURN(page.cards, WriteOut(ideas));
    if (report_.listing.grouped) MINER_RETURN_IF_ERROR(AddVariants(page.cards));
    MINER_ASSIGN_OR_RETURN(auto illustrations, tables_.Illustrations(report_.result, ideas));
    for (std::size_t i = 0; i < ideas.size(); ++i) {
      page.cards[i].illustration = std::move(illustrations[i]);
      MINER_RETURN_IF_ERROR(AddKnownStudies(
          corpus_, report_.novelty.precedents.at(ideas[i]).anticipations, page.games));
    }
    MINER_RETURN_IF_ERROR(CountSoundAndNovel(page));
    MINER_ASSIGN_OR_RETURN(page.members, tables_.KnownMembers(corpus_));
    return absl::OkStatus();
  }

  const FamilyRun& run_;
  Corpus& corpus_;
  Job& job_;
  PrecedentFinder finder_;
  RunTables tables_;
  FamilyReport report_;
};

}  // namespace

absl::StatusOr<FamilyReport> ReportRun(FamilyRun& run, const ReportParts& parts, Corpus& corpus,
                                       Oracle& oracle, Job& job) {
  return RunReporter(run, corpus, oracle, job).Report(parts);
}

}  // namespace miner
