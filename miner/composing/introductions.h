// A short search backwards for play that leads into a position, with every White move unique and
// every Black move a real defence.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "heuristics/moves/tolerance.h"
#include "miner/composing/workshop.h"
#include "miner/mining/candidate.h"

namespace miner {

struct IntroductionsRequest {
  Position position;                        // Either side may be to move.
  std::vector<Move> line = {};              // The play from there. Without it, one is found.
  std::optional<Goal> goal = std::nullopt;  // Otherwise White's result.
  int moves = 4;                            // The most White moves to put in front.
  std::size_t width = 100;                  // The lines kept at each ply.
  std::uint64_t budget = kDefaultExploringBudget;
  Tolerance tolerance = {};
  bool unlimited = false;       // Solves the position itself however long that takes.
  std::vector<Piece> add = {};  // If any are given, just these men must be added.
  bool forcing = false;         // In each move a side checks, takes, promotes or offers a man.

  bool any_diagram = false;  // See Wishes.
};

struct Introduction {
  Candidate study;        // The whole study: the introduction, then the play from the position.
  std::size_t plies = 0;  // Of the introduction.
  int added_men = 0;
  int quiet_moves = 0;     // White's, with neither capture nor check.
  bool by_search = false;  // No table holds its start: a short search has proved it.

  [[nodiscard]] int Moves() const { return static_cast<int>((plies + 1) / 2); }
};

struct Introductions {
  Position position;
  Goal goal = Goal::kWin;
  Rules rules = Rules::kCodex;
  std::vector<LineMove> line = {};  // From the position.
  // The best first; those that differ from a better one only in where men come from go last.
  std::vector<Introduction> found = {};
  bool narrowed = false;     // Some ply had more lines than the width.
  bool goes_deeper = false;  // Some line has the most moves asked for.
  std::vector<MissingTable> missing = {};
  std::size_t left_open = 0;  // The take-backs that those would have decided.
  Setback setback = {};
  bool by_bounds = false;  // Then none is missing, but a larger budget may follow more.
};

// Each exact study is sound, as unique moves in front of a line that is. `engines` may be null.
absl::StatusOr<PastTheTables<Introductions>> FindIntroductions(Tablebase& tablebase,
                                                               EnginePool* engines,
                                                               const IntroductionsRequest& request,
                                                               Progress* progress = nullptr);

}  // namespace miner
