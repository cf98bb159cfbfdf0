#include "solver/bounds/bounded_prober.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "chess/play/legal_moves.h"
#include "platform/status.h"

namespace miner {
namespace {

// A right to capture en passant gives the choice between those captures and the same position
// without the right, if that has a move.
struct Choices {
  std::optional<Position> without_right;
  std::vector<Position> after_captures;
};

Choices ChoicesWithEnPassant(const Position& position, Rules rules) {
  Choices choices;
  for (const Move& move : LegalMoves(position, rules)) {
    if (move.kind == Move::Kind::kEnPassant) {
      choices.after_captures.push_back(position.After(move));
    } else if (!choices.without_right) {
      choices.without_right = Position::FromBoard(position.board(), position.turn());
    }
  }
  return choices;
}

absl::Status NotProved(const Position& position, Refined end) {
  const std::string what = absl::StrCat("the bounds leave a position of ",
                                        Material::Of(position.board()).Name(), " open");
  return end == Refined::kOverBudget
             ? Refuse({Refusal::Cause::kOverBudget}, what + " within the budget")
             : Refuse({Refusal::Cause::kBeyondSolver}, what);
}

}  // namespace

bool BoundedProber::NeedsProof(const Position& position) {
  const std::lock_guard lock(mutex_);
  return !bounds_.IsStored(Slice::Of(position.board())) && !tablebase_.ReadsResult(position);
}

absl::StatusOr<Enclosure> BoundedProber::Enclose(const Position& position, Metric metric) {
  MINER_RETURN_IF_ERROR(CheckNotStopped(tablebase_.options().progress));
  if (!NeedsProof(position)) {
    const Metric asked = tablebase_.ReachesDepths(position) ? metric : Metric::kResult;
    MINER_ASSIGN_OR_RETURN(const Value value, tablebase_.Probe(position, asked));
    return asked == Metric::kDtz ? Enclosure::OfDtz(value) : Enclosure::Of(value.outcome);
  }
  Enclosure enclosure;
  if (position.castling_rooks().Empty()) {
    if (position.en_passant()) return EncloseWithEnPassant(position, metric);
    const std::lock_guard lock(mutex_);
    MINER_ASSIGN_OR_RETURN(enclosure, bounds_.Enclose(position, metric));
  }
  if (enclosure.Exact(metric)) return enclosure;
  const std::optional<Value> end = ValueWithoutTables(position, rules());
  return end ? Enclosure::OfDtz(*end) : enclosure;
}

absl::StatusOr<Enclosure> BoundedProber::EncloseWithEnPassant(const Position& position,
                                                              Metric metric) {
  const Choices choices = ChoicesWithEnPassant(position, rules());
  Enclosure capture = Enclosure::Of(Outcome::kLoss);
  for (const Position& after : choices.after_captures) {
    MINER_ASSIGN_OR_RETURN(const Enclosure next, Enclose(after, Metric::kResult));
    capture = capture.BetterOf(next.Reversed());
  }
  if (capture.outcome() == Outcome::kWin || !choices.without_right) {
    const std::optional<Outcome> outcome = capture.outcome();
    return outcome.value_or(Outcome::kDraw) == Outcome::kDraw
               ? capture
               : Enclosure::OfDtz({capture.at_least, Plies(1)});
  }
  MINER_ASSIGN_OR_RETURN(const Enclosure other, Enclose(*choices.without_right, metric));
  Enclosure best = capture.BetterOf(other);
  // The depth is that of the other moves, unless a capture may win at once.
  if (best.outcome() && best.outcome() == other.outcome()) {
    best.most = other.most;
    best.fewest = capture.at_most == Outcome::kWin ? Plies(1) : other.fewest;
  }
  return best;
}

absl::StatusOr<Refined> BoundedProber::Prove(std::span<const Position> positions,
                                             std::optional<Color> winner, Metric metric,
                                             std::string_view task) {
  const std::lock_guard lock(mutex_);
  std::map<Slice, std::vector<Position>> by_slice;
  bool may_castle = false;
  const auto add = [&](const Position& position) {
    if (NeedsProof(position) && !ValueWithoutTables(position, rules()))
      by_slice[Slice::Of(position.board())].push_back(position);
  };
  for (const Position& position : positions) {
    if (position.castling_rooks().Any()) {
      may_castle = true;
    } else if (position.en_passant()) {
      const Choices choices = ChoicesWithEnPassant(position, rules());
      if (choices.without_right) add(*choices.without_right);
      std::for_each(choices.after_captures.begin(), choices.after_captures.end(), add);
    } else {
      add(position);
    }
  }
  if (tablebase_.options().stored_only && !by_slice.empty())
    return absl::FailedPreconditionError("the bounds are not in the store");
  std::vector<Slice> slices;
  for (const auto& [slice, list] : by_slice) slices.push_back(slice);
  const auto list = [&by_slice](const Slice& slice, Query::TileVisit visit) {
    for (const Position& position : by_slice.at(slice)) {
      const Board& board = position.board();
      visit(board.WithoutKings(), position.turn(),
            Tile::WithKingsOn(Bitboard::Of(board.King(Color::kWhite)),
                              Bitboard::Of(board.King(Color::kBlack))));
    }
  };
  const ByColor<bool> attackers = {{winner != Color::kBlack, winner != Color::kWhite}};
  MINER_ASSIGN_OR_RETURN(const Refined end, bounds_.Refine({slices, list, metric, attackers, task},
                                                           bounds_.left() / parts_));
  return end == Refined::kSettled && may_castle ? Refined::kBeyondSolver : end;
}

absl::StatusOr<Enclosure> BoundedProber::Settle(
    const Position& position, std::optional<Color> winner, Metric metric,
    absl::FunctionRef<bool(const Enclosure&)> is_enough) {
  MINER_ASSIGN_OR_RETURN(Enclosure enclosure, Enclose(position, metric));
  if (is_enough(enclosure)) return enclosure;
  const std::lock_guard lock(mutex_);
  const std::tuple question(position, winner, metric);
  if (const auto failure = failures_.find(question); failure != failures_.end())
    return NotProved(position, failure->second);
  MINER_ASSIGN_OR_RETURN(const Refined end, Prove({&position, 1}, winner, metric));
  MINER_ASSIGN_OR_RETURN(enclosure, Enclose(position, metric));
  if (is_enough(enclosure)) return enclosure;
  return NotProved(position, failures_[question] = end);
}

absl::StatusOr<bool> BoundedProber::Wins(const Position& position, Color winner) {
  const Outcome won = position.turn() == winner ? Outcome::kWin : Outcome::kLoss;
  const auto tells = [won](const Enclosure& known) {
    return known.outcome() || !known.Allows(won);
  };
  MINER_ASSIGN_OR_RETURN(const Enclosure enclosure,
                         Settle(position, winner, Metric::kResult, tells));
  return enclosure.Allows(won);
}

absl::StatusOr<Value> BoundedProber::Probe(const Position& position, Metric metric) {
  if (!NeedsProof(position)) return tablebase_.Probe(position, metric);
  if (SpansPawnMoves(metric))
    return Refuse({Refusal::Cause::kBeyondSolver}, "bounds give no depth but the DTZ");
  MINER_ASSIGN_OR_RETURN(Enclosure known, Enclose(position, metric));
  for (const Metric asked : {Metric::kResult, metric}) {
    if (known.Exact(asked)) continue;
    std::optional<Color> winner;
    if (known.at_least >= Outcome::kDraw) winner = position.turn();
    if (known.at_most <= Outcome::kDraw) winner = Opposite(position.turn());
    const auto is_exact = [asked](const Enclosure& found) {
      return found.Exact(asked).has_value();
    };
    MINER_ASSIGN_OR_RETURN(known, Settle(position, winner, asked, is_exact));
  }
  return known.Exact(metric).value();
}

bool BoundedProber::ReachesDepths(const Position& position) {
  if (!NeedsProof(position)) return tablebase_.ReachesDepths(position);
  // Any other error will be met again by the caller's own probes.
  const absl::StatusOr<Value> value = Probe(position, Metric::kDtz);
  if (!value.ok() || value->outcome == Outcome::kDraw) return !IsOutOfReach(value.status());
  const Color winner =
      value->outcome == Outcome::kWin ? position.turn() : Opposite(position.turn());
  const MoveList moves = LegalMoves(position, rules());
  return std::none_of(moves.begin(), moves.end(), [&](const Move& move) {
    const absl::StatusOr<bool> keeps = Wins(position.After(move), winner);
    if (!keeps.ok() || !*keeps) return IsOutOfReach(keeps.status());
    return IsOutOfReach(ProbeMove(*this, position, move, Metric::kDtz).status());
  });
}

}  // namespace miner
