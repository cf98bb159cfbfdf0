// The test for duals where the engine must choose the moves: the same positions are forbidden to
// White, Black looks for a way to them, and White for a way round.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "heuristics/moves/junctions.h"
#include "heuristics/opinions/inquiry.h"

namespace miner {

class Steering {
 public:
  // `main` is the solution's move from `start`. All play below begins there, with a rival.
  Steering(const Position& start, const Move& main, std::vector<Junction> junctions)
      : main_(main), forbidden_(start, std::move(junctions)) {}

  // The kind of rival that `played` shows its first move to be, if it ends in the line.
  [[nodiscard]] std::optional<Rival::Kind> Rejoined(std::span<const Move> played) const;

  // White's moves after `played` that enter the line, or let Black do so at once.
  [[nodiscard]] std::vector<Move> MovesBack(std::span<const Move> played) const;

  // The exact test, where `played` ends in the tables and White achieves the goal. If he must
  // return, the way back is added.
  absl::StatusOr<std::optional<bool>> MustReturn(Inquiry& inquiry, Goal goal,
                                                 std::vector<Move>& played) const;

  // Whether the men and the pawns are still those of some junction.
  [[nodiscard]] bool IsInPhase(const Position& position) const;

  // A reply to `played` after which White's best moves soon rejoin.
  absl::StatusOr<std::optional<Move>> Reply(Inquiry& inquiry, std::vector<Move> played,
                                            std::uint64_t nodes) const;

 private:
  [[nodiscard]] std::optional<Move> ReplyBack(const RouteState& state) const;
  [[nodiscard]] std::vector<Move> LikelyReplies(const Position& position, int plies) const;
  absl::StatusOr<std::optional<Move>> ReplyWithin(Inquiry& inquiry, std::vector<Move> played,
                                                  std::uint64_t nodes, int plies) const;

  Move main_;
  ForbiddenPositions forbidden_;
};

}  // namespace miner
