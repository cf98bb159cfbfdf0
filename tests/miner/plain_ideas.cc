#include "tests/miner/plain_ideas.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "chess/play/legal_moves.h"
#include "tests/miner/families.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

bool HasJustTheGoal(Goal goal, const Position& position) {
  const Outcome outcome = Unwrap(TestTables().Probe(position, Metric::kResult)).outcome;
  return ForWhite(position, outcome) == (goal == Goal::kWin ? Outcome::kWin : Outcome::kDraw);
}

bool StepsBesideEnemyPawn(const Position& position, const Move& move) {
  const Bitboard enemies = position.board().Of(Piece{Opposite(position.turn()), Role::kPawn});
  return move.role == Role::kPawn && std::abs(move.to.rank() - move.from.rank()) == 2 &&
         (enemies & KingAttacks(move.to) & Bitboard::Rank(move.to.rank())).Any();
}

std::vector<Move> PlainPlay(Goal goal, const Position& position) {
  std::vector<Move> moves;
  for (const Move& move : LegalMoves(position)) {
    if (HasJustTheGoal(goal, position.After(move))) moves.push_back(move);
  }
  if (position.turn() == Color::kWhite) {
    std::ranges::stable_sort(moves, {}, &Move::promotion);
    const auto has_higher = [all = moves](const Move& move) {
      return std::ranges::any_of(all, [&](const Move& other) {
        return other.from == move.from && other.to == move.to && other.promotion < move.promotion;
      });
    };
    std::erase_if(moves, has_higher);
    if (moves.size() > (goal == Goal::kWin ? 4U : 1U)) return {};
    if (moves.size() > 1) {
      const auto plies = [&](const Move& move) {
        return Unwrap(ProbeMove(TestTables(), position, move, Metric::kDtz)).depth.count();
      };
      std::ranges::sort(moves, {}, plies);
      moves.resize(plies(moves[1]) - plies(moves[0]) >= 4 ? 1 : 0);
    }
  }
  std::erase_if(moves, [&](const Move& move) { return StepsBesideEnemyPawn(position, move); });
  return moves;
}

}  // namespace

std::size_t CountLeadingTo(const Family& family, const PlainIdea& idea) {
  using State =
      std::pair<Position, std::size_t>;  // With the count of the moves that have been seen.
  std::vector<State> states;
  std::vector<std::vector<std::size_t>> parents;
  absl::flat_hash_map<State, std::size_t> numbers;
  const auto number_of = [&](const State& state) {
    const auto [entry, added] = numbers.try_emplace(state, states.size());
    if (added) {
      states.push_back(state);
      parents.emplace_back();
    }
    return entry->second;
  };
  for (const Position& start : AllMembers(family)) {
    if (HasJustTheGoal(idea.goal, start)) number_of({start, 0});
  }
  const std::size_t starts = states.size();

  std::vector<std::size_t> marked;
  for (std::size_t number = 0; number < states.size(); ++number) {
    const auto [position, seen] = State(states[number]);
    if (seen == idea.moves.size() && (!idea.ends || idea.ends(position))) {
      marked.push_back(number);
      continue;
    }
    for (const Move& move : PlainPlay(idea.goal, position)) {
      const bool is_next = seen < idea.moves.size() && idea.moves[seen](position, move);
      const std::size_t next = number_of({position.After(move), is_next ? seen + 1 : seen});
      parents[next].push_back(number);
    }
  }
  std::vector<bool> is_marked(states.size());
  for (const std::size_t end : marked) is_marked[end] = true;
  std::set<Board> classes;
  for (std::size_t i = 0; i < marked.size(); ++i) {
    for (const std::size_t parent : parents[marked[i]]) {
      if (is_marked[parent]) continue;
      is_marked[parent] = true;
      marked.push_back(parent);
      if (parent < starts) classes.insert(ClassOf(states[parent].first));
    }
  }
  return classes.size();
}

}  // namespace miner
