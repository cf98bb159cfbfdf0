#include "chess/play/game.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"

namespace miner {
namespace {

// Lines wrap anywhere, so white space inside a marker means nothing. "<cook XY>" names its finder.
bool HoldsMarker(std::string_view comment, Marker marker) {
  if (comment.find('<') == std::string_view::npos) return false;
  std::string squeezed;
  for (const char letter : comment) {
    if (!absl::ascii_isspace(letter)) squeezed += absl::ascii_tolower(letter);
  }
  std::string_view wanted = MarkerText(marker);
  if (marker == Marker::kCook || marker == Marker::kMinorDual) wanted.remove_suffix(1);
  return squeezed.find(wanted) != std::string::npos;
}

}  // namespace

std::string_view NagSuffix(Nag nag) {
  constexpr std::array<std::string_view, 7> kSuffixes = {"", "!", "?", "!!", "??", "!?", "?!"};
  const auto index = static_cast<std::size_t>(nag);
  return index < kSuffixes.size() ? kSuffixes[index] : "";
}

std::string_view MarkerText(Marker marker) {
  constexpr std::array<std::string_view, 5> kTexts = {"<main>", "<eg>", "<cook>", "<or>",
                                                      "<minor_dual>"};
  return kTexts[static_cast<std::size_t>(marker)];
}

bool Notes::Has(Nag nag) const { return std::find(nags.begin(), nags.end(), nag) != nags.end(); }

bool Notes::Has(Marker marker) const {
  return HoldsMarker(before, marker) || HoldsMarker(comment, marker);
}

void Notes::Add(Nag nag) {
  if (!Has(nag)) nags.push_back(nag);
}

void Notes::Add(Marker marker) {
  if (!Has(marker)) AddComment(MarkerText(marker));
}

void Notes::AddComment(std::string_view text) {
  if (!comment.empty() && !text.empty()) comment += ' ';
  comment += text;
}

Game::Game(const Position& start) { nodes_.push_back({start, Move::Pass(), kRoot, {}, {}}); }

std::string TagValue(std::span<const Tag> tags, std::string_view name) {
  for (const Tag& tag : tags) {
    if (tag.name == name) return tag.value;
  }
  return "";
}

void Game::SetTag(std::string_view name, std::string_view value) {
  if (name == "FEN" || name == "SetUp") return;
  for (Tag& tag : tags_) {
    if (tag.name != name) continue;
    tag.value = value;
    return;
  }
  tags_.push_back({std::string(name), std::string(value)});
}

Game::Node Game::AddMove(Node parent, Move move) {
  const Node child = NodeAt(nodes_.size());
  nodes_.push_back({position(parent).After(move), move, parent, {}, {}});
  nodes_[static_cast<std::size_t>(parent)].children.push_back(child);
  return child;
}

Game::Node Game::AddLine(Node parent, std::span<const Move> line) {
  for (const Move& move : line) {
    const std::optional<Node> child = FindChild(parent, move);
    parent = child ? *child : AddMove(parent, move);
  }
  return parent;
}

std::optional<Game::Node> Game::FindChild(Node parent, const Move& move) const {
  for (const Node child : children(parent)) {
    if (At(child).move == move) return child;
  }
  return std::nullopt;
}

std::vector<Game::Node> Game::MainLine(Node from) const {
  std::vector<Node> line;
  while (!children(from).empty()) {
    from = children(from).front();
    line.push_back(from);
  }
  return line;
}

std::vector<Game::Node> Game::PathTo(Node node) const {
  std::vector<Node> path;
  for (; node != kRoot; node = parent(node)) path.push_back(node);
  std::reverse(path.begin(), path.end());
  return path;
}

std::vector<Move> Game::MovesOf(std::span<const Node> nodes) const {
  std::vector<Move> moves;
  for (const Node node : nodes) moves.push_back(move(node));
  return moves;
}

}  // namespace miner
