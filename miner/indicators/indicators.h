// How easily a miner could have come upon a study. A high rank shows that it could have been mined,
// never that it was.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "heuristics/lines/solution_finder.h"
#include "heuristics/study/study_judgement.h"
#include "miner/indicators/depth_profile.h"
#include "miner/indicators/searches.h"
#include "solver/planning/solving_budget.h"

namespace miner {

// The families that a miner would try for a position. The last two also keep its pawn files.
enum class FamilyScope : std::uint8_t { kMaterial, kPawnFiles, kKingFixed, kPawnFixed };

[[nodiscard]] constexpr const char* FamilyScopeName(FamilyScope scope) {
  constexpr std::array kNames = {"material", "pawn-files", "king-fixed", "pawn-fixed"};
  return kNames[static_cast<std::size_t>(scope)];
}

// A position's place in one family.
struct FamilyPlace {
  FamilyScope scope = FamilyScope::kMaterial;
  Family family;
  Plies dtz;  // The position's, from which on the family must be listed to show it.
  // False if solving the family would exceed the budget; then the counts are empty.
  bool counted = false;
  Count positions = {};
  Count rank = {};  // One more than the number of deeper wins.
  Count at_least_as_deep = {};
  Count uncooked = {};   // Of those, with a unique key.
  Count survivors = {};  // Of those, with as many unique moves as the position: what a miner sees.
  Histogram wins = {};   // By DTZ; estimated if `positions` is.
};

// A won position of a main line with White to move.
struct MinedPosition {
  Game::Node node;
  Position position;
  Plies dtz;
  bool cooked = false;  // Then a miner's filter would have dropped it.
  int unique_moves = 0;
  std::vector<FamilyPlace> places = {};
  bool is_late = false;  // It comes at or after the last move of a solution that has several.
};

// Whether a study is easy to mine by depth, or why that is unknown. No budget turns one of the
// first two into the other.
enum class Ease : std::uint8_t {
  kEasy,
  kNotEasy,
  kNoFamily,       // No position of the line is an uncooked win in a family that was counted.
  kLastMoveAlone,  // Only the end of the solution is, or only that looks easy.
  kPartlyCounted,  // Some position, or its family, is out of reach, and might be easy.
  kSampleTooSmall,
};

struct Indicators {
  // An index into `positions`, and one into its places.
  struct Easiest {
    std::size_t position;
    std::size_t place;
  };

  // Of the principal line: its longest run with no capture or pawn move, and the first position in
  // reach.
  Plies longest_quiet_run;
  std::optional<Game::Node> enters_reach = std::nullopt;
  std::vector<MinedPosition> positions = {};
  // The uncooked position with the fewest survivors. Families with a man fixed do not compete: they
  // are chosen with hindsight.
  std::optional<Easiest> easiest = std::nullopt;
  Ease ease = Ease::kNoFamily;  // By depth.
  std::vector<SearchPlace> searches = {};

  [[nodiscard]] std::optional<Count> FewestSurvivors() const {
    if (!easiest) return std::nullopt;
    return positions[easiest->position].places[easiest->place].survivors;
  }
  [[nodiscard]] bool HasPlace() const { return easiest || !searches.empty(); }
  // By the search that finds the study soonest; by depth only where that count is known.
  [[nodiscard]] std::optional<std::uint64_t> FewestToLookAt() const;
  [[nodiscard]] bool IsEasyToMine() const {
    return ease == Ease::kEasy || std::ranges::any_of(searches, &SearchPlace::IsEasy);
  }
  [[nodiscard]] bool IsEaseKnown() const { return ease <= Ease::kNotEasy; }
};

// kBrief builds only the family with the position's own pawn files, and searches it by depth alone.
enum class IndicatorDetail : std::uint8_t { kNone, kBrief, kAll };

// Remembers recent families, since studies share them. No result depends on what it remembers.
class IndicatorFinder {
 public:
  explicit IndicatorFinder(Tablebase& tablebase)
      : tablebase_(tablebase),
        lines_(tablebase, Goal::kWin, Tolerance::Strict(), Defence::kLongestInPhase) {}

  // `budget` is the one that the study was judged with.
  absl::StatusOr<Indicators> Find(const StudyJudgement& study, SolvingBudget& budget,
                                  IndicatorDetail detail);

  // The part of that which only kAll asks for.
  absl::StatusOr<std::vector<SearchPlace>> FindInSearches(const StudyJudgement& study,
                                                          SolvingBudget& budget);
  [[nodiscard]] SearchFinder& searches() { return searches_; }

 private:
  struct Allowance;

  absl::StatusOr<const DepthProfile*> ProfileOf(const Family& family, Allowance& allowance);
  absl::Status Locate(const MinedPosition& mined, FamilyPlace& place, Allowance& allowance);

  Tablebase& tablebase_;
  SolutionFinder lines_;
  SearchFinder searches_{tablebase_};
  // By the family's arguments, and whether it was counted in full.
  std::map<std::pair<std::uint64_t, bool>, DepthProfile> profiles_;
};

}  // namespace miner
