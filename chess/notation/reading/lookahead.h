// Where typed moves may mean several things, that reading wins under which the moves after them are
// legal longest. This also chooses a move for "K~", and for a reply that is left out.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "chess/notation/reading/steps.h"

namespace miner {

// "~" or "K~": any move, or any of that man's.
[[nodiscard]] bool IsAnyMove(std::string_view text);
[[nodiscard]] std::vector<Move> MovesFitting(const Position& position, std::string_view any_move,
                                             Language language);

// For one study: what it may spend on trying out open moves is limited.
class Lookahead {
 public:
  explicit Lookahead(Language language) : language_(language) {}

  // How many moves of `rest` can be played one after another. `ply` is the number that the first
  // should have, if that is known.
  [[nodiscard]] int LegalRun(const Position& position, std::span<const Step> rest,
                             std::optional<int> ply);

  struct Choice {
    Move move;
    int run = 0;  // Of the moves after it.
  };

  // Of moves that fit equally well, it takes that which ends nearest to the next move's square, as
  // the likeliest defence. `rest` and `ply` are what follows; there must be a move to choose.
  [[nodiscard]] Choice Choose(const Position& position, std::vector<Move> moves,
                              std::span<const Step> rest, std::optional<int> ply);

 private:
  struct Run {
    int moves = 0;
    bool is_whole = true;  // It stops where the line does, not at an illegal move.
  };

  Run Follow(Position position, std::span<const Step> rest, std::optional<int> ply);
  Run FollowBest(const Position& position, std::span<const Move> moves, std::span<const Step> rest,
                 std::optional<int> ply, Move* best = nullptr);

  Language language_;
  int tries_left_ = 50'000;
};

}  // namespace miner
