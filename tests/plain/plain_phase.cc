#include "tests/plain/plain_phase.h"

#include <algorithm>

#include "chess/board/material.h"
#include "chess/play/legal_moves.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr std::size_t kMostEntries = std::size_t{1} << 25;

Value WithNoMove(const Position& position, Rules rules) {
  if (position.InCheck()) return {Outcome::kLoss, Plies(0)};
  if (rules == Rules::kStalemateWins) return {Outcome::kLoss, Plies(0)};
  if (rules == Rules::kStalemateHalf) return {Outcome::kLesserLoss, Plies(0)};
  return {};
}

}  // namespace

PlainPhase::PlainPhase(const Position& sample, Metric metric, Oracle& below, Declared declared)
    : metric_(metric),
      below_(below),
      rules_(below.rules()),
      declared_(std::move(declared)),
      index_(sample, /*fold=*/declared_.positions.empty()) {}

absl::StatusOr<std::unique_ptr<PlainPhase>> PlainPhase::Solve(const Position& sample, Metric metric,
                                                              Oracle& below, Declared declared) {
  std::unique_ptr<PlainPhase> phase(new PlainPhase(sample, metric, below, std::move(declared)));
  if (phase->index_.size() > kMostEntries) {
    return absl::ResourceExhaustedError("too many pieces for the plain solver");
  }
  MINER_RETURN_IF_ERROR(phase->SettleAll());
  return phase;
}

absl::StatusOr<Value> PlainPhase::ValueOf(const Position& position) const {
  if (const std::optional<Value> declared = DeclaredValue(position)) return *declared;
  if (position.en_passant()) return BestMove(position, /*exits_only=*/false);
  return entries_[index_.NumberOf(position)].value();
}

absl::StatusOr<Value> PlainPhase::ValueOf(const Position& position, const Move& move) const {
  const Position next = position.After(move);
  MINER_ASSIGN_OR_RETURN(const Value after,
                         Leaves(position, move) ? below_.Probe(next, metric_) : ValueOf(next));
  return OnePlyEarlier(after, metric_ == Metric::kDtc
                                  ? Material::Of(next.board()) != Material::Of(position.board())
                                  : move.IsZeroing());
}

// As in Dijkstra's algorithm, nothing settled later can improve on the first proposal in the
// agenda. What is never proposed stays a draw.
absl::Status PlainPhase::SettleAll() {
  entries_.resize(index_.size());
  for (std::size_t number = 0; number < entries_.size(); ++number) {
    const std::optional<Position> position = index_.PositionAt(number);
    if (!position) continue;
    if (const std::optional<Value> declared = DeclaredValue(*position)) {
      Propose(number, *declared);
      continue;
    }
    MINER_ASSIGN_OR_RETURN(const Value value, BestMove(*position, /*exits_only=*/true));
    Propose(number, value);
  }
  while (!agenda_.empty()) {
    const auto batch = agenda_.extract(agenda_.begin());
    for (const std::uint32_t number : batch.mapped()) {
      if (!entries_[number].settled) MINER_RETURN_IF_ERROR(Settle(number));
    }
  }
  return absl::OkStatus();
}

absl::Status PlainPhase::Settle(std::size_t number) {
  entries_[number].settled = true;
  const Value gained = OnePlyEarlier(entries_[number].value(), /*zeroing=*/false);
  for (const Position& before : Predecessors(*index_.PositionAt(number))) {
    const std::size_t earlier = index_.NumberOf(before);
    const Entry entry = entries_[earlier];
    if (entry.settled || DeclaredValue(before)) continue;
    if (gained.outcome > Outcome::kDraw) {
      if (gained.IsBetterThan(entry.value())) Propose(earlier, gained);
    } else if (entry.outcome == Outcome::kDraw && !CanAvoidLoss(before)) {
      MINER_ASSIGN_OR_RETURN(const Value value, BestMove(before, /*exits_only=*/false));
      Propose(earlier, value);
    }
  }
  return absl::OkStatus();
}

void PlainPhase::Propose(std::size_t number, Value value) {
  if (value.outcome == Outcome::kDraw) return;
  entries_[number] = {value.outcome, false, static_cast<std::int16_t>(value.depth.count())};
  const bool lesser = value.outcome == Outcome::kLesserWin || value.outcome == Outcome::kLesserLoss;
  agenda_[{lesser, value.depth}].push_back(static_cast<std::uint32_t>(number));
}

std::optional<Value> PlainPhase::DeclaredValue(const Position& position) const {
  if (std::ranges::find(declared_.positions, position) == declared_.positions.end())
    return std::nullopt;
  const bool is_whites = position.turn() == Color::kWhite;
  return Value{is_whites ? declared_.for_white : Reversed(declared_.for_white)};
}

bool PlainPhase::Leaves(const Position& position, const Move& move) {
  if (move.IsZeroing()) return true;
  return position.castling_rooks().Any() &&
         position.After(move).castling_rooks() != position.castling_rooks();
}

// Whether a move within the phase leads to a position that is not yet settled.
bool PlainPhase::CanAvoidLoss(const Position& position) const {
  const MoveList moves = LegalMoves(position, rules_);
  return std::any_of(moves.begin(), moves.end(), [&](const Move& move) {
    return !Leaves(position, move) && !entries_[index_.NumberOf(position.After(move))].settled;
  });
}

Value PlainPhase::OnePlyEarlier(Value after, bool zeroing) const {
  if (after.outcome == Outcome::kDraw) return {};
  const Plies depth = zeroing && metric_ != Metric::kDtm ? Plies(1) : after.depth.Next();
  const bool too_slow = rules_ == Rules::kFiftyMove && depth > kFiftyMoves;
  if (too_slow && after.outcome == Outcome::kLoss) return {Outcome::kLesserWin, depth};
  if (too_slow && after.outcome == Outcome::kWin) return {Outcome::kLesserLoss, depth};
  return {Reversed(after.outcome), depth};
}

// With `exits_only`, a move within the phase counts as a draw. A win at once ends the search, so
// that tables which nothing depends on stay unsolved.
absl::StatusOr<Value> PlainPhase::BestMove(const Position& position, bool exits_only) const {
  const MoveList moves = LegalMoves(position, rules_);
  if (moves.empty()) return WithNoMove(position, rules_);
  Value best{Outcome::kLoss, Plies(0)};
  for (const Move& move : moves) {
    Value value;
    if (!exits_only || Leaves(position, move)) {
      MINER_ASSIGN_OR_RETURN(value, ValueOf(position, move));
    }
    if (value.IsBetterThan(best)) best = value;
    if (best == Value{Outcome::kWin, Plies(1)}) break;
  }
  return best;
}

// The positions of this phase with a move to `position`.
std::vector<Position> PlainPhase::Predecessors(const Position& position) const {
  std::vector<Position> found;
  found.reserve(64);
  const Board& board = position.board();
  const Color mover = Opposite(position.turn());
  for (const Square to : board.Of(mover) & ~board.Of(Role::kPawn)) {
    const Piece piece = *board.At(to);
    for (const Square from : Attacks(piece, to, board.Occupied()) & ~board.Occupied()) {
      Board earlier = board;
      earlier.Clear(to);
      earlier.Put(piece, from);
      if (const auto before = index_.PositionOf(earlier, mover)) found.push_back(*before);
    }
  }
  if (rules_ == Rules::kNullMove) {
    const auto before = index_.PositionOf(board, mover);
    if (before && IsStalemate(*before)) found.push_back(*before);
  }
  return found;
}

}  // namespace miner
