// The positions of a study's lines at which a rival's play may rejoin them, and which the test for
// duals therefore forbids to White.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "heuristics/moves/rivals.h"

namespace miner {

// A minor dual rejoins within four moves, of which the solution's own is the first.
inline constexpr std::size_t kRejoiningPlies = 8;

struct Junction {
  Position position;
  bool is_ahead = false;  // Otherwise it is on the line so far, or just after the solution's move.
  std::vector<Move> way = {};           // The play to it after that move.
  std::vector<Move> unique_moves = {};  // Those of White's on that way which may not be skipped.
};

// How the study goes on after a move, in each of its main lines.
using Sequels = std::span<const std::span<const Move>>;

// The line so far, as far as it can come back, and the position after the move.
[[nodiscard]] std::vector<Junction> JunctionsSoFar(const StudyMove& main);

// Those, and the positions of the next moves, with no move yet marked as unique. Among them count
// the capture of a piece that the move promotes to, which is the same whatever the piece; and a
// line's mate or stalemate with one Black man elsewhere.
[[nodiscard]] std::vector<Junction> JunctionsAhead(const StudyMove& main, Sequels sequels);

// Whether White can come from `start` to the junction without the like of `move`, one of his on the
// way. He cannot if its man is still seen on his new square.
[[nodiscard]] bool CanBeSkipped(const Move& move, const Position& start, const Junction& junction);

// The kind of minor dual that `rival` is, if it is one: this names only the shape of the way back.
[[nodiscard]] Rival::Kind ShapeOf(const Move& rival, const Move& main, Sequels sequels);

// A position in a rival's play, and which of the unique moves White has made on the way to it.
struct RouteState {
  Position position;
  std::uint32_t played = 0;  // A bit for each move that ForbiddenPositions watches.

  bool operator==(const RouteState&) const = default;
  template <typename H>
  friend H AbslHashValue(H hash, const RouteState& state) {
    return H::combine(std::move(hash), state.position, state.played);
  }
};

// A junction is forbidden once White has played the like of each of its unique moves: the same kind
// of man to the same square. If he gets there without, he has found a way round that move.
class ForbiddenPositions {
 public:
  ForbiddenPositions(const Position& start, std::vector<Junction> junctions);

  [[nodiscard]] RouteState start() const { return {start_}; }
  [[nodiscard]] std::span<const Junction> junctions() const { return junctions_; }
  // False if there were too many unique moves to watch, so that some junctions were left out.
  [[nodiscard]] bool is_complete() const { return is_complete_; }

  [[nodiscard]] RouteState After(const RouteState& state, const Move& move) const;
  [[nodiscard]] RouteState AfterLine(std::span<const Move> line) const;
  // The states of `before` from which `move` leads to `state`.
  [[nodiscard]] absl::InlinedVector<RouteState, 2> Before(const RouteState& state, const Move& move,
                                                          const Position& before) const;

  // The junction that forbids this state, or null.
  [[nodiscard]] const Junction* Met(const RouteState& state) const;
  [[nodiscard]] std::vector<RouteState> States() const;
  // For play that starts from `state`: the junctions, less the unique moves that it has made.
  [[nodiscard]] std::vector<Junction> JunctionsFrom(const RouteState& state) const;

 private:
  [[nodiscard]] std::uint32_t BitOf(const Move& move) const;

  Position start_;
  std::vector<Junction> junctions_;
  std::vector<Move> watched_;
  // For each junction at a position, its index and the bits of its unique moves.
  absl::flat_hash_map<Position, absl::InlinedVector<std::pair<std::size_t, std::uint32_t>, 1>> at_;
  bool is_complete_ = true;
};

}  // namespace miner
