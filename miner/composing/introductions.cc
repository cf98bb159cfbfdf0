#include "miner/composing/introductions.h"

#include <algorithm>

#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// A round reaches one ply further back, and these go on with the lesser take-backs.
constexpr int kFurtherRounds = 6;
constexpr int kFurtherRoundsWithEngine = 14;
constexpr std::uint64_t kMostRoundsBought = 200;  // By a larger budget.
constexpr std::size_t kMostListed = 400;
constexpr std::size_t kMostOpinions = 24;

WorkshopRequest WorkshopFor(const IntroductionsRequest& request) {
  constexpr int kMostMen = 32;
  return {.finales = {{request.position, request.line}},
          .goal = request.goal,
          .tolerance = request.tolerance,
          .wishes = {.most_men = kMostMen,
                     .liked_men = 0,
                     .most_moves = request.moves,
                     .forcing = request.forcing,
                     .any_diagram = request.any_diagram,
                     .men = request.add,
                     .needs_all_men = !request.add.empty()},
          .width = request.width,
          .budget = request.budget,
          .unlimited = request.unlimited,
          .uses_large_tables = !request.forcing};
}

absl::StatusOr<std::unique_ptr<Workshop>> Searched(Tablebase& tablebase, EnginePool* engines,
                                                   const IntroductionsRequest& request,
                                                   Progress* progress) {
  MINER_ASSIGN_OR_RETURN(auto shop,
                         Workshop::Open(tablebase, engines, nullptr, WorkshopFor(request)));
  const auto bought = static_cast<int>(
      std::clamp<std::uint64_t>(request.budget / kDefaultExploringBudget, 1, kMostRoundsBought));
  const int rounds =
      2 * request.moves + (engines != nullptr ? kFurtherRoundsWithEngine : kFurtherRounds) * bought;
  for (int round = 0; round < rounds && !shop->is_exhausted(); ++round) {
    if (progress != nullptr)
      progress->Advance(
          engines != nullptr ? "taking back moves, with the engine" : "taking back moves",
          static_cast<double>(round) / rounds);
    MINER_RETURN_IF_ERROR(shop->PlayRound());
  }
  return shop;
}

Wishes WishesToList(const Workshop& shop, const IntroductionsRequest& request) {
  Wishes wishes = WorkshopFor(request).wishes;
  // A man that is asked for may have no way in but to be taken by the key.
  if (!request.add.empty() && shop.frontier().Best(wishes, 1).distinct.empty())
    wishes.any_diagram = true;
  return wishes;
}

Introductions WithoutFinds(const Workshop& shop, const IntroductionsRequest& request, Rules rules) {
  const Reach* const reach = shop.reach();
  return {.position = shop.first_finale().start,
          .goal = shop.goal(),
          .rules = rules,
          .line = shop.first_finale().line,
          .narrowed = shop.frontier().is_narrowed(),
          .goes_deeper = shop.frontier().goes_deeper(),
          .missing = reach != nullptr ? reach->Missing() : std::vector<MissingTable>(),
          .left_open = shop.judge().left_open(),
          .setback = shop.SetbackFor(WishesToList(shop, request)),
          .by_bounds = reach != nullptr && reach->IsByProofs()};
}

absl::StatusOr<Introductions> ExactIntroductions(Tablebase& tablebase,
                                                 const IntroductionsRequest& request,
                                                 Progress* progress) {
  MINER_ASSIGN_OR_RETURN(const auto shop, Searched(tablebase, nullptr, request, progress));
  const Frontier::Shortlist best = shop->frontier().Best(WishesToList(*shop, request), kMostListed);
  std::vector<Sketch> sketches;
  for (const auto* const list : {&best.distinct, &best.variants}) {
    for (const Sketch* const sketch : *list) {
      if (sketches.size() < kMostListed) sketches.push_back(*sketch);
    }
  }
  Introductions result = WithoutFinds(*shop, request, tablebase.rules());
  MINER_ASSIGN_OR_RETURN(std::vector<Candidate> studies, shop->Studies(sketches));
  for (std::size_t i = 0; i < sketches.size(); ++i)
    result.found.push_back({std::move(studies[i]), sketches[i].plies, sketches[i].added_men,
                            sketches[i].quiet_moves, sketches[i].basis == Basis::kSearch});
  return result;
}

}  // namespace

// Two searches, so that the exact list is the same with an engine as without.
absl::StatusOr<PastTheTables<Introductions>> FindIntroductions(Tablebase& tablebase,
                                                               EnginePool* engines,
                                                               const IntroductionsRequest& request,
                                                               Progress* progress) {
  if (request.forcing && HasLesserOutcomes(tablebase.rules()))
    return absl::InvalidArgumentError(std::string("forcing play is not proved under the rules ") +
                                      RulesName(tablebase.rules()));
  absl::StatusOr<Introductions> exact = ExactIntroductions(tablebase, request, progress);
  if (engines == nullptr || (!exact.ok() && !IsOutOfReach(exact.status()))) {
    MINER_RETURN_IF_ERROR(exact.status());
    return PastTheTables<Introductions>{*std::move(exact), {}};
  }
  MINER_ASSIGN_OR_RETURN(const auto shop, Searched(tablebase, engines, request, progress));
  const Wishes wishes = WishesToList(*shop, request);
  MINER_ASSIGN_OR_RETURN(const std::vector<Sketch> sketches,
                         shop->SoundSketches(wishes, kMostListed, kMostOpinions));
  PastTheTables<Introductions> lists{
      exact.ok() ? *std::move(exact) : WithoutFinds(*shop, request, tablebase.rules()),
      shop->opined()};
  lists.exact.setback = shop->SetbackFor(wishes);
  for (const Sketch& sketch : sketches) {
    const auto is_same = [&sketch](const Introduction& found) {
      return found.study.position == sketch.start;
    };
    if (sketch.basis == Basis::kOpinion && std::ranges::none_of(lists.exact.found, is_same))
      lists.opined.sound.push_back(
          {.position = sketch.start, .line = MovesOf(sketch.line), .plies = sketch.plies});
  }
  return lists;
}

}  // namespace miner
