#include "miner/ideas/lone_moves.h"

#include <algorithm>
#include <set>

#include "platform/status.h"
#include "solver/tile_positions.h"

namespace miner {
namespace {

constexpr std::size_t kMostWinsWithLoneMove = 4;
constexpr int kLeastPliesWasted = 4;

std::size_t CellOf(Square white_king, Square black_king) {
  return white_king.index() * 64 + black_king.index();
}

}  // namespace

absl::StatusOr<Tile> KingsWithGoal(Tablebase& tablebase, Goal goal, const Board& men,
                                   Color to_move) {
  Tile kings{};
  const Rules rules = tablebase.rules();
  MINER_RETURN_IF_ERROR(
      tablebase.VisitTile(men, to_move, Metric::kResult, [&](Value value, const Tile& part) {
        const Outcome outcome = to_move == Color::kWhite ? value.outcome : Reversed(value.outcome);
        if (Achieves(goal, outcome, rules) && (goal == Goal::kWin || outcome != Outcome::kWin))
          kings |= part;
      }));
  return kings;
}

absl::Status LoneMoves::Prepare(std::span<const std::uint32_t> nodes) {
  memos_.resize(graph_.nodes().size());
  if (!reads_depths_) return absl::OkStatus();
  std::set<Slice> slices;
  for (const std::uint32_t node : nodes) slices.insert(Slice::Of(graph_.nodes()[node].men));
  return tablebase_.Solve(std::vector(slices.begin(), slices.end()), Metric::kDtz);
}

template <typename T, typename Read>
absl::StatusOr<const T*> LoneMoves::Recall(std::uint32_t node, std::unique_ptr<T> Memo::*member,
                                           Read read) {
  std::unique_ptr<T>& known = memos_[node].*member;
  std::unique_lock lock(locks_[node % locks_.size()]);
  if (known) return known.get();
  lock.unlock();
  MINER_ASSIGN_OR_RETURN(const T value, read(graph_.nodes()[node].men));
  lock.lock();
  if (!known) known = std::make_unique<T>(value);
  return known.get();
}

absl::StatusOr<Tile> LoneMoves::WhereItWorks(std::uint32_t node, const TileMove& move,
                                             const Tile& kept) {
  const auto read = [this](const Board& men) {
    return KingsWithGoal(tablebase_, goal_, men, Color::kBlack);
  };
  MINER_ASSIGN_OR_RETURN(const Tile* const after, Recall(move.target().node, &Memo::kept, read));
  const Tile works = move.Origins(move.Seen(*after)) & kept;
  if (!move.MayAllowEnPassant()) return works;
  const Board& men = graph_.nodes()[node].men;
  Tile holds{};
  for (const Position& position : PositionsOf(
           men, move.Origins(LegalKings(move.MenAfter(), Color::kBlack)) & kept, Color::kWhite)) {
    MINER_ASSIGN_OR_RETURN(const bool achieves,
                           Achieves(tablebase_, goal_, position.After(move.Outline())));
    const Board& board = position.board();
    if (achieves) holds.Add(board.King(Color::kWhite), Bitboard::Of(board.King(Color::kBlack)));
  }
  return holds;
}

absl::Status LoneMoves::AddQuickest(std::uint32_t node, std::span<const Tile> works,
                                    const Tile& among, NumberedTile& lone) {
  const auto read = [this](const Board& men) -> absl::StatusOr<Depths> {
    Depths depths{};
    MINER_RETURN_IF_ERROR(
        tablebase_.VisitTile(men, Color::kBlack, Metric::kDtz, [&](Value value, const Tile& part) {
          if (value.outcome != Outcome::kLoss) return;
          const auto plies = static_cast<std::uint8_t>(std::min(value.depth.count(), 255));
          for (const Square white : part.WhiteKings()) {
            for (const Square black : part.BlackKings(white)) depths[CellOf(white, black)] = plies;
          }
        }));
    return depths;
  };
  struct Race {
    std::int16_t best = INT16_MAX;
    std::int16_t second = INT16_MAX;
    std::uint16_t move = 0;
  };
  std::vector<Race> races(Depths().size());
  for (std::size_t number = 0; number < works.size(); ++number) {
    const Tile kings = works[number] & among;
    if (!kings.Any()) continue;
    const TileMove move(graph_, node, Color::kWhite, number);
    const Depths* depths = nullptr;
    if (!move.Outline().IsZeroing()) {
      MINER_ASSIGN_OR_RETURN(depths, Recall(move.target().node, &Memo::depths, read));
    }
    const Symmetry turn = move.target().symmetry;
    for (const Square white : kings.WhiteKings()) {
      const Square after = turn(move.WhiteKingAfter(white));
      for (const Square black : kings.BlackKings(white)) {
        const std::int16_t plies = depths == nullptr
                                       ? std::int16_t{0}
                                       : std::int16_t{(*depths)[CellOf(after, turn(black))]};
        Race& race = races[CellOf(white, black)];
        race.second = std::min(race.second, std::max(race.best, plies));
        if (plies < race.best) race = {plies, race.second, static_cast<std::uint16_t>(number)};
      }
    }
  }
  std::vector<Tile> winners(works.size(), Tile{});
  for (const Square white : among.WhiteKings()) {
    for (const Square black : among.BlackKings(white)) {
      const Race& race = races[CellOf(white, black)];
      if (race.second - race.best >= kLeastPliesWasted)
        winners[race.move].Add(white, Bitboard::Of(black));
    }
  }
  for (std::size_t number = 0; number < winners.size(); ++number) {
    if (winners[number].Any()) lone.Add(winners[number], number);
  }
  return absl::OkStatus();
}

absl::StatusOr<LoneMoves::Found> LoneMoves::At(std::uint32_t node) {
  const TileGraph::Node& place = graph_.nodes()[node];
  MINER_ASSIGN_OR_RETURN(const Tile kept,
                         KingsWithGoal(tablebase_, goal_, place.men, Color::kWhite));
  std::vector<Tile> works(TileMove::CountAt(place, Color::kWhite));
  std::array<Tile, kMostWinsWithLoneMove + 1> more_than{};  // So many moves that work.
  Tile by_higher_piece{};
  for (std::size_t number = 0; number < works.size(); ++number) {
    const TileMove move(graph_, node, Color::kWhite, number);
    MINER_ASSIGN_OR_RETURN(works[number], WhereItWorks(node, move, kept));
    if (!move.Outline().IsUnderPromotion()) by_higher_piece = Tile{};
    by_higher_piece |= works[number] -= by_higher_piece;
    for (std::size_t count = more_than.size() - 1; count > 0; --count)
      more_than[count] |= more_than[count - 1] & works[number];
    more_than[0] |= works[number];
  }
  NumberedTile lone;
  for (std::size_t number = 0; number < works.size(); ++number) {
    if (const Tile only = works[number] - more_than[1]; only.Any()) lone.Add(only, number);
  }
  if (const Tile few = more_than[1] - more_than.back(); reads_depths_ && few.Any())
    MINER_RETURN_IF_ERROR(AddQuickest(node, works, few, lone));
  return Found{std::move(lone), more_than[0] - more_than[1]};
}

}  // namespace miner
