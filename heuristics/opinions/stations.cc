#include "heuristics/opinions/stations.h"

#include <algorithm>

#include "chess/legal_moves.h"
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

std::vector<Junction> Stations::JunctionsAround(Game::Node node) const {
  std::vector<Junction> junctions = {{game_.start()}};
  for (const Game::Node earlier : game_.PathTo(node))
    junctions.push_back({game_.position(earlier)});
  const Game::Node after = at(node).next.front();
  AddJunctions(after, {game_.position(after)}, junctions);
  return junctions;
}

// Past the last station it follows the game as far as that goes, and Black may reply in any way.
void Stations::AddJunctions(Game::Node node, const Junction& here,
                            std::vector<Junction>& junctions) const {
  junctions.push_back(here);
  if (here.way.size() + 1 == kTransposedPlies) return;
  const auto station = stations_.find(node);
  std::span<const Game::Node> next = game_.children(node);
  if (station != stations_.end() && !station->second.next.empty()) {
    next = station->second.next;
  } else if (here.position.turn() == Color::kBlack) {
    for (const Move& reply : LegalMoves(here.position)) {
      junctions.push_back({here.position.After(reply), here.unique_moves, here.way});
      junctions.back().way.push_back(reply);
    }
  }
  for (const Game::Node child : next) {
    Junction junction{game_.position(child), here.unique_moves, here.way};
    junction.way.push_back(game_.move(child));
    if (station != stations_.end() && station->second.is_unique) {
      junction.unique_moves.push_back(game_.move(child));
    }
    AddJunctions(child, junction, junctions);
  }
}

}  // namespace miner
