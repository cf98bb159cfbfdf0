#include "miner/ideas/play_graph.h"

#include <algorithm>
#include <utility>

#include "chess/play/legal_moves.h"
#include "platform/status.h"
#include "solver/values/refusal.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

// With what the trails of one search add.
constexpr std::uint64_t kBytesPerPlayedNode = 12000;
constexpr std::uint64_t kBytesPerMetNode = 900;

}  // namespace

void PlayGraph::Arrive(TileGraph::Link link, Color to_move, const Tile& kings) {
  const Tile turned = link.symmetry.IsIdentity() ? kings : Transformed(kings, link.symmetry);
  const std::scoped_lock lock(locks_[link.node % locks_.size()]);
  Place& place = places_[link.node];
  if (place.arriving[to_move]) {
    *place.arriving[to_move] |= turned;
  } else if (!place.reached[to_move] || (turned - *place.reached[to_move]).Any()) {
    place.arriving[to_move] = std::make_unique<Tile>(turned);
    const int phases = TileGraph::PhasesLeft(men(link.node));
    const std::scoped_lock list_lock(waiting_mutex_);
    waiting_[phases][to_move].push_back(link.node);
  }
}

absl::Status PlayGraph::Advance(std::uint32_t node, Color mover) {
  Place& place = places_[node];
  Tile fresh = *std::exchange(place.arriving[mover], nullptr);
  // A placement that is its own image may be met either way round.
  for (const Symmetry symmetry : SymmetriesOf(men(node)).subspan(1)) {
    if (symmetry(men(node).Occupied()) == men(node).Occupied() && symmetry(men(node)) == men(node))
      fresh |= Transformed(fresh, symmetry);
  }
  if (place.reached[mover]) fresh -= *place.reached[mover];
  if (mover == Color::kWhite) {
    MINER_ASSIGN_OR_RETURN(const TileAnswer kept,
                           KingsWithGoal(oracle(), options_.goal, men(node), mover));
    if (const Tile open = fresh & kept.Open(); open.Any())
      place.open = std::make_unique<Tile>(place.open ? open | *place.open : open);
    fresh &= kept.sure;
  }
  if (!fresh.Any()) return absl::OkStatus();
  if (!place.reached[mover]) place.reached[mover] = std::make_unique<Tile>(Tile{});
  *place.reached[mover] |= fresh;
  if (!graph_.nodes()[node].expanded) return absl::OkStatus();

  const auto play = [&](std::size_t number, const Tile& sources) {
    const TileMove move(graph_, node, mover, number);
    if (move.MayAllowEnPassant()) return;
    if (const Tile images = move.Images(sources); images.Any())
      Arrive(move.target(), Opposite(mover), images);
  };
  if (mover == Color::kBlack) {
    for (std::size_t number = 0; number < MoveCount(node, mover); ++number) play(number, fresh);
    return absl::OkStatus();
  }
  if (!place.lone) {
    MINER_ASSIGN_OR_RETURN(LoneMoves::Found lone, lone_moves_.At(node));
    place.lone = std::make_unique<LoneMoves::Found>(std::move(lone));
  }
  place.lone->moves.ForEachNumber(fresh, play);
  return absl::OkStatus();
}

// Arrivals go to the other side, so no thread meets another in the tiles that it works on.
absl::Status PlayGraph::Wave(std::vector<std::uint32_t> nodes, Color mover) {
  std::ranges::sort(nodes, {}, [this](std::uint32_t node) -> const Board& { return men(node); });
  std::size_t expanded = expanded_;
  for (const std::uint32_t node : nodes) expanded += graph_.nodes()[node].expanded ? 0U : 1U;
  const std::uint64_t bytes =
      expanded * kBytesPerPlayedNode + graph_.nodes().size() * kBytesPerMetNode;
  if (bytes > options_.memory_bytes && !source_.IsOnBounds()) {
    return Refuse({.cause = Refusal::Cause::kTooLittleMemory,
                   .needed = 2 * bytes,
                   .allowed = options_.memory_bytes},
                  "the play from so many positions does not fit in memory; constrain the family");
  }
  if (bytes <= options_.memory_bytes) {
    expanded_ = expanded;
    memory_.Set(bytes);
    graph_.Expand(nodes);
  }
  places_.resize(graph_.nodes().size());
  if (mover == Color::kWhite) MINER_RETURN_IF_ERROR(lone_moves_.Prepare(nodes));
  return ForEachInParallel(nodes.size(), [&](std::uint64_t i) { return Advance(nodes[i], mover); });
}

absl::Status PlayGraph::Explore(std::span<const PlacedTile> starts) {
  for (const PlacedTile& start : starts) {
    const TileGraph::Link link = graph_.AddStart(start.men);
    places_.resize(graph_.nodes().size());
    Arrive(link, Color::kWhite, start.kings);
  }
  const int first_phases = waiting_.empty() ? 0 : waiting_.rbegin()->first;
  while (!waiting_.empty()) {
    auto& [phases, lists] = *waiting_.rbegin();
    while (!lists[Color::kWhite].empty() || !lists[Color::kBlack].empty()) {
      for (const Color mover : kColors)
        MINER_RETURN_IF_ERROR(Wave(std::exchange(lists[mover], {}), mover));
      MINER_RETURN_IF_ERROR(CheckNotStopped(options_.progress));
    }
    if (options_.progress != nullptr)
      options_.progress->Advance("following the play",
                                 1 - static_cast<double>(phases) / (first_phases + 1));
    lone_moves_.Forget();
    waiting_.erase(std::prev(waiting_.end()));
  }
  for (std::uint32_t node = 0; node < places_.size(); ++node) {
    for (const Color color : kColors) {
      if (places_[node].reached[color]) nodes_[color].push_back(node);
    }
  }
  return absl::OkStatus();
}

std::size_t PlayGraph::NodesFitting(std::uint64_t memory_bytes) {
  return memory_bytes / (kBytesPerPlayedNode + kBytesPerMetNode);
}

double PlayGraph::UnseenShare() const {
  double followed = 0;
  double unseen = 0;
  for (const Place& place : places_) {
    if (place.open) unseen += place.open->Count();
    if (const auto& reached = place.reached[Color::kWhite])
      (place.lone ? followed : unseen) += reached->Count();
  }
  return unseen == 0 ? 0 : unseen / (followed + unseen);
}

Tile PlayGraph::Open(std::uint32_t node, Color to_move) const {
  if (MoveCount(node, to_move) == 0) return Tile{};
  return to_move == Color::kWhite ? Reached(node, to_move) & places_[node].lone->moves.all()
                                  : Reached(node, to_move);
}

std::size_t PlayGraph::MoveCount(std::uint32_t node, Color mover) const {
  const bool goes_on =
      mover == Color::kWhite ? places_[node].lone != nullptr : graph_.nodes()[node].expanded;
  return goes_on ? TileMove::CountAt(graph_.nodes()[node], mover) : 0;
}

Tile PlayGraph::Sources(std::uint32_t node, Color mover, std::size_t number,
                        const Tile& targets) const {
  const TileMove move(graph_, node, mover, number);
  if (move.MayAllowEnPassant()) return Tile{};
  const Tile sources = move.Origins(targets) & Reached(node, mover);
  return mover == Color::kWhite && sources.Any() ? sources & places_[node].lone->moves.With(number)
                                                 : sources;
}

std::vector<Move> PlayGraph::MovesFrom(const Position& position) const {
  const Board& board = position.board();
  const MoveList legal = LegalMoves(position, oracle().rules());
  std::vector<Move> moves;
  if (position.turn() == Color::kBlack) {
    std::ranges::copy_if(legal, std::back_inserter(moves), [&](const Move& move) {
      return !move.IsPass() && !position.After(move).en_passant();
    });
    return moves;
  }
  const std::optional<TileGraph::Link> link = graph_.Lookup(board.WithoutKings());
  if (!link || !places_[link->node].lone) return moves;
  const Symmetry turn = link->symmetry;
  if (const auto number = places_[link->node].lone->moves.At(turn(board.King(Color::kWhite)),
                                                             turn(board.King(Color::kBlack)))) {
    const TileMove lone(graph_, link->node, Color::kWhite, *number);
    std::ranges::copy_if(legal, std::back_inserter(moves),
                         [&](const Move& move) { return lone.Is(turn(move)); });
  }
  return moves;
}

}  // namespace miner
