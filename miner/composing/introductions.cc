#include "miner/composing/introductions.h"

#include <algorithm>

#include "heuristics/scoring/solution_score.h"
#include "platform/status.h"

namespace miner {
namespace {

// A round reaches one ply further back, and these go on with the lesser take-backs.
constexpr int kFurtherRounds = 6;
constexpr std::uint64_t kMostRoundsBought = 200;  // By a larger budget.
constexpr std::size_t kMostListed = 400;
constexpr std::size_t kMostOpinions = 8;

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

absl::Status Search(Workshop& shop, const IntroductionsRequest& request, Progress* progress) {
  const auto bought = static_cast<int>(
      std::clamp<std::uint64_t>(request.budget / kDefaultExploringBudget, 1, kMostRoundsBought));
  const int rounds = 2 * request.moves + kFurtherRounds * bought;
  for (int round = 0; round < rounds && !shop.is_exhausted(); ++round) {
    if (progress != nullptr)
      progress->Advance("taking back moves", static_cast<double>(round) / rounds);
    MINER_RETURN_IF_ERROR(shop.PlayRound());
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PastTheTables<Introductions>> FindIntroductions(Tablebase& tablebase,
                                                               EnginePool* engines,
                                                               const IntroductionsRequest& request,
                                                               Progress* progress) {
  if (request.forcing && HasLesserOutcomes(tablebase.rules()))
    return absl::InvalidArgumentError(std::string("forcing play is not proved under the rules ") +
                                      RulesName(tablebase.rules()));
  const WorkshopRequest asked = WorkshopFor(request);
  MINER_ASSIGN_OR_RETURN(const auto shop, Workshop::Open(tablebase, engines, nullptr, asked));
  MINER_RETURN_IF_ERROR(Search(*shop, request, progress));

  Wishes wishes = asked.wishes;
  // A man that is asked for may have no way in but to be taken by the key.
  if (!request.add.empty() && shop->frontier().Best(wishes, 1).distinct.empty())
    wishes.any_diagram = true;
  MINER_ASSIGN_OR_RETURN(std::vector<Sketch> sketches,
                         shop->SoundSketches(wishes, kMostListed, kMostOpinions));
  MINER_RETURN_IF_ERROR(shop->TryToProve(sketches));
  for (const Sketch* const variant : shop->frontier().Best(wishes, 0).variants) {
    if (variant->basis != Basis::kOpinion && sketches.size() < kMostListed)
      sketches.push_back(*variant);
  }
  OpinedStudies opined = shop->opined();
  std::erase_if(sketches, [&opined](const Sketch& sketch) {
    if (sketch.basis != Basis::kOpinion) return false;
    opined.sound.push_back(
        {.position = sketch.start, .line = MovesOf(sketch.line), .plies = sketch.plies});
    return true;
  });

  const Reach* const reach = shop->reach();
  Introductions result{.position = shop->first_finale().start,
                       .goal = shop->goal(),
                       .rules = tablebase.rules(),
                       .line = shop->first_finale().line,
                       .narrowed = shop->frontier().is_narrowed(),
                       .goes_deeper = shop->frontier().goes_deeper(),
                       .missing = reach != nullptr ? reach->Missing() : std::vector<MissingTable>(),
                       .left_open = shop->judge().left_open(),
                       .setback = shop->SetbackFor(wishes),
                       .by_bounds = reach != nullptr && reach->IsByProofs()};
  MINER_ASSIGN_OR_RETURN(std::vector<Candidate> studies, shop->Studies(sketches));
  for (std::size_t i = 0; i < sketches.size(); ++i)
    result.found.push_back({std::move(studies[i]), sketches[i].plies, sketches[i].added_men,
                            sketches[i].quiet_moves, sketches[i].basis == Basis::kSearch});
  return PastTheTables<Introductions>{std::move(result), std::move(opined)};
}

}  // namespace miner
