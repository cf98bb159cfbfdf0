#include "heuristics/moves/forced_returns.h"

#include <algorithm>

#include "chess/play/legal_moves.h"
#include "heuristics/moves/distance.h"
#include "platform/status.h"

namespace miner {
namespace {

using Positions = absl::InlinedVector<Position, 2>;

// The position before a move, and the same with any rights that this move would have ended: to
// castle with some of `rooks`, or to capture en passant.
Positions WithEndedRights(const RetroMove& retro, const Position& after, Bitboard rooks) {
  Positions positions = {retro.before};
  const auto add_to_each = [&](const auto& grant) {
    for (std::size_t i = 0, count = positions.size(); i < count; ++i) {
      Setup setup = positions[i].setup();
      grant(setup);
      const absl::StatusOr<Position> granted = Position::FromSetup(setup);
      if (granted.ok() && granted->After(retro.move) == after &&
          std::find(positions.begin(), positions.end(), *granted) == positions.end()) {
        positions.push_back(*granted);
      }
    }
  };
  for (const Square rook : rooks & ~retro.before.castling_rooks()) {
    add_to_each([rook](Setup& setup) { setup.castling_rooks |= Bitboard::Of(rook); });
  }
  if (retro.before.en_passant()) return positions;
  const Board& board = retro.before.board();
  const Color last = Opposite(retro.before.turn());
  for (const Square pawn :
       board.Of(Piece{last, Role::kPawn}) & Bitboard::Rank(RelativeRank(last, 3))) {
    const Square skipped = *pawn.Offset(0, -Forward(last));
    if ((PawnAttacks(last, skipped) & board.Of(Piece{Opposite(last), Role::kPawn})).Empty())
      continue;
    add_to_each([skipped](Setup& setup) { setup.en_passant = skipped; });
  }
  return positions;
}

}  // namespace

absl::StatusOr<std::optional<bool>> ForcedReturns::MustReturn(const RouteState& state,
                                                              Meter& meter) {
  const Slice slice = Slice::Of(state.position.board());
  const auto is_ahead = [&](const Junction& junction) {
    return MayLeadTo(slice, Slice::Of(junction.position.board()));
  };
  if (std::ranges::none_of(forbidden_.junctions(), is_ahead)) return false;
  if (order_.empty()) MINER_RETURN_IF_ERROR(GatherForbidden());
  while (!gathered_.contains(state)) {
    if (looked_before_ == order_.size()) return false;
    if (meter.IsSpent()) return std::nullopt;
    meter.Spend();
    const RouteState next = order_[looked_before_++];
    MINER_RETURN_IF_ERROR(GatherBefore(next));
  }
  return true;
}

std::optional<Move> ForcedReturns::ChoiceAt(const RouteState& state) const {
  const auto found = gathered_.find(state);
  return found == gathered_.end() ? std::nullopt : found->second;
}

absl::Status ForcedReturns::GatherForbidden() {
  for (const RouteState& state : forbidden_.States()) {
    if (!MayArise(state.position)) continue;
    MINER_ASSIGN_OR_RETURN(const bool holds, Achieves(oracle_, Goal::kDraw, state.position));
    if (holds && gathered_.try_emplace(state).second) order_.push_back(state);
  }
  return absl::OkStatus();
}

absl::Status ForcedReturns::GatherBefore(const RouteState& state) {
  const Position start = forbidden_.start().position;
  const bool has_all_men = state.position.MenCount() == start.MenCount();
  absl::Status status;
  const auto consider = [&](const RetroMove& retro) {
    if (retro.move.IsCapture() && has_all_men) return true;  // Only captures are left to try.
    if (retro.move.IsZeroing() && !MayArise(retro.before)) return false;
    if ((retro.before.castling_rooks() & ~start.castling_rooks()).Any()) return false;
    for (const Position& before : WithEndedRights(retro, state.position, start.castling_rooks())) {
      for (const RouteState& earlier : forbidden_.Before(state, retro.move, before)) {
        status.Update(Consider(earlier, retro.move));
      }
    }
    return !status.ok();
  };
  AnyRetroMove(state.position, oracle_.rules(), EnPassantRight::kAsGiven, consider);
  return status;
}

// `move` leads from `state` to one that is gathered.
absl::Status ForcedReturns::Consider(const RouteState& state, const Move& move) {
  if (gathered_.contains(state)) return absl::OkStatus();
  if (state.position.turn() == Color::kBlack) {
    MINER_ASSIGN_OR_RETURN(const bool holds, Achieves(oracle_, Goal::kDraw, state.position));
    if (!holds) return absl::OkStatus();
  } else {
    for (const Move& other : LegalMoves(state.position, oracle_.rules())) {
      const RouteState next = forbidden_.After(state, other);
      if (gathered_.contains(next)) continue;
      MINER_ASSIGN_OR_RETURN(const bool escapes, Achieves(oracle_, Goal::kDraw, next.position));
      if (escapes) return absl::OkStatus();
    }
  }
  gathered_.emplace(state, move);
  order_.push_back(state);
  return absl::OkStatus();
}

bool ForcedReturns::MayArise(const Position& position) {
  const auto [entry, is_new] = may_arise_.try_emplace(Slice::Of(position.board()));
  if (is_new)
    entry->second = MayLeadTo(Slice::Of(forbidden_.start().position.board()), entry->first);
  return entry->second;
}

}  // namespace miner
