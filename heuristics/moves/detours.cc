#include "heuristics/moves/detours.h"

#include <algorithm>

#include "chess/legal_moves.h"
#include "platform/status.h"

namespace miner {

Detours::Detours(Prober& prober, const Position& root, Outcome goal)
    : prober_(&prober), root_(root), goal_(goal) {}

absl::StatusOr<Detours> Detours::Around(Prober& prober, const Position& position,
                                        const RankedMove& main, std::span<const Position> earlier) {
  Detours search(prober, position, main.value.outcome);
  const auto declare_drawn = [&](const Position& drawn) {
    search.nodes_[search.Intern(drawn).first].state = State::kDrawn;
  };
  search.floor_ = Plies(main.value.depth.count() - 1);
  declare_drawn(position.After(main.move));

  std::vector<Position> others = {position};
  for (const Position& before : earlier) {
    const bool same_phase = before.MenCount() == position.MenCount() &&
                            before.board().Of(Role::kPawn) == position.board().Of(Role::kPawn);
    if (same_phase) others.push_back(before);
  }
  for (const Position& other : others) {
    MINER_ASSIGN_OR_RETURN(const Value value, prober.Probe(other, Metric::kDtz));
    if (value.outcome != Outcome::kDraw) search.floor_ = std::min(search.floor_, value.depth);
    declare_drawn(other);
  }
  return search;
}

absl::StatusOr<Rival::Kind> Detours::Weigh(const RankedMove& alternative, Meter& meter) {
  const Position next = root_.After(alternative.move);
  if (StateOf(next) == State::kDrawn) return Rival::Kind::kTimeWaster;
  if (PassesBelow(alternative)) return Rival::Kind::kDual;

  if (meter.IsSpent() && !StateOf(next)) return Rival::Kind::kUndecided;
  const auto [node, is_new] = Intern(next);
  if (is_new) MINER_RETURN_IF_ERROR(ListReplies(node));
  MINER_RETURN_IF_ERROR(SpreadWins());
  while (nodes_[node].state != State::kWon) {
    if (attempts_.empty()) return Rival::Kind::kTimeWaster;
    if (meter.IsSpent()) return Rival::Kind::kUndecided;
    const std::size_t known = nodes_.size();
    const Attempt attempt = attempts_.top();
    attempts_.pop();
    MINER_RETURN_IF_ERROR(Try(attempt));
    MINER_RETURN_IF_ERROR(SpreadWins());
    meter.Spend(nodes_.size() - known);
  }
  return Rival::Kind::kDual;
}

// Each choice leads to a node that was won earlier, or that is shallower, so the play ends.
std::vector<Move> Detours::Play(const Move& alternative) const {
  std::vector<Move> play = {alternative};
  Position position = root_.After(alternative);
  for (auto id = ids_.find(position); id != ids_.end(); id = ids_.find(position)) {
    const std::optional<Move>& choice = nodes_[id->second].choice;
    if (!choice) break;
    play.push_back(*choice);
    position = position.After(*choice);
  }
  return play;
}

std::pair<Detours::NodeId, bool> Detours::Intern(const Position& position) {
  const auto [entry, is_new] = ids_.try_emplace(position, static_cast<NodeId>(nodes_.size()));
  if (is_new) nodes_.push_back({.position = position});
  return {entry->second, is_new};
}

std::optional<Detours::State> Detours::StateOf(const Position& position) const {
  const auto entry = ids_.find(position);
  if (entry == ids_.end()) return std::nullopt;
  return nodes_[entry->second].state;
}

// For a move of either side to a position that is not itself declared drawn.
bool Detours::PassesBelow(const RankedMove& move) const {
  const bool same_outcome = move.value.outcome == goal_ || move.value.outcome == Reversed(goal_);
  return !same_outcome || move.move.IsZeroing() || move.value.depth <= floor_.Next();
}

void Detours::Wait(NodeId node, const Move& move, NodeId awaited) {
  waiters_.push_back({node, move, nodes_[awaited].first_waiter});
  nodes_[awaited].first_waiter = static_cast<NodeId>(waiters_.size() - 1);
}

void Detours::MarkWon(NodeId node) {
  nodes_[node].state = State::kWon;
  newly_won_.push_back(node);
}

absl::Status Detours::Try(const Attempt& attempt) {
  if (nodes_[attempt.node].state == State::kWon) return absl::OkStatus();
  const auto [next, is_new] = Intern(nodes_[attempt.node].position.After(attempt.move));
  if (nodes_[next].state == State::kWon) {
    nodes_[attempt.node].choice = attempt.move;
    MarkWon(attempt.node);
    return absl::OkStatus();
  }
  Wait(attempt.node, attempt.move, next);
  return is_new ? ListReplies(next) : absl::OkStatus();
}

absl::Status Detours::ListAttempts(NodeId node) {
  const Position position = nodes_[node].position;
  absl::InlinedVector<RankedMove, 32> winning;
  for (const Move& move : LegalMoves(position, prober_->rules())) {
    if (prober_->UsesBounds()) {
      MINER_ASSIGN_OR_RETURN(const bool wins, prober_->Wins(position.After(move), position.turn()));
      if (!wins) continue;
    }
    MINER_ASSIGN_OR_RETURN(const Value value, ProbeMove(*prober_, position, move, Metric::kDtz));
    if (value.outcome < goal_) continue;
    if (PassesBelow({move, value}) && StateOf(position.After(move)) != State::kDrawn) {
      nodes_[node].choice = move;
      MarkWon(node);
      return absl::OkStatus();
    }
    winning.push_back({move, value});
  }
  std::optional<Value> quickest;
  for (const RankedMove& ranked : winning) {
    attempts_.push({ranked.value.depth, node, ranked.move});
    if (quickest && !ranked.value.IsBetterThan(*quickest)) continue;
    quickest = ranked.value;
    nodes_[node].choice = ranked.move;
  }
  return absl::OkStatus();
}

absl::Status Detours::ListReplies(NodeId node) {
  const Position position = nodes_[node].position;
  const MoveList moves = LegalMoves(position, prober_->rules());
  for (const Move& move : moves) {
    if (StateOf(position.After(move)) != State::kDrawn) continue;
    nodes_[node].choice = move;
    return absl::OkStatus();
  }
  const std::size_t first = replies_.size();
  for (const Move& move : moves) {
    if (move.IsZeroing()) continue;
    MINER_ASSIGN_OR_RETURN(const Value value, ProbeMove(*prober_, position, move, Metric::kDtz));
    if (!PassesBelow({move, value})) replies_.push_back({move, value});
  }
  std::sort(replies_.begin() + static_cast<std::ptrdiff_t>(first), replies_.end(),
            [](const RankedMove& a, const RankedMove& b) {
              return a.value == b.value ? a.move < b.move : a.value.IsBetterThan(b.value);
            });
  nodes_[node].next_reply = first;
  nodes_[node].end_reply = replies_.size();
  return ChooseReply(node);
}

absl::Status Detours::ChooseReply(NodeId node) {
  while (nodes_[node].next_reply < nodes_[node].end_reply) {
    const Move reply = replies_[nodes_[node].next_reply++].move;
    const auto [next, is_new] = Intern(nodes_[node].position.After(reply));
    if (is_new) MINER_RETURN_IF_ERROR(ListAttempts(next));
    const bool holds = nodes_[next].state != State::kWon;
    // Once every reply has lost, the last that held out for a while is the one to show.
    if (holds || !nodes_[node].choice) nodes_[node].choice = reply;
    if (holds) {
      Wait(node, reply, next);
      return absl::OkStatus();
    }
  }
  MarkWon(node);
  return absl::OkStatus();
}

absl::Status Detours::SpreadWins() {
  while (!newly_won_.empty()) {
    NodeId link = nodes_[newly_won_.back()].first_waiter;
    newly_won_.pop_back();
    for (; link != kNone; link = waiters_[link].next) {
      const Waiter waiter = waiters_[link];
      Node& node = nodes_[waiter.node];
      if (node.state == State::kWon) continue;
      if (node.position.turn() == root_.turn()) {
        node.choice = waiter.move;
        MarkWon(waiter.node);
      } else {
        MINER_RETURN_IF_ERROR(ChooseReply(waiter.node));
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace miner
