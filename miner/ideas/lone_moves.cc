#include "miner/ideas/lone_moves.h"

#include <algorithm>
#include <memory>
#include <set>

#include "platform/status.h"
#include "solver/values/refusal.h"
#include "solver/values/tile_positions.h"

namespace miner {
namespace {

constexpr std::size_t kMostWinsWithLoneMove = 4;
constexpr int kLeastPliesWasted = 4;

std::size_t CellOf(Square white_king, Square black_king) {
  return white_king.index() * 64 + black_king.index();
}

constexpr auto kTurnedSquares = [] {
  std::array<std::array<Square, 64>, kSymmetries.size()> squares;
  for (const Symmetry symmetry : kSymmetries) {
    for (const Square square : Bitboard::All())
      squares[symmetry.index()][square.index()] = symmetry(square);
  }
  return squares;
}();

// The two quickest moves of a position. Each is one number, plies before move, so that no branch is
// needed.
class Race {
 public:
  void Enter(std::uint32_t plies, std::size_t move) {
    const std::uint32_t entry = plies << 16 | static_cast<std::uint32_t>(move);
    second_ = std::min(second_, std::max(best_, entry));
    best_ = std::min(best_, entry);
  }
  [[nodiscard]] std::size_t Winner() const { return best_ & 0xFFFF; }
  [[nodiscard]] int Lead() const { return static_cast<int>((second_ >> 16) - (best_ >> 16)); }

 private:
  std::uint32_t best_ = UINT32_MAX;
  std::uint32_t second_ = UINT32_MAX;
};

}  // namespace

absl::StatusOr<TileAnswer> KingsWithGoal(Oracle& oracle, Goal goal, const Board& men,
                                         Color to_move) {
  const Rules rules = oracle.rules();
  return AskOfTile(oracle, men, to_move, [=](Outcome of_mover) {
    const Outcome outcome = to_move == Color::kWhite ? of_mover : Reversed(of_mover);
    return Achieves(goal, outcome, rules) && (goal == Goal::kWin || outcome != Outcome::kWin);
  });
}

absl::Status LoneMoves::Prepare(std::span<const std::uint32_t> nodes) {
  memos_.resize(graph_.nodes().size());
  if (!reads_depths_ || source_.IsOnBounds()) return absl::OkStatus();
  std::set<Slice> slices;
  for (const std::uint32_t node : nodes) slices.insert(Slice::Of(graph_.nodes()[node].men));
  return source_.tablebase.Solve(std::vector(slices.begin(), slices.end()), Metric::kDtz);
}

template <typename T>
template <typename Read>
absl::StatusOr<const T*> LoneMoves::Recalled<T>::Get(Read read) {
  const T* known = known_.load(std::memory_order_acquire);
  if (known != nullptr) return known;
  MINER_ASSIGN_OR_RETURN(const T value, read());
  auto fresh = std::make_unique<T>(value);
  return known_.compare_exchange_strong(known, fresh.get()) ? fresh.release() : known;
}

absl::StatusOr<TileAnswer> LoneMoves::WhereItWorks(std::uint32_t node, const TileMove& move,
                                                   const Tile& kept) {
  if (!move.MayAllowEnPassant()) {
    const std::uint32_t target = move.target().node;
    const auto read = [&] {
      return KingsWithGoal(source_.oracle(), goal_, graph_.nodes()[target].men, Color::kBlack);
    };
    MINER_ASSIGN_OR_RETURN(const TileAnswer* const after, memos_[target].kept.Get(read));
    const Tile sure = move.Origins(move.Seen(after->sure)) & kept;
    return TileAnswer{
        sure, source_.IsOnBounds() ? move.Origins(move.Seen(after->possible)) & kept : sure};
  }
  const Tile playable = move.Origins(LegalKings(move.MenAfter(), Color::kBlack)) & kept;
  TileAnswer works{};
  for (const Position& position : PositionsOf(graph_.nodes()[node].men, playable, Color::kWhite)) {
    const absl::StatusOr<bool> achieves =
        Achieves(source_.oracle(), goal_, position.After(move.Outline()));
    MINER_RETURN_IF_ERROR(source_.IsOnBounds() ? UnlessOutOfReach(achieves.status())
                                               : achieves.status());
    if (achieves.value_or(false)) works.sure |= KingsOf(position.board());
    if (achieves.value_or(true)) works.possible |= KingsOf(position.board());
  }
  return works;
}

absl::StatusOr<LoneMoves::Depths> LoneMoves::ReadDepths(std::uint32_t node) {
  Depths depths{};
  const auto enter = [&](const Knowledge& known, const Tile& part) {
    if (known.at_most != Outcome::kLoss) return;
    if (!known.HasDepth()) {
      depths.open |= part;
      return;
    }
    const auto plies = static_cast<std::uint8_t>(std::min(known.fewest.count(), 255));
    for (const Square white : part.WhiteKings()) {
      for (const Square black : part.BlackKings(white)) depths.plies[CellOf(white, black)] = plies;
    }
  };
  MINER_RETURN_IF_ERROR(
      source_.oracle().LookAtTile(graph_.nodes()[node].men, Color::kBlack, Metric::kDtz, enter));
  return depths;
}

absl::Status LoneMoves::AddQuickest(std::uint32_t node, std::span<const Tile> works, Tile among,
                                    NumberedTile& lone) {
  static constexpr Depths kAfterZeroing{};
  std::vector<Race> races(kAfterZeroing.plies.size());
  for (std::size_t number = 0; number < works.size(); ++number) {
    const Tile kings = works[number] & among;
    const Bitboard whites = kings.WhiteKings();
    if (whites.Empty()) continue;
    const TileMove move(graph_, node, Color::kWhite, number);
    const std::uint32_t target = move.target().node;
    const Depths* depths = &kAfterZeroing;
    if (!move.Outline().IsZeroing()) {
      MINER_ASSIGN_OR_RETURN(depths, memos_[target].depths.Get([&] { return ReadDepths(target); }));
      if (source_.IsOnBounds()) among -= kings & move.Origins(move.Seen(depths->open));
    }
    const auto& turned = kTurnedSquares[move.target().symmetry.index()];
    for (const Square white : whites) {
      const Square after = turned[move.WhiteKingAfter(white).index()];
      for (const Square black : kings.BlackKings(white))
        races[CellOf(white, black)].Enter(depths->plies[CellOf(after, turned[black.index()])],
                                          number);
    }
  }
  std::vector<Tile> winners(works.size(), Tile{});
  for (const Square white : among.WhiteKings()) {
    for (const Square black : among.BlackKings(white)) {
      const Race& race = races[CellOf(white, black)];
      winners[race.Winner()].Add(
          white, race.Lead() >= kLeastPliesWasted ? Bitboard::Of(black) : Bitboard());
    }
  }
  for (std::size_t number = 0; number < winners.size(); ++number) {
    if (winners[number].Any()) lone.Add(winners[number], number);
  }
  return absl::OkStatus();
}

absl::StatusOr<LoneMoves::Found> LoneMoves::At(std::uint32_t node) {
  const TileGraph::Node& place = graph_.nodes()[node];
  MINER_ASSIGN_OR_RETURN(const TileAnswer kept,
                         KingsWithGoal(source_.oracle(), goal_, place.men, Color::kWhite));
  std::vector<Tile> works(TileMove::CountAt(place, Color::kWhite));
  std::array<Tile, kMostWinsWithLoneMove + 1> more_than{};  // So many moves that work.
  std::array<Tile, 2> may_be_more_than{};
  Tile with_open_move{};
  Tile by_higher_piece{};
  for (std::size_t number = 0; number < works.size(); ++number) {
    const TileMove move(graph_, node, Color::kWhite, number);
    MINER_ASSIGN_OR_RETURN(TileAnswer answer, WhereItWorks(node, move, kept.sure));
    if (const Move outline = move.Outline(); outline.promotion) {
      if (!outline.IsUnderPromotion()) by_higher_piece = Tile{};
      by_higher_piece |= answer.possible -= by_higher_piece;
      answer.sure &= answer.possible;
    }
    Tally(more_than, works[number] = answer.sure);
    Tally(may_be_more_than, answer.possible);
    if (source_.IsOnBounds()) with_open_move |= answer.Open();
  }
  NumberedTile lone;
  for (std::size_t number = 0; number < works.size(); ++number) {
    if (const Tile only = works[number] - more_than[1]; only.Any()) lone.Add(only, number);
  }
  if (const Tile few = more_than[1] - more_than.back() - with_open_move; reads_depths_ && few.Any())
    MINER_RETURN_IF_ERROR(AddQuickest(node, works, few, lone));
  return Found{std::move(lone), more_than[0] - may_be_more_than[1]};
}

}  // namespace miner
