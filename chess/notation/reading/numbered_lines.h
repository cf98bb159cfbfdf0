// Composers and Popeye write a tree without parentheses: a move number that goes back begins a side
// line, and tries often come before the key. This finds where each line belongs.
#pragma once

#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "chess/notation/reading/complaints.h"
#include "chess/notation/reading/lookahead.h"

namespace miner {

class NumberedLines {
 public:
  static constexpr int kMostJumps = 2000;

  // `game` is the tree as it grows.
  NumberedLines(Game& game, bool has_set_play, Lookahead& lookahead, Complaints& complaints)
      : game_(game), has_set_play_(has_set_play), lookahead_(lookahead), complaints_(complaints) {}

  // The node from which the numbered move `rest.front()` is played. It would be `usual` were there
  // no numbers, and `last` is the last move read. Adds the pass that a threat or set play implies,
  // or a reply that is left out. Nothing if no line has come as far as the number.
  std::optional<Game::Node> ParentOf(std::span<const Step> rest, Game::Node usual, Game::Node last);

  // The magazine EG points from a move to its note, as in "Kb5/ii".
  void PointToNote(const std::string& name, Game::Node move) { notes_[name + ")"] = move; }
  [[nodiscard]] std::optional<Game::Node> MoveWithNote(const std::string& label) const;

  // Where the line `rest` begins if its label tells: a note at its move, and B) where A) did.
  [[nodiscard]] std::optional<Game::Node> ParentByLabel(const std::string& label,
                                                        std::span<const Step> rest);
  void BeginLabelledLine(const std::string& label, Game::Node first);

  // The number that the text would give to a move there, once it has shown its numbering.
  [[nodiscard]] std::optional<int> WrittenPly(Game::Node parent) const;

  // A move in parentheses, or an alternative, never continues the line that it branches from.
  void SetAside(Game::Node node) { asides_.insert(node); }
  [[nodiscard]] bool IsAside(Game::Node node) const { return asides_.contains(node); }

  // The last move of the main line, which passes over tries, threats and asides where it can.
  [[nodiscard]] Game::Node EndOfMainLine() const;

  // Makes each line's continuation the first child. Nodes may be numbered anew: then it gives
  // the new node for each old one.
  std::vector<Game::Node> PutMainLinesFirst();

 private:
  [[nodiscard]] std::optional<Game::Node> Continuation(Game::Node node) const;
  [[nodiscard]] std::vector<Game::Node> NodesAt(int ply, Game::Node last) const;
  std::optional<Game::Node> AddOmittedReply(Game::Node last, std::span<const Step> rest);
  void WarnOfDoubt(const Step& step, Game::Node place);

  Game& game_;
  bool has_set_play_;
  Lookahead& lookahead_;
  Complaints& complaints_;
  std::optional<int> offset_;  // From a ply as written to the game's own.
  int jumps_ = 0;
  absl::flat_hash_set<Game::Node> asides_;
  absl::flat_hash_map<std::string, Game::Node> notes_;  // By their labels.
  absl::flat_hash_map<char, Game::Node> series_;        // Where the last line of each such began.
  bool has_labels_ = false;
};

// Adds a move that the text leaves open, and marks it if there is a choice.
Game::Node AddOpenMove(Game& game, Game::Node parent, const Move& move, std::size_t choices);

// Whether this move or one before it is marked ? or ??.
[[nodiscard]] bool IsInTry(const Game& game, Game::Node node);

}  // namespace miner
