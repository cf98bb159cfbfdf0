#include "heuristics/moves/detours.h"

#include <algorithm>
#include <limits>

#include "chess/play/legal_moves.h"
#include "heuristics/moves/distance.h"
#include "platform/status.h"

namespace miner {
namespace {

// Without depths the search is blind and its probes are dear, so it gets only a short way.
constexpr std::uint64_t kWorkWithoutDepths = 1000;
constexpr int kDeeperThanAny = 1 << 12;  // In plies.
constexpr std::uint64_t kLeastWorkOfRound = 64;

int LatenessOf(const Slice& slice) {
  int lateness = -slice.material.MenCount();
  for (const Color color : kColors) {
    for (const Square pawn : slice.pawns[color]) lateness -= 7 - RelativeRank(color, pawn.rank());
  }
  return lateness;
}

}  // namespace

absl::StatusOr<std::optional<bool>> Detours::MustReturn(const RouteState& state, Meter& meter) {
  if (forbidden_.Met(state) != nullptr) return true;
  MINER_ASSIGN_OR_RETURN(const std::optional<Option> option, OptionOf({}, state.position, nullptr));
  if (!option) return false;
  if (meter.IsSpent() && !ids_.contains(state)) return std::nullopt;

  std::uint64_t paid = work_;
  MINER_ASSIGN_OR_RETURN(const NodeId node, Enter(state, option->phase));
  MINER_RETURN_IF_ERROR(SpreadWins());
  for (std::uint64_t round_ends = 0; !nodes_[node].is_won;) {
    meter.Spend(work_ - std::exchange(paid, work_));
    if (work_ >= round_ends) {
      BeginRound(node);
      round_ends = work_ + work_ / 4 + kLeastWorkOfRound;
    }
    if (attempts_.empty()) return true;
    if (meter.IsSpent()) return std::nullopt;
    const NodeId attempt = attempts_.top().node;
    attempts_.pop();
    MINER_RETURN_IF_ERROR(TryNextWin(attempt));
    MINER_RETURN_IF_ERROR(SpreadWins());
  }
  meter.Spend(work_ - paid);
  return false;
}

std::optional<Move> Detours::ChoiceAt(const RouteState& state) const {
  const auto id = ids_.find(state);
  return id == ids_.end() ? std::nullopt : nodes_[id->second].choice;
}

absl::StatusOr<const Detours::Phase*> Detours::PhaseOf(const Position& position) {
  const Slice slice = Slice::Of(position.board());
  const auto [entry, is_new] = phases_.try_emplace(slice);
  Phase& phase = entry->second;
  if (!is_new) return &phase;
  for (const Junction& junction : forbidden_.junctions()) {
    const Slice other = Slice::Of(junction.position.board());
    if (other == slice) {
      phase.forbidden.emplace_back(&junction.position, Plies(0));
    } else if (MayLeadTo(slice, other)) {
      phase.leads_to_forbidden = true;
    }
  }
  if (phase.IsClear()) return &phase;
  phase.lateness = LatenessOf(slice);
  MINER_ASSIGN_OR_RETURN(phase.has_depths, HasDepths(oracle_, position));
  if (!phase.has_depths || phase.leads_to_forbidden) return &phase;
  for (auto& [forbidden, depth] : phase.forbidden) {
    MINER_ASSIGN_OR_RETURN(const Value value, oracle_.Probe(*forbidden, Metric::kDtz));
    depth = value.outcome == Outcome::kDraw ? Plies(kDeeperThanAny) : value.depth;
  }
  return &phase;
}

// Under White's optimal play the DTZ falls with every ply, which leaves just so many plies to reach
// a forbidden position of the same slice.
absl::StatusOr<std::optional<Detours::Option>> Detours::OptionOf(const Move& move,
                                                                 const Position& after,
                                                                 const Phase* before) {
  const Phase* phase = before;
  if (before == nullptr || move.IsZeroing()) {
    MINER_ASSIGN_OR_RETURN(phase, PhaseOf(after));
  }
  if (phase->IsClear()) return std::nullopt;
  if (!phase->has_depths) return Option{move, phase, -phase->lateness * kDeeperThanAny};
  MINER_ASSIGN_OR_RETURN(const Value value, oracle_.Probe(after, Metric::kDtz));
  const auto is_in_range = [&](const std::pair<const Position*, Plies>& forbidden) {
    const int plies = value.depth.count() - forbidden.second.count();
    return plies > 0 && FewestPlies(after, *forbidden.first) <= plies;
  };
  if (!phase->leads_to_forbidden && std::ranges::none_of(phase->forbidden, is_in_range)) {
    return std::nullopt;
  }
  return Option{move, phase, value.depth.count() - phase->lateness * kDeeperThanAny};
}

bool Detours::IsWon(const RouteState& state) const {
  const auto id = ids_.find(state);
  return id != ids_.end() && nodes_[id->second].is_won;
}

absl::StatusOr<Detours::NodeId> Detours::Enter(const RouteState& state, const Phase* phase) {
  const auto [entry, is_new] = ids_.try_emplace(state, static_cast<NodeId>(nodes_.size()));
  const NodeId node = entry->second;
  if (is_new) {
    nodes_.push_back({.state = state, .phase = phase, .round = round_});
    work_ += phase->has_depths ? 1 : kWorkWithoutDepths;
    MINER_RETURN_IF_ERROR(state.position.turn() == Color::kWhite ? ListWins(node)
                                                                 : ListReplies(node));
  } else {
    Revive(node);
  }
  return node;
}

absl::Status Detours::ListWins(NodeId node) {
  const RouteState state = nodes_[node].state;
  MoveList moves = LegalMoves(state.position, oracle_.rules());
  // The tables cost far more to read than what the search already knows.
  for (const Move& move : moves) {
    if (!IsWon(forbidden_.After(state, move))) continue;
    nodes_[node].choice = move;
    MarkWon(node);
    return absl::OkStatus();
  }
  // A capture or a pawn move is the likeliest to leave the forbidden positions behind.
  std::partition(moves.begin(), moves.end(), [](const Move& move) { return move.IsZeroing(); });
  const std::size_t first = options_.size();
  std::optional<Move> back;
  for (const Move& move : moves) {
    const RouteState next = forbidden_.After(state, move);
    MINER_ASSIGN_OR_RETURN(const bool wins, Achieves(oracle_, Goal::kWin, next.position));
    if (!wins) continue;
    if (forbidden_.Met(next) != nullptr) {
      back = move;
      continue;
    }
    MINER_ASSIGN_OR_RETURN(const auto option, OptionOf(move, next.position, nodes_[node].phase));
    if (!option) {
      options_.resize(first);
      nodes_[node].choice = move;
      MarkWon(node);
      return absl::OkStatus();
    }
    options_.push_back(*option);
  }
  SortOptions(node, first);
  nodes_[node].choice = back;
  if (first == options_.size()) return absl::OkStatus();
  if (!back) nodes_[node].choice = options_[first].move;
  attempts_.push({options_[first].rank, node});
  return absl::OkStatus();
}

absl::Status Detours::ListReplies(NodeId node) {
  const RouteState state = nodes_[node].state;
  const MoveList moves = LegalMoves(state.position, oracle_.rules());
  for (const Move& move : moves) {
    if (forbidden_.Met(forbidden_.After(state, move)) == nullptr) continue;
    nodes_[node].choice = move;
    return absl::OkStatus();
  }
  const std::size_t first = options_.size();
  for (const Move& move : moves) {
    const RouteState next = forbidden_.After(state, move);
    if (IsWon(next)) continue;
    const Position& after = next.position;
    MINER_ASSIGN_OR_RETURN(std::optional<Option> option, OptionOf(move, after, nodes_[node].phase));
    if (!option) continue;
    int nearest = std::numeric_limits<int>::max();
    for (const Junction& junction : forbidden_.junctions())
      nearest = std::min(nearest, FewestPlies(after, junction.position));
    // The likeliest to hold stay near the line and resist longest.
    option->rank = 2 * nearest - (option->rank + option->phase->lateness * kDeeperThanAny);
    options_.push_back(*option);
  }
  SortOptions(node, first);
  return ChooseReply(node);
}

void Detours::SortOptions(NodeId node, std::size_t first) {
  std::sort(options_.begin() + static_cast<std::ptrdiff_t>(first), options_.end(),
            [](const Option& a, const Option& b) {
              return a.rank != b.rank ? a.rank < b.rank : a.move < b.move;
            });
  nodes_[node].first = nodes_[node].next = first;
  nodes_[node].end = options_.size();
}

absl::StatusOr<bool> Detours::TryNextOption(NodeId node) {
  const std::size_t index = nodes_[node].next++;
  const Option option = options_[index];
  MINER_ASSIGN_OR_RETURN(const NodeId next,
                         Enter(forbidden_.After(nodes_[node].state, option.move), option.phase));
  options_[index].node = next;
  if (nodes_[next].is_won) return true;
  waiters_.push_back({node, option.move, nodes_[next].first_waiter});
  nodes_[next].first_waiter = static_cast<NodeId>(waiters_.size() - 1);
  return false;
}

absl::Status Detours::TryNextWin(NodeId node) {
  if (nodes_[node].is_won || nodes_[node].next == nodes_[node].end) return absl::OkStatus();
  const Move move = options_[nodes_[node].next].move;
  MINER_ASSIGN_OR_RETURN(const bool wins, TryNextOption(node));
  if (wins) {
    nodes_[node].choice = move;
    MarkWon(node);
  } else if (nodes_[node].next < nodes_[node].end) {
    attempts_.push({options_[nodes_[node].next].rank, node});
  }
  return absl::OkStatus();
}

absl::Status Detours::ChooseReply(NodeId node) {
  while (nodes_[node].next < nodes_[node].end) {
    const Move reply = options_[nodes_[node].next].move;
    MINER_ASSIGN_OR_RETURN(const bool loses, TryNextOption(node));
    // Once every reply has lost, the last that held out for a while is the one to show.
    if (!loses || !nodes_[node].choice) nodes_[node].choice = reply;
    if (!loses) return absl::OkStatus();
  }
  MarkWon(node);
  return absl::OkStatus();
}

void Detours::MarkWon(NodeId node) {
  nodes_[node].is_won = true;
  newly_won_.push_back(node);
}

absl::Status Detours::SpreadWins() {
  while (!newly_won_.empty()) {
    NodeId link = nodes_[newly_won_.back()].first_waiter;
    newly_won_.pop_back();
    for (; link != kNone; link = waiters_[link].next) {
      const Waiter waiter = waiters_[link];
      Node& node = nodes_[waiter.node];
      if (node.is_won) continue;
      if (node.state.position.turn() == Color::kWhite) {
        node.choice = waiter.move;
        MarkWon(waiter.node);
      } else {
        MINER_RETURN_IF_ERROR(ChooseReply(waiter.node));
      }
    }
  }
  return absl::OkStatus();
}

// Play that Black has since left, or that belongs to another rival, is set aside until some move
// leads into it again.
void Detours::BeginRound(NodeId node) {
  ++round_;
  attempts_ = {};
  Revive(node);
}

void Detours::Revive(NodeId node) {
  for (absl::InlinedVector<NodeId, 16> waiting = {node}; !waiting.empty();) {
    const NodeId id = waiting.back();
    waiting.pop_back();
    Node& here = nodes_[id];
    if (here.is_won || std::exchange(here.round, round_) == round_) continue;
    const bool is_whites = here.state.position.turn() == Color::kWhite;
    if (is_whites && here.next < here.end) attempts_.push({options_[here.next].rank, id});
    const std::size_t first = is_whites || here.next == here.first ? here.first : here.next - 1;
    for (std::size_t i = first; i < here.next; ++i) {
      if (options_[i].node != kNone) waiting.push_back(options_[i].node);
    }
  }
}

}  // namespace miner
