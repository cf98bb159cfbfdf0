#include "heuristics/opinions/steering.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "heuristics/moves/distance.h"
#include "heuristics/moves/dual_test.h"
#include "heuristics/moves/meeting.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::size_t kMostLikelyReplies = 3;
constexpr int kPliesOfSteering = 5;

// Of the men of `target`, those whose like does not stand there.
int Displaced(const Board& board, const Board& target, Color color) {
  int men = 0;
  for (const Role role : kRoles) {
    men += (target.Of(Piece{color, role}) & ~board.Of(Piece{color, role})).Count();
  }
  return men;
}

}  // namespace

std::optional<Rival::Kind> Steering::Rejoined(std::span<const Move> played) const {
  const Junction* junction = forbidden_.Met(forbidden_.AfterLine(played));
  if (junction == nullptr) return std::nullopt;
  const std::span<const Move> way = junction->way;
  return junction->is_ahead ? ShapeOf(played.front(), main_, {&way, 1}) : Rival::Kind::kTimeWaster;
}

std::optional<Move> Steering::ReplyBack(const RouteState& state) const {
  for (const Move& reply : LegalMoves(state.position)) {
    if (forbidden_.Met(forbidden_.After(state, reply)) != nullptr) return reply;
  }
  return std::nullopt;
}

std::vector<Move> Steering::MovesBack(std::span<const Move> played) const {
  const RouteState state = forbidden_.AfterLine(played);
  std::vector<Move> moves;
  for (const Move& move : LegalMoves(state.position)) {
    const RouteState next = forbidden_.After(state, move);
    if (forbidden_.Met(next) != nullptr || ReplyBack(next)) moves.push_back(move);
  }
  return moves;
}

absl::StatusOr<std::optional<bool>> Steering::MustReturn(Inquiry& inquiry, Goal goal,
                                                         std::vector<Move>& played) const {
  const RouteState state = forbidden_.AfterLine(played);
  DualTest test(inquiry.tables(), goal, state.position, forbidden_.JunctionsFrom(state));
  Meter meter({});
  MINER_ASSIGN_OR_RETURN(const std::optional<bool> returns, test.MustReturnAfter({}, meter));
  if (returns == true) std::ranges::copy(test.PlayOn({}), std::back_inserter(played));
  return returns;
}

bool Steering::IsInPhase(const Position& position) const {
  const Slice slice = Slice::Of(position.board());
  return std::ranges::any_of(forbidden_.junctions(), [&](const Junction& junction) {
    return Slice::Of(junction.position.board()) == slice;
  });
}

// Those that put Black's men where a junction has them, or that the line has too; nearest first.
std::vector<Move> Steering::LikelyReplies(const Position& position, int plies) const {
  std::vector<std::pair<int, Move>> likely;
  for (const Move& reply : LegalMoves(position)) {
    const Position next = position.After(reply);
    std::optional<int> distance;
    for (const Junction& junction : forbidden_.junctions()) {
      const Board& target = junction.position.board();
      if (junction.position.MenCount() > next.MenCount() ||
          FewestPlies(next, junction.position) >= plies)
        continue;
      const int black = Displaced(next.board(), target, Color::kBlack);
      if (black > 0 && black >= Displaced(position.board(), target, Color::kBlack)) continue;
      const int men = 2 * black + Displaced(next.board(), target, Color::kWhite);
      distance = std::min(distance.value_or(men), men);
    }
    if (distance) likely.emplace_back(*distance, reply);
  }
  std::sort(likely.begin(), likely.end());
  std::vector<Move> replies;
  for (const auto& [distance, reply] : likely) {
    if (replies.size() < kMostLikelyReplies) replies.push_back(reply);
  }
  return replies;
}

absl::StatusOr<std::optional<Move>> Steering::Reply(Inquiry& inquiry, std::vector<Move> played,
                                                    std::uint64_t nodes) const {
  return ReplyWithin(inquiry, std::move(played), nodes, kPliesOfSteering);
}

absl::StatusOr<std::optional<Move>> Steering::ReplyWithin(Inquiry& inquiry,
                                                          std::vector<Move> played,
                                                          std::uint64_t nodes, int plies) const {
  const RouteState state = forbidden_.AfterLine(played);
  if (const std::optional<Move> back = ReplyBack(state); back || plies < 2) return back;
  const Position start = forbidden_.start().position;
  const std::size_t length = played.size();
  for (const Move& reply : LikelyReplies(state.position, plies)) {
    if (IsFinale(state.position.After(reply))) continue;
    played.resize(length);
    played.push_back(reply);
    MINER_ASSIGN_OR_RETURN(const Analysis best, inquiry.Ask({start, played, {}, nodes}));
    played.push_back(best.line.front());
    if (Rejoined(played)) return std::optional(reply);
    MINER_ASSIGN_OR_RETURN(const auto next, ReplyWithin(inquiry, played, nodes, plies - 2));
    if (next) return std::optional(reply);
  }
  return std::nullopt;
}

}  // namespace miner
