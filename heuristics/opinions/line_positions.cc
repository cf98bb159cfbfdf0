#include "heuristics/opinions/line_positions.h"

#include <algorithm>

#include "heuristics/moves/meeting.h"
#include "heuristics/opinions/inquiry.h"

namespace miner {
namespace {

std::vector<Move> OpenRivals(const JudgedMove& move) {
  if (move.standing == Standing::kUnchecked) return MovesExcept(move.before, {&move.move, 1});
  std::vector<Move> open;
  for (const Rival& rival : move.rivals) {
    if (rival.kind == Rival::Kind::kUndecided) open.push_back(rival.move);
  }
  return open;
}

}  // namespace

LinePositions::LinePositions(const Game& game, const StudyJudgement& judgement) : game_(game) {
  for (const JudgedLine& line : judgement.lines) {
    for (const JudgedMove& move : line.moves) {
      LinePosition& before = Link(move.node);
      if (move.outcome) before.exact = ForWhite(move.before, *move.outcome);
      if (move.part != JudgedMove::Part::kSolution) continue;
      before.is_solution = true;
      before.is_unique = move.IsUnique();
      if (move.by_bounds && move.is_open && move.IsWhite()) before.open_rivals = OpenRivals(move);
    }
    if (line.moves.empty() || !line.final_outcome) continue;
    const Game::Node last = line.moves.back().node;
    at(last).exact = ForWhite(game.position(last), *line.final_outcome);
  }
}

LinePositions::LinePositions(const Game& game, std::span<const Move> proposed) : game_(game) {
  Game::Node node = Game::kRoot;
  for (const Move& move : proposed) {
    const bool is_key = game.position(node).turn() == Color::kWhite;
    node = game.FindChild(node, move).value();
    Link(node).is_solution = true;
    if (is_key) break;
  }
}

void LinePositions::NoteResultOfStart(Outcome outcome) {
  const Position& start = game_.start();
  LinePosition& place = at(Game::kRoot);
  place.exact = ForWhite(start, outcome);
  if (start.turn() == Color::kWhite) place.open_rivals = MovesExcept(start, {});
}

// Gives the position before the move.
LinePosition& LinePositions::Link(Game::Node node) {
  LinePosition& before = at(game_.parent(node));
  if (places_.try_emplace(node, LinePosition{before.ply + 1}).second) before.next.push_back(node);
  return before;
}

std::vector<Game::Node> LinePositions::Backwards() const {
  std::vector<Game::Node> nodes;
  for (auto entry = places_.rbegin(); entry != places_.rend(); ++entry) {
    nodes.push_back(entry->first);
  }
  return nodes;
}

bool LinePositions::EndsInRepetition(Game::Node node) const {
  if (!at(node).next.empty()) return false;
  for (Game::Node earlier = node; earlier != Game::kRoot;) {
    earlier = game_.parent(earlier);
    if (game_.position(earlier) == game_.position(node)) return true;
  }
  return false;
}

bool LinePositions::HasPointAfter(Game::Node node) const {
  for (std::vector<Game::Node> ahead = {node}; !ahead.empty();) {
    const LinePosition& place = at(ahead.back());
    if (place.is_unique || IsFinale(game_.position(ahead.back()))) return true;
    const bool is_whites = game_.position(ahead.back()).turn() == Color::kWhite;
    ahead.pop_back();
    if (place.is_solution && is_whites && game_.notes(place.next.front()).IsMarkedAsGood())
      return true;
    if (place.is_solution) ahead.insert(ahead.end(), place.next.begin(), place.next.end());
  }
  return false;
}

std::vector<Junction> LinePositions::JunctionsAround(Goal goal, Game::Node node) const {
  std::vector<Position> earlier = PositionsAlong(game_.start(), game_.MovesOf(game_.PathTo(node)));
  earlier.pop_back();
  const Game::Node after = at(node).next.front();
  std::vector<std::vector<Move>> sequels;
  AddSequels(after, {}, sequels);
  std::vector<Junction> junctions =
      JunctionsAhead({goal, game_.position(node), game_.move(after), earlier},
                     std::vector<std::span<const Move>>(sequels.begin(), sequels.end()));
  for (Junction& junction : junctions) {
    std::optional<Game::Node> passed = after;
    for (auto move = junction.way.begin(); passed && move != junction.way.end(); ++move) {
      const auto place = places_.find(*passed);
      if (place != places_.end() && place->second.is_unique) junction.unique_moves.push_back(*move);
      passed = game_.FindChild(*passed, *move);
    }
  }
  return junctions;
}

// Past the last position it follows the game as far as that goes.
void LinePositions::AddSequels(Game::Node node, std::vector<Move> way,
                               std::vector<std::vector<Move>>& sequels) const {
  std::span<const Game::Node> next = game_.children(node);
  if (next.empty() || way.size() == kRejoiningPlies) return sequels.push_back(std::move(way));
  const auto place = places_.find(node);
  next = place == places_.end() || place->second.next.empty() ? next.first(1) : place->second.next;
  way.emplace_back();
  for (const Game::Node child : next) {
    way.back() = game_.move(child);
    AddSequels(child, way, sequels);
  }
}

}  // namespace miner
