// The positions of a study's main lines, each once, with what is known of them.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "heuristics/moves/junctions.h"
#include "heuristics/opinions/doubts.h"
#include "heuristics/study/study_judgement.h"

namespace miner {

struct LinePosition {
  std::size_t ply = 0;
  std::vector<Game::Node> next = {};  // The main lines' moves from here.
  std::optional<Outcome> exact = std::nullopt;
  bool is_solution = false;  // Some main line has not ended before its move from here.
  bool is_unique = false;    // White's move from here is; known once it has been examined.
  Doubts doubts = {};
  // Where bounds give the result, White's other moves that they could not rule on.
  std::vector<Move> open_rivals = {};
};

class LinePositions {
 public:
  // Of the author's lines.
  LinePositions(const Game& game, const StudyJudgement& judgement);
  // Of a proposed line, which is answerable for its key alone. It must be in the game.
  LinePositions(const Game& game, std::span<const Move> proposed);

  // For its side to move, where bounds prove that much and no key.
  void NoteResultOfStart(Outcome outcome);

  [[nodiscard]] LinePosition& at(Game::Node node) { return places_.at(node); }
  [[nodiscard]] const LinePosition& at(Game::Node node) const { return places_.at(node); }
  // Each after all that follow it.
  [[nodiscard]] std::vector<Game::Node> Backwards() const;

  // Whether a line ends at `node` by repeating a position, and so claims nothing new.
  [[nodiscard]] bool EndsInRepetition(Game::Node node) const;

  // Whether some line goes on from `node` to a White move that is unique or marked as good, or to a
  // finale, so that a dual before it is no mere proof.
  [[nodiscard]] bool HasPointAfter(Game::Node node) const;

  // Where a rival of White's main move at `node` may rejoin.
  [[nodiscard]] std::vector<Junction> JunctionsAround(Goal goal, Game::Node node) const;

 private:
  LinePosition& Link(Game::Node node);
  void AddSequels(Game::Node node, std::vector<Move> way,
                  std::vector<std::vector<Move>>& sequels) const;

  const Game& game_;
  std::map<Game::Node, LinePosition> places_ = {{Game::kRoot, {}}};
};

}  // namespace miner
