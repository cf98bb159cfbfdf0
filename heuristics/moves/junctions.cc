#include "heuristics/moves/junctions.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "heuristics/moves/meeting.h"

namespace miner {
namespace {

// Each may double the work.
constexpr std::size_t kMostWatchedMoves = 6;

Role LandedRole(const Move& move) { return move.promotion.value_or(move.role); }

void AddLikeFinales(const Junction& finale, std::vector<Junction>& junctions) {
  const Meeting meeting(finale.position);
  if (!meeting.is_finale()) return;
  const Board& board = finale.position.board();
  for (const Square from : board.Of(Color::kBlack) & ~board.Of(Role::kPawn)) {
    for (const Square to : ~board.Occupied()) {
      Board other = board;
      other.Clear(from);
      other.Put(*board.At(from), to);
      const std::optional<Position> position = Position::FromBoard(other, finale.position.turn());
      if (position && Meeting(*position) == meeting)
        junctions.push_back({*position, true, finale.way});
    }
  }
}

}  // namespace

std::vector<Junction> JunctionsSoFar(const StudyMove& main) {
  std::vector<Junction> junctions = {{main.position.After(main.move)}, {main.position}};
  const Board& board = main.position.board();
  for (auto before = main.earlier.rbegin(); before != main.earlier.rend(); ++before) {
    if (before->MenCount() != main.position.MenCount() ||
        before->board().Of(Role::kPawn) != board.Of(Role::kPawn)) {
      break;
    }
    junctions.push_back({*before});
  }
  return junctions;
}

std::vector<Junction> JunctionsAhead(const StudyMove& main, Sequels sequels) {
  std::vector<Junction> junctions = JunctionsSoFar(main);
  const Position played = main.position.After(main.move);
  AddLikeFinales({played}, junctions);
  for (const std::span<const Move> sequel : sequels) {
    Junction junction{played, true};
    for (const Move& move : sequel.first(std::min(sequel.size(), kRejoiningPlies - 1))) {
      junction.position = junction.position.After(move);
      junction.way.push_back(move);
      junctions.push_back(junction);
    }
    if (!sequel.empty()) AddLikeFinales(junction, junctions);
  }
  if (main.move.promotion) {
    for (const Move& capture : LegalMovesTo(played, Bitboard::Of(main.move.to))) {
      junctions.push_back({played.After(capture), true, {capture}});
    }
  }
  return junctions;
}

bool CanBeSkipped(const Move& move, const Position& start, const Junction& junction) {
  const Piece man{Color::kWhite, LandedRole(move)};
  return start.board().Of(man).Has(move.to) || !junction.position.board().Of(man).Has(move.to);
}

Rival::Kind ShapeOf(const Move& rival, const Move& main, Sequels sequels) {
  const auto is_rivals = [&](const Move& move) {
    return move.from == rival.from && move.to == rival.to;
  };
  // A queen in place of a lesser piece takes away the point of the promotion.
  if (rival.IsUnderPromotion() && is_rivals(main)) return Rival::Kind::kPromotion;
  for (const std::span<const Move> sequel : sequels) {
    for (std::size_t ply = 1; ply < std::min(sequel.size(), kRejoiningPlies - 1); ply += 2) {
      if (is_rivals(sequel[ply])) return Rival::Kind::kMoveOrder;
    }
  }
  return Rival::Kind::kRoute;
}

ForbiddenPositions::ForbiddenPositions(const Position& start, std::vector<Junction> junctions)
    : start_(start) {
  for (Junction& junction : junctions) {
    std::erase_if(junction.unique_moves,
                  [&](const Move& move) { return !CanBeSkipped(move, start, junction); });
    std::uint32_t needed = 0;
    bool is_watched = true;
    for (const Move& move : junction.unique_moves) {
      if (BitOf(move) == 0 && watched_.size() < kMostWatchedMoves) watched_.push_back(move);
      needed |= BitOf(move);
      is_watched = is_watched && BitOf(move) != 0;
    }
    is_complete_ = is_complete_ && is_watched;
    if (!is_watched) continue;
    auto& here = at_[junction.position];
    const auto asks_less = [needed](const auto& other) { return (other.second & ~needed) == 0; };
    if (std::any_of(here.begin(), here.end(), asks_less)) continue;
    here.emplace_back(junctions_.size(), needed);
    junctions_.push_back(std::move(junction));
  }
}

std::uint32_t ForbiddenPositions::BitOf(const Move& move) const {
  for (std::size_t i = 0; i < watched_.size(); ++i) {
    if (watched_[i].to == move.to && LandedRole(watched_[i]) == LandedRole(move)) return 1U << i;
  }
  return 0;
}

RouteState ForbiddenPositions::After(const RouteState& state, const Move& move) const {
  const bool is_whites = state.position.turn() == Color::kWhite;
  return {state.position.After(move), state.played | (is_whites ? BitOf(move) : 0)};
}

RouteState ForbiddenPositions::AfterLine(std::span<const Move> line) const {
  RouteState state = start();
  for (const Move& move : line) state = After(state, move);
  return state;
}

absl::InlinedVector<RouteState, 2> ForbiddenPositions::Before(const RouteState& state,
                                                              const Move& move,
                                                              const Position& before) const {
  const std::uint32_t bit = before.turn() == Color::kWhite ? BitOf(move) : 0;
  if (bit == 0) return {{before, state.played}};
  if ((state.played & bit) == 0) return {};
  return {{before, state.played}, {before, state.played & ~bit}};
}

const Junction* ForbiddenPositions::Met(const RouteState& state) const {
  const auto here = at_.find(state.position);
  if (here == at_.end()) return nullptr;
  for (const auto& [index, needed] : here->second) {
    if ((needed & ~state.played) == 0) return &junctions_[index];
  }
  return nullptr;
}

std::vector<Junction> ForbiddenPositions::JunctionsFrom(const RouteState& state) const {
  std::vector<Junction> junctions = junctions_;
  for (Junction& junction : junctions) {
    std::erase_if(junction.unique_moves,
                  [&](const Move& move) { return (BitOf(move) & state.played) != 0; });
  }
  return junctions;
}

std::vector<RouteState> ForbiddenPositions::States() const {
  std::vector<RouteState> states;
  for (const Junction& junction : junctions_) {
    for (std::uint32_t played = 0; played < 1U << watched_.size(); ++played) {
      if (Met({junction.position, played}) == &junction)
        states.push_back({junction.position, played});
    }
  }
  return states;
}

}  // namespace miner
