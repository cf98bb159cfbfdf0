#include <map>

#include "miner/family/family_tiles.h"
#include "miner/mining/mining.h"
#include "platform/status.h"
#include "tools/fitting/choice_model.h"
#include "tools/fitting/fits.h"

namespace miner {
namespace {

constexpr double kPullOfStudies = 2;
constexpr std::uint64_t kPoolOfRivals = 40;

// The rivals were chosen for their promise, so a free fit would prize whatever they
// lack, faults too; and of some themes the examples have only a handful.
void LimitToWhatComposersSay(ChoiceModel& model) {
  model.AtMost("Black: gives up", -2);
  model.AtMost("play: moves short of three", -1);
  // Else the endless checks of queen endings would lead every family that has a race of pawns.
  model.AtMost("play: moves beyond the tenth", -0.25);
  model.AtMost("play: a queen ending that the diagram has not", -0.5);
  for (const char* fault : {"play: minor duals", "play: moves short of four", "key: takes",
                            "diagram: White is in check", "play: share of moves with time-wasters",
                            "play: share of moves with three men"})
    model.AtMost(fault, 0);
  for (const char* merit :
       {"Black: counterplay", "theme: echo", "theme: foreplan or logical try",
        "theme: Novotny, Indian or systematic movement", "theme: self-block", "theme: zugzwang",
        "theme: thematic try", "theme: stalemate", "play: plausible moves fail", "end: mate",
        "end: stalemate", "end: model finale"})
    model.AtLeast(merit, 0.2);
  for (const char* harmless : {"theme: switchback", "key: looks worse than another move",
                               "play: the hardest move", "play: share of quiet moves"})
    model.AtLeast(harmless, 0);
}

}  // namespace

absl::StatusOr<std::string> FitStudies(Tablebase& tablebase, std::span<const Example> studies) {
  MINER_ASSIGN_OR_RETURN(const std::vector<Example> sound, SoundSmallStudies(tablebase, studies));
  ChoiceModel model;
  LimitToWhatComposersSay(model);
  std::map<std::pair<std::uint64_t, Goal>, std::vector<Option>> rivals;
  for (const Example& study : sound) {
    // With the study's own pawns the family is quick to mine.
    const Family family = WithPawnsFixed(FamilyLike(study.start), study.start.board());
    const auto [known, is_new] = rivals.try_emplace({PurposeOf(family).digest(), study.goal});
    if (is_new) {
      MINER_ASSIGN_OR_RETURN(const MiningResult mined,
                             MineFamily(tablebase, {.family = family,
                                                    .goal = study.goal,
                                                    .ranking = Ranking::kSolution,
                                                    .pool = kPoolOfRivals}));
      for (const Candidate& rival : mined.candidates) {
        MINER_ASSIGN_OR_RETURN(Traits traits, TraitsOf(tablebase, study.goal, rival));
        if (!rival.line.moves.empty()) known->second.push_back({std::move(traits)});
      }
    }
    SolutionFinder finder(tablebase, study.goal);
    MINER_ASSIGN_OR_RETURN(const Candidate own, SolvedCandidate(finder, study.start));
    if (own.line.moves.size() < 3) continue;
    MINER_ASSIGN_OR_RETURN(Traits traits, TraitsOf(tablebase, study.goal, own));
    std::vector<Option> options = known->second;
    options.push_back({std::move(traits), /*chosen=*/1});
    model.Add(study.goal, study.weight, options);
  }
  return model.Fit(kPullOfStudies);
}

}  // namespace miner
