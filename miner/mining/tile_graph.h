// The placements of the men that play can reach from some given ones, joined by moves. A move of
// this graph stands for the same move in all king placements at once. En passant is left out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "chess/play/rules.h"
#include "chess/play/symmetry.h"
#include "solver/work/progress.h"

namespace miner {

class TileGraph {
 public:
  // A placement is stored in one orientation, into which `symmetry` turns it.
  struct Link {
    std::uint32_t node;
    Symmetry symmetry;
  };

  // A king's capture has no origin: its `from` equals `to`. Plain king steps stay in the node.
  struct Edge {
    Link target;
    Square from;
    Square to;

    [[nodiscard]] bool IsKingCapture() const { return from == to; }
  };

  struct Node {
    Board men;
    bool expanded = false;  // If not, the graph ends here.
    ByColor<std::vector<Edge>> edges = {};
  };

  // A stop leaves the graph unfinished.
  explicit TileGraph(Rules rules, const Progress* progress = nullptr)
      : rules_(rules), progress_(progress) {}

  Link AddStart(const Board& men) {
    has_larger_start_ = men.Occupied().Several();
    return Find(men, kSamePhase);
  }

  // Expands the whole first phase; false if that has over `most` nodes.
  bool ExpandFirstPhase(std::size_t most);
  // Expands up to `most` more nodes, those behind a promotion last, and none that a capture has
  // left with three men or fewer. It ends early once the graph has `most_in_all` nodes.
  void ExpandLaterPhases(std::size_t most, std::size_t most_in_all = SIZE_MAX);

  // Expands just these nodes, on many threads.
  void Expand(std::span<const std::uint32_t> numbers);

  [[nodiscard]] std::optional<Link> Lookup(const Board& men) const;
  // Falls with every capture and pawn move, and stays with any other move.
  [[nodiscard]] static int PhasesLeft(const Board& men);

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }

  // The expanded nodes in groups such that every capture or pawn move leads to an earlier group.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> LatestPhasesFirst() const;

 private:
  // How far from the start a node was first found; nearer ones are expanded first.
  enum Distance : std::uint8_t { kSamePhase, kLaterPhase, kQueening, kUnderPromotion, kDistances };

  Link Find(const Board& men, Distance distance);
  std::size_t ExpandUpTo(Distance farthest, std::size_t most, std::size_t most_in_all);
  using Linker = absl::FunctionRef<Link(const Board& after, Distance distance)>;
  [[nodiscard]] std::vector<Edge> EdgesOf(const Board& men, Color mover, Linker link) const;

  Rules rules_;
  const Progress* progress_;
  bool has_larger_start_ = false;  // Over three men.
  std::vector<Node> nodes_;
  absl::flat_hash_map<Board, std::uint32_t> numbers_;
  std::array<std::vector<std::uint32_t>, kDistances> queues_;
  std::array<std::size_t, kDistances> queue_heads_{};
};

}  // namespace miner
