#include "reports/text/mining_words.h"

#include <algorithm>
#include <array>
#include <limits>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "miner/indicators/base_rate.h"
#include "reports/text/check_words.h"
#include "reports/text/numbers.h"
#include "workbench/requests/mining_fields.h"

namespace miner {
namespace {

const char* DoubtText(Ease ease) {
  if (ease == Ease::kLastMoveAlone) return "it would be judged by its last move alone";
  return ease == Ease::kPartlyCounted
             ? "part of its play lies in families that are over budget"
             : "the samples are too small, and a larger budget takes larger ones";
}

std::string EaseText(const CheckedStudy& study) {
  const Indicators& indicators = study.indicators;
  if (!study.judgement || !indicators.easiest) {
    return "";
  }
  const MinedPosition& mined = indicators.positions[indicators.easiest->position];
  const FamilyPlace& place = mined.places[indicators.easiest->place];
  const std::string effort =
      absl::StrCat("find ", PositionName(study.judgement->game, mined.node),
                   ", a miner would have had to look at ", CountText(place.survivors), " of ",
                   CountText(place.positions), " positions.");
  if (!indicators.IsEaseKnown()) {
    return absl::StrCat(
        "Whether it is easy to mine by depth is unknown: ", DoubtText(indicators.ease), ".",
        IsMereGuess(place.survivors) ? "" : " To " + effort);
  }
  return absl::StrCat(indicators.ease == Ease::kEasy ? "Easy to mine by depth"
                                                     : "A search by depth does not find it easily",
                      ": to ", effort);
}

std::string BaseRateText(const Indicators& indicators) {
  const std::optional<std::uint64_t> fewest = indicators.FewestToLookAt();
  if (!fewest) return "";
  const BaseRate rate = BaseRateFor(*fewest);
  return absl::StrCat("Of ", rate.classics, " studies from before tablebases, ", rate.as_easy, " (",
                      PercentText(rate.as_easy, rate.classics), ") are at least as easy.");
}

}  // namespace

std::string SearchText(const StudyJudgement& judgement, const SearchPlace& place) {
  const std::string position = PositionName(judgement.game, place.node);
  if (place.search == SearchPlace::Search::kZugzwangs)
    return absl::StrCat("the list of zugzwangs: ", position, " is one of ",
                        WithSeparators(place.listed));
  constexpr std::array kSearches = {"the ranking of whole solutions", "its finale",
                                    "the ranking by only moves"};
  const std::string search =
      absl::StrCat(kSearches.at(static_cast<std::size_t>(place.search)),
                   place.request.family.fixes.empty() ? "" : ", with the pawns fixed", ": ");
  if (!place.idea || !place.to_look_at)
    return absl::StrCat(search, "it is not found (", Counted(place.listed, "idea"), ")");
  const std::uint64_t better = *place.to_look_at - *place.idea;
  return absl::StrCat(search, position, " is ", better == 0 ? "" : "in ", "idea ", *place.idea,
                      " of ", place.listed,
                      better == 0 ? "" : ", after " + Counted(better, "better variant"));
}

std::string MiningScopeText(const CheckedStudy& study) {
  const std::optional<Game::Node> first = study.indicators.enters_reach;
  if (!study.judgement || first == Game::kRoot) return "";
  if (!first)
    return "The mining indicators say nothing of this study: none of its play is in reach. ";
  return absl::StrCat("The mining indicators speak only of the part in reach, from ",
                      PositionName(study.judgement->game, *first), ". ");
}

std::string MiningText(const CheckedStudy& study) {
  const Indicators& indicators = study.indicators;
  std::vector<std::string> sentences = {EaseText(study)};
  const auto soonest =
      std::ranges::min_element(indicators.searches, {}, [](const SearchPlace& place) {
        return place.to_look_at.value_or(std::numeric_limits<std::uint64_t>::max());
      });
  if (soonest == indicators.searches.end()) {
    if (indicators.ease == Ease::kNotEasy)
      sentences.emplace_back("No other search was tried: one for its idea may find it at once.");
  } else if (!soonest->to_look_at) {
    sentences.emplace_back("The other searches that were tried do not list it.");
  } else {
    sentences.push_back(
        absl::StrCat(soonest->IsEasy() ? "Easy to mine by " : "Not easy to mine by ",
                     SearchText(*study.judgement, *soonest), "."));
  }
  sentences.push_back(BaseRateText(indicators));
  std::erase(sentences, "");
  return MiningScopeText(study) + absl::StrJoin(sentences, " ");
}

std::string MiningCaution(bool anonymize) {
  return absl::StrCat(
      "A high rank shows that a study could be mined, never that it was. ",
      anonymize ? "Studies of 1915 and 1925" : "Adamson's study of 1915 and Bianchetti's of 1925",
      " are among the nine deepest KPKP positions with the pawns on different files, and were "
      "composed long before computers. These figures accuse nobody.");
}

std::string CommandOf(const FamilyPlace& place) {
  return MiningCommand({.family = place.family, .min_dtz = place.dtz.count()}, Rules::kCodex);
}

std::string CommandOf(const SearchPlace& place) {
  if (place.search == SearchPlace::Search::kZugzwangs)
    return "miner zugzwangs " + FamilyArguments(place.request.family);
  return MiningCommand(place.request, Rules::kCodex);
}

}  // namespace miner
