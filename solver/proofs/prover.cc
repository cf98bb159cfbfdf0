#include "solver/proofs/prover.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/probing/move_values.h"
#include "solver/values/tile_positions.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

// One search may look at a position for so many tiles of the budget, and all together at so many
// times that. One that fails is charged more, since it makes the next failure likely.
constexpr std::uint64_t kTilesPerPosition = 4;
constexpr std::uint64_t kSearchesPerBudget = 64;
constexpr std::uint64_t kChargeOfFailure = 16;
constexpr int kMostFailuresInBatch = 2;
constexpr std::uint64_t kBytesPerPosition = 256;  // So that a search takes a part of the memory.
constexpr std::uint64_t kLeastTilesForSearch = kDefaultSolvingBudget / 4;
// The steps that take their turn before all threads try again, and how that number grows.
constexpr std::size_t kFirstTurns = 8;
constexpr std::size_t kGrowthOfTurns = 4;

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

absl::Status NotProved(const Position& position, Settlement end) {
  const std::string what = absl::StrCat("the proofs leave a position of ",
                                        Material::Of(position.board()).Name(), " open");
  return end == Settlement::kOverBudget
             ? Refuse({Refusal::Cause::kOverBudget}, what + " within the budget")
             : Refuse({Refusal::Cause::kBeyondSolver}, what);
}

bool Answers(const Knowledge& known, const Position& position, const Question& question) {
  if (known.Exact(question.metric)) return true;
  return question.winner &&
         !known.Allows(position.turn() == question.winner ? Outcome::kWin : Outcome::kLoss);
}

}  // namespace

Prover::Prover(Tablebase& tablebase) : tablebase_(tablebase), search_(tablebase, {.others = this}) {
  if (HasBounds(tablebase.rules())) bounds_.emplace(tablebase);
}

void Prover::ChargeTo(const Purpose& purpose, std::uint64_t bounds_tiles,
                      std::uint64_t search_tiles) {
  if (bounds_) bounds_->ChargeTo(purpose, bounds_tiles);
  const bool searches = search_tiles >= kLeastTilesForSearch && !HasLesserOutcomes(rules());
  positions_of_one_search_ = std::min(search_tiles / kTilesPerPosition,
                                      tablebase_.options().memory_bytes / kBytesPerPosition);
  most_men_searched_ = search_tiles > 2 * kDefaultSolvingBudget ? std::numeric_limits<int>::max()
                                                                : kMostMenSearchedUnasked;
  positions_left_ = searches ? kSearchesPerBudget * positions_of_one_search_ : 0;
}

Source Prover::SourceOf(const Position& position) {
  if (tablebase_.SourceOf(position) == Source::kSyzygy) return Source::kSyzygy;
  // Play that is proved position by position goes on in the small tables.
  const bool has_table = ((proofs_by_search_ > 0 || !told_.empty()) &&
                          position.MenCount() <= kMostMenOfSearchTables) ||
                         (bounds_ && bounds_->IsStored(Slice::Of(position.board())));
  return has_table ? Source::kTables : Source::kProofs;
}

absl::StatusOr<Knowledge> Prover::Look(const Position& position, Metric metric) {
  MINER_RETURN_IF_ERROR(CheckNotStopped(tablebase_.options().progress));
  if (SourceOf(position) != Source::kProofs) return tablebase_.Look(position, metric);
  MINER_ASSIGN_OR_RETURN(const Knowledge known, LookAtBounds(position, metric));
  if (known.Exact(metric)) return known;
  const std::optional<Value> end = ValueWithoutTables(position, rules());
  if (end) return Knowledge::WithDepth(*end);
  // What is proved here stands, whatever a stranger says.
  const Knowledge all = known.NarrowedBy(Recall(position));
  return all.at_least <= all.at_most ? all : known.NarrowedBy(search_.Recall(position));
}

Knowledge Prover::Recall(const Position& position) const {
  const Knowledge searched = search_.Recall(position);
  if (told_.empty()) return searched;
  const auto told = told_.find(position);
  return told == told_.end() ? searched : searched.NarrowedBy(told->second);
}

absl::Status Prover::AskRemote(std::span<const Position> positions, const Question& question) {
  for (const Position& position : positions) {
    if (SourceOf(position) != Source::kProofs || asked_of_remote_.contains(position)) continue;
    MINER_ASSIGN_OR_RETURN(const Knowledge known, Look(position, Metric::kResult));
    if (!question.leads_on && Answers(known, position, {question.winner})) continue;
    asked_of_remote_.insert(position);
    MINER_ASSIGN_OR_RETURN(const RemoteTables::Results results, remote_->Ask(position));
    for (const auto& [told, result] : results) {
      if (!result.IsBlank()) told_.insert_or_assign(told, result);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Knowledge> Prover::LookAtBounds(const Position& position, Metric metric) {
  if (!bounds_ || position.castling_rooks().Any()) return Knowledge();
  return position.en_passant() ? LookWithEnPassant(position, metric)
                               : bounds_->Look(position, metric);
}

absl::StatusOr<Knowledge> Prover::LookWithEnPassant(const Position& position, Metric metric) {
  const Choices choices = ChoicesWithEnPassant(position, rules());
  Knowledge capture = Knowledge::Of(Outcome::kLoss);
  for (const Position& after : choices.after_captures) {
    MINER_ASSIGN_OR_RETURN(const Knowledge next, Look(after, Metric::kResult));
    capture = capture.BetterOf(next.Reversed());
  }
  if (capture.outcome() == Outcome::kWin || !choices.without_right) {
    const std::optional<Outcome> outcome = capture.outcome();
    return outcome.value_or(Outcome::kDraw) == Outcome::kDraw
               ? capture
               : Knowledge::WithDepth({capture.at_least, Plies(1)});
  }
  MINER_ASSIGN_OR_RETURN(const Knowledge other, Look(*choices.without_right, metric));
  Knowledge best = capture.BetterOf(other);
  // The depth is that of the other moves, unless a capture may win at once.
  if (best.outcome() && best.outcome() == other.outcome()) {
    best.most = other.most;
    best.fewest = capture.at_most == Outcome::kWin ? Plies(1) : other.fewest;
  }
  return best;
}

absl::StatusOr<Settlement> Prover::Settle(std::span<const Position> positions,
                                          const Question& question) {
  if (asking_ == Asking::kWaits) return absl::AbortedError("a proof must wait for its turn");
  if (asking_ == Asking::kIsRefused) return Settlement::kOverBudget;
  if (remote_ != nullptr && question.metric == Metric::kResult)
    MINER_RETURN_IF_ERROR(AskRemote(positions, question));
  MINER_ASSIGN_OR_RETURN(const Settlement end, Refine(positions, question));
  if (end == Settlement::kSettled || question.metric != Metric::kResult) return end;
  MINER_ASSIGN_OR_RETURN(const bool is_settled, Search(positions, question.winner));
  return is_settled ? Settlement::kSettled : end;
}

absl::StatusOr<Settlement> Prover::Refine(std::span<const Position> positions,
                                          const Question& question) {
  if (!bounds_) return Settlement::kBeyondSolver;
  std::map<Slice, std::vector<Position>> by_slice;
  bool may_castle = false;
  const auto add = [&](const Position& position) {
    if (SourceOf(position) == Source::kProofs && !ValueWithoutTables(position, rules()) &&
        !Answers(Recall(position), position, question))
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
    for (const Position& position : by_slice.at(slice))
      visit(position.board().WithoutKings(), position.turn(), KingsOf(position.board()));
  };
  const ByColor<bool> attackers = {
      {question.winner != Color::kBlack, question.winner != Color::kWhite}};
  MINER_ASSIGN_OR_RETURN(const Settlement end,
                         bounds_->Refine({slices, list, question.metric, attackers, question.task},
                                         bounds_->left() / question.parts.value_or(parts_)));
  return end == Settlement::kSettled && may_castle ? Settlement::kBeyondSolver : end;
}

// From the last to the first, since in a line each proof is a part of the one before.
absl::StatusOr<bool> Prover::Search(std::span<const Position> positions,
                                    std::optional<Color> winner) {
  int failures = 0;
  for (auto position = positions.rbegin(); position != positions.rend(); ++position) {
    for (const Color side : kColors) {
      if (side != winner.value_or(side)) continue;
      MINER_ASSIGN_OR_RETURN(const bool is_settled, Search(*position, side));
      if (is_settled) continue;
      if (++failures == kMostFailuresInBatch) return false;
      break;
    }
  }
  return failures == 0;
}

absl::StatusOr<bool> Prover::Search(const Position& position, Color winner) {
  MINER_ASSIGN_OR_RETURN(const Knowledge known, Look(position, Metric::kResult));
  if (Answers(known, position, {winner})) return true;
  if (positions_left_ == 0 || position.MenCount() > most_men_searched_) return false;
  // It would fail again, unless more is known by now.
  const auto [earlier, is_new] =
      proofs_when_searched_.try_emplace({position, winner}, proofs_by_search_);
  if (!is_new && std::exchange(earlier->second, proofs_by_search_) == proofs_by_search_)
    return false;
  MINER_ASSIGN_OR_RETURN(const std::size_t work,
                         search_.Prove(position, winner, positions_of_one_search_));
  const bool is_proved = Answers(search_.Recall(position), position, {winner});
  positions_left_ -= std::min(positions_left_, work * (is_proved ? 1 : kChargeOfFailure));
  if (is_proved) ++proofs_by_search_;
  return is_proved;
}

absl::StatusOr<Knowledge> Prover::Ask(const Position& position, const Question& question) {
  MINER_ASSIGN_OR_RETURN(Knowledge known, Look(position, question.metric));
  if (Answers(known, position, question)) return known;
  const std::tuple key(position, question.winner, question.metric);
  if (const auto failure = failures_.find(key); failure != failures_.end())
    return NotProved(position, failure->second);
  MINER_ASSIGN_OR_RETURN(const Settlement end, Settle({&position, 1}, question));
  if (asking_ != Asking::kSettles) return NotProved(position, end);
  MINER_ASSIGN_OR_RETURN(known, Look(position, question.metric));
  if (Answers(known, position, question)) return known;
  return NotProved(position, failures_[key] = end);
}

absl::StatusOr<bool> Prover::Gets(const Position& position, Color side, Outcome least) {
  if (SourceOf(position) != Source::kProofs) return tablebase_.Gets(position, side, least);
  MINER_ASSIGN_OR_RETURN(const Knowledge known,
                         Ask(position, {least > Outcome::kDraw ? side : Opposite(side)}));
  return (position.turn() == side ? known : known.Reversed()).at_least >= least;
}

absl::StatusOr<Value> Prover::Probe(const Position& position, Metric metric) {
  if (SourceOf(position) != Source::kProofs) return tablebase_.Probe(position, metric);
  if (SpansPawnMoves(metric))
    return Refuse({Refusal::Cause::kBeyondSolver}, "proofs give no depth but the DTZ");
  MINER_ASSIGN_OR_RETURN(Knowledge known, Look(position, metric));
  for (const Metric asked : {Metric::kResult, metric}) {
    if (known.Exact(asked)) continue;
    std::optional<Color> winner;
    if (known.at_least >= Outcome::kDraw) winner = position.turn();
    if (known.at_most <= Outcome::kDraw) winner = Opposite(position.turn());
    MINER_ASSIGN_OR_RETURN(known, Ask(position, {winner, asked}));
  }
  return known.Exact(metric).value();
}

absl::Status Prover::ForEach(std::uint64_t count, Step step, Progress* progress,
                             std::string_view task) {
  std::vector<std::uint64_t> waiting(count);
  std::iota(waiting.begin(), waiting.end(), 0);
  for (std::size_t turns = kFirstTurns; !waiting.empty(); turns *= kGrowthOfTurns) {
    const bool may_prove =
        remote_ != nullptr || positions_left_ > 0 || (bounds_ && bounds_->MayRefine());
    asking_ = may_prove ? Asking::kWaits : Asking::kIsRefused;
    const auto try_step = [&](std::uint64_t i) {
      absl::Status status = step(waiting[i]);
      if (absl::IsAborted(status)) return absl::OkStatus();
      waiting[i] = count;
      return status;
    };
    const absl::Status status =
        ForEachInParallel(waiting.size(), try_step, may_prove ? nullptr : progress, task);
    asking_ = Asking::kSettles;
    MINER_RETURN_IF_ERROR(status);
    std::erase(waiting, count);

    const std::size_t taken = std::min(turns, waiting.size());
    for (std::size_t i = 0; i < taken; ++i) {
      MINER_RETURN_IF_ERROR(step(waiting[i]));
      const auto done = static_cast<double>(count - waiting.size() + i + 1);
      if (progress != nullptr) progress->Advance(task, done / static_cast<double>(count));
    }
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(taken));
  }
  return absl::OkStatus();
}

}  // namespace miner
