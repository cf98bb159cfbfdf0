// Where a study stands in the other searches that miner has: it runs them, as a miner would have.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "heuristics/study/study_judgement.h"
#include "miner/mining/mining.h"
#include "solver/planning/solving_budget.h"

namespace miner {

// With no more positions to look at than this, a miner would have seen the study at one sitting.
inline constexpr std::uint64_t kEasySurvivors = 50;

struct SearchPlace {
  enum class Search : std::uint8_t { kSolution, kFinale, kOnlyMoves, kZugzwangs };

  Search search;
  MiningRequest request;     // Of the zugzwangs, just the family.
  Game::Node node;           // The position that is found, or else the first that was looked for.
  std::uint64_t listed = 0;  // Ideas or zugzwangs.
  // The number of its idea. A list of zugzwangs has no order.
  std::optional<std::uint64_t> idea = std::nullopt;
  // The ideas up to its own, and the better variants of that. Nothing if it is not found.
  std::optional<std::uint64_t> to_look_at = std::nullopt;

  [[nodiscard]] bool IsEasy() const { return to_look_at && *to_look_at <= kEasySurvivors; }
};

[[nodiscard]] constexpr const char* SearchName(SearchPlace::Search search) {
  constexpr std::array kNames = {"solution", "finale", "only-moves", "zugzwangs"};
  return kNames[static_cast<std::size_t>(search)];
}

// Remembers recent searches, since studies share them. No result depends on what it remembers.
class SearchFinder {
 public:
  explicit SearchFinder(Tablebase& tablebase) : tablebase_(tablebase) {}

  // For White's task. A family is left out if the budget has no room for it below `most_tiles`. One
  // that is slow to rank is ranked only with more than the default budget.
  absl::StatusOr<std::vector<SearchPlace>> Find(const StudyJudgement& study, SolvingBudget& budget,
                                                std::uint64_t most_tiles);

  // The idea that has this position among its candidates.
  absl::StatusOr<std::optional<std::uint64_t>> IdeaWith(const MiningRequest& request,
                                                        const Position& position);

 private:
  struct Listing {
    struct Place {
      std::uint64_t idea;
      std::uint64_t better_variants;
    };
    std::uint64_t ideas = 0;
    absl::flat_hash_map<Board, Place> places = {};  // Upright.
  };

  absl::StatusOr<const Listing*> ListingOf(const MiningRequest& request);
  absl::StatusOr<SearchPlace> Locate(const Game& game, std::span<const Game::Node> nodes,
                                     const MiningRequest& request);

  Tablebase& tablebase_;
  std::map<std::uint64_t, Listing> listings_;
};

}  // namespace miner
