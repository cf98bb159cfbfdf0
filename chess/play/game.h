// A game or study as PGN holds it: tags, a start position, and a tree of annotated moves.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "chess/play/move.h"
#include "chess/play/position.h"

namespace miner {

// A numeric annotation glyph, $0 to $255.
enum class Nag : std::uint8_t {
  kGood = 1,         // !
  kMistake = 2,      // ?
  kBrilliant = 3,    // !!
  kBlunder = 4,      // ??
  kInteresting = 5,  // !?
  kDubious = 6,      // ?!
  kWhiteInZugzwang = 22,
  kBlackInZugzwang = 23,
};

// "!" or "?!" for the first six, and nothing for the others.
[[nodiscard]] std::string_view NagSuffix(Nag nag);

// What study collections write in comments: <main>, <eg>, <cook>, <or> and <minor_dual>.
enum class Marker : std::uint8_t { kMain, kEnd, kCook, kOr, kMinorDual };

[[nodiscard]] std::string_view MarkerText(Marker marker);

// All that is written about one move. The notes of the root are about the start position.
struct Notes {
  std::string before;  // A comment in front of the move.
  std::string comment;
  std::vector<Nag> nags;

  [[nodiscard]] bool Empty() const { return before.empty() && comment.empty() && nags.empty(); }
  [[nodiscard]] bool Has(Nag nag) const;
  [[nodiscard]] bool Has(Marker marker) const;
  [[nodiscard]] bool IsMarkedAsGood() const { return Has(Nag::kGood) || Has(Nag::kBrilliant); }
  [[nodiscard]] bool IsMarkedAsMistake() const { return Has(Nag::kMistake) || Has(Nag::kBlunder); }
  void Add(Nag nag);
  void Add(Marker marker);
  // Appends to `comment`.
  void AddComment(std::string_view text);

  bool operator==(const Notes&) const = default;
};

struct Tag {
  std::string name;
  std::string value;

  bool operator==(const Tag&) const = default;
};

// Empty if the tag is absent.
[[nodiscard]] std::string TagValue(std::span<const Tag> tags, std::string_view name);

class Game {
 public:
  // A place in the tree: the start, or a move with the position after it. Valid as the tree grows.
  enum class Node : std::uint32_t {};
  static constexpr Node kRoot{0};

  explicit Game(const Position& start);

  // In the order first set. FEN and SetUp are not among them: the start position stands for both.
  [[nodiscard]] const std::vector<Tag>& tags() const { return tags_; }
  [[nodiscard]] std::string TagValue(std::string_view name) const {
    return miner::TagValue(tags_, name);
  }
  void SetTag(std::string_view name, std::string_view value);

  [[nodiscard]] const Position& start() const { return position(kRoot); }

  // Nodes are numbered from 0 in the order added, so a parent comes before its children.
  [[nodiscard]] std::size_t NodeCount() const { return nodes_.size(); }
  [[nodiscard]] static Node NodeAt(std::size_t index) { return static_cast<Node>(index); }

  // References and spans last until the next move is added. The root has no move and no parent.
  [[nodiscard]] const Position& position(Node node) const { return At(node).position; }
  [[nodiscard]] const Move& move(Node node) const { return At(node).move; }
  [[nodiscard]] Node parent(Node node) const { return At(node).parent; }
  // The continuation first, then the variations.
  [[nodiscard]] std::span<const Node> children(Node node) const {
    return {At(node).children.data(), At(node).children.size()};
  }
  [[nodiscard]] const Notes& notes(Node node) const { return At(node).notes; }
  [[nodiscard]] Notes& notes(Node node) { return nodes_[static_cast<std::size_t>(node)].notes; }

  // Adds a legal move as the last child, even if an equal one is there.
  Node AddMove(Node parent, Move move);
  // Follows moves that are there already and adds the rest. Gives the line's last node.
  Node AddLine(Node parent, std::span<const Move> line);

  [[nodiscard]] std::optional<Node> FindChild(Node parent, const Move& move) const;
  // The first children from `from` on, without `from` itself.
  [[nodiscard]] std::vector<Node> MainLine(Node from = kRoot) const;
  // The nodes that lead to `node`, with it and without the root.
  [[nodiscard]] std::vector<Node> PathTo(Node node) const;
  [[nodiscard]] std::vector<Move> MovesOf(std::span<const Node> nodes) const;

 private:
  struct Entry {
    Position position;
    Move move;
    Node parent;
    absl::InlinedVector<Node, 4> children;
    Notes notes;
  };

  [[nodiscard]] const Entry& At(Node node) const { return nodes_[static_cast<std::size_t>(node)]; }

  std::vector<Tag> tags_;
  std::vector<Entry> nodes_;
};

}  // namespace miner
