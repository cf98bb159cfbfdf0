// Reads single moves in the positions of a growing game.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "chess/notation/reading/complaints.h"

namespace miner {

class MoveReader {
 public:
  // `first_move_hint` ends the error, should the first move be wrong.
  MoveReader(Game& game, const ReadingOptions& options, Complaints& complaints,
             std::string first_move_hint)
      : game_(game),
        options_(options),
        complaints_(complaints),
        first_move_hint_(std::move(first_move_hint)) {}

  // The game's start may gain a right by it: see implied_rights.h. An error begins with the move.
  absl::StatusOr<Move> Read(Game::Node parent, const std::string& san, std::size_t line);

  // An alternative to the move at `played`: a bare square, or rank, is another for the same piece.
  [[nodiscard]] std::string InFull(const std::string& alternative, Game::Node played) const;

  // Kd4 and Ke4 for "Kd4e4", where no king stands on d4.
  [[nodiscard]] std::optional<std::pair<Move, Move>> TwoMovesIn(Game::Node parent,
                                                                const std::string& text) const;

 private:
  void WatchInitials(const Position& position, const std::string& san, std::size_t line);

  Game& game_;
  const ReadingOptions& options_;
  Complaints& complaints_;
  std::string first_move_hint_;
  bool has_foreign_initial_ = false;
  bool has_initial_r_ = false;
};

}  // namespace miner
