#include "heuristics/opinions/stations.h"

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

Stations::Stations(const Game& game, const StudyJudgement& judgement) : game_(game) {
  for (const JudgedLine& line : judgement.lines) {
    for (const JudgedMove& move : line.moves) {
      Station& before = Link(move.node);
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

Stations::Stations(const Game& game, std::span<const Move> proposed) : game_(game) {
  Game::Node node = Game::kRoot;
  for (const Move& move : proposed) {
    const bool is_key = game.position(node).turn() == Color::kWhite;
    node = game.FindChild(node, move).value();
    Link(node).is_solution = true;
    if (is_key) break;
  }
}

void Stations::NoteResultOfStart(Outcome outcome) {
  const Position& start = game_.start();
  Station& station = at(Game::kRoot);
  station.exact = ForWhite(start, outcome);
  if (start.turn() == Color::kWhite) station.open_rivals = MovesExcept(start, {});
}

// Gives the station before the move.
Station& Stations::Link(Game::Node node) {
  Station& before = at(game_.parent(node));
  if (stations_.try_emplace(node, Station{before.ply + 1}).second) before.next.push_back(node);
  return before;
}

std::vector<Game::Node> Stations::Backwards() const {
  std::vector<Game::Node> nodes;
  for (auto entry = stations_.rbegin(); entry != stations_.rend(); ++entry) {
    nodes.push_back(entry->first);
  }
  return nodes;
}

bool Stations::EndsInRepetition(Game::Node node) const {
  if (!at(node).next.empty()) return false;
  for (Game::Node earlier = node; earlier != Game::kRoot;) {
    earlier = game_.parent(earlier);
    if (game_.position(earlier) == game_.position(node)) return true;
  }
  return false;
}

bool Stations::HasPointAfter(Game::Node node) const {
  for (std::vector<Game::Node> ahead = {node}; !ahead.empty();) {
    const Station& station = at(ahead.back());
    if (station.is_unique || IsFinale(game_.position(ahead.back()))) return true;
    const bool is_whites = game_.position(ahead.back()).turn() == Color::kWhite;
    ahead.pop_back();
    if (station.is_solution && is_whites && game_.notes(station.next.front()).IsMarkedAsGood())
      return true;
    if (station.is_solution) ahead.insert(ahead.end(), station.next.begin(), station.next.end());
  }
  return false;
}

std::vector<Junction> Stations::JunctionsAround(Goal goal, Game::Node node) const {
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
      const auto station = stations_.find(*passed);
      if (station != stations_.end() && station->second.is_unique)
        junction.unique_moves.push_back(*move);
      passed = game_.FindChild(*passed, *move);
    }
  }
  return junctions;
}

// Past the last station it follows the game as far as that goes.
void Stations::AddSequels(Game::Node node, std::vector<Move> way,
                          std::vector<std::vector<Move>>& sequels) const {
  std::span<const Game::Node> next = game_.children(node);
  if (next.empty() || way.size() == kRejoiningPlies) return sequels.push_back(std::move(way));
  const auto station = stations_.find(node);
  next = station == stations_.end() || station->second.next.empty() ? next.first(1)
                                                                    : station->second.next;
  way.emplace_back();
  for (const Game::Node child : next) {
    way.back() = game_.move(child);
    AddSequels(child, way, sequels);
  }
}

}  // namespace miner
