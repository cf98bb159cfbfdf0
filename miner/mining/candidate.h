// A position that may start a study, with what is known of its play.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "heuristics/commentary/commentary.h"
#include "heuristics/ideas/ending.h"
#include "heuristics/lines/main_line.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/scoring/themes.h"
#include "heuristics/taste/taste.h"

namespace miner {

struct Candidate {
  Position position;
  Value value = {};              // In DTZ, if it has a depth.
  MainLine line = {};            // Its moves are empty if the key is cooked or undecided.
  std::vector<Move> cooks = {};  // Of a cooked position: its best move, then the cooks.
  std::optional<double> score = std::nullopt;  // Only where whole solutions are ranked.
  std::vector<Theme> themes = {};
  std::size_t group = 0;       // Ideas are numbered from 1, in the order of their best candidates.
  std::size_t group_size = 1;  // The candidates that share the idea, this one too.
  std::optional<Ending> ending =
      std::nullopt;  // Runs saved by the first release have neither of these.
  std::vector<Highlight> highlights = {};
  std::optional<Commentary> commentary = std::nullopt;  // Only the leaders of a list get one.

  [[nodiscard]] std::vector<Move> Moves() const;
  [[nodiscard]] Position Finale() const { return position.AfterLine(Moves()); }
  // Whether it is a win that a search has proved, and no table holds.
  [[nodiscard]] bool LacksDepth() const {
    return value.outcome == Outcome::kWin && value.depth == Plies(0);
  }
  [[nodiscard]] bool Shows(Theme theme) const;
  // The one with a thematic try, or else the first, if the line has one.
  [[nodiscard]] std::optional<Position> Zugzwang() const;
};

// A position with White to move, in which White achieves the goal, with its whole solution, score
// and themes.
absl::StatusOr<Candidate> SolvedCandidate(SolutionFinder& finder, const Position& position);

// The same for a given line.
absl::StatusOr<Candidate> ScoredCandidate(Oracle& oracle, Goal goal, const Position& position,
                                          MainLine line);

// Fills in the themes and the ending of its line.
absl::Status Describe(Oracle& oracle, Goal goal, Candidate& candidate);
absl::Status DescribeAndScore(Oracle& oracle, Goal goal, Candidate& candidate);

// What the score of a described candidate is made of.
absl::StatusOr<Traits> TraitsOf(Oracle& oracle, Goal goal, const Candidate& candidate);

// Gives each of these, which have a line, its commentary.
absl::Status AddCommentaries(Oracle& oracle, Goal goal, std::span<Candidate* const> candidates);

// Saved runs hold these by number.
enum class Grouping : std::uint8_t {
  kFinale,    // As kLine, and also if it has the same finale, or ends by the same mechanism.
  kLine,      // If it runs into the other's line within the first half of its own.
  kZugzwang,  // If it has the same reciprocal zugzwang.
};

[[nodiscard]] constexpr const char* GroupingName(Grouping grouping) {
  constexpr std::array kNames = {"finale", "line", "zugzwang"};
  return kNames[static_cast<std::size_t>(grouping)];
}

// Given candidates best first, puts each into the group of the first that it is like, however the
// two are mirrored, rotated or shifted.
void GroupCandidates(std::span<Candidate> candidates, Grouping grouping = Grouping::kFinale);

}  // namespace miner
