#include "miner/ideas/idea_pool.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "absl/container/flat_hash_set.h"
#include "miner/family/orientation.h"
#include "miner/ideas/idea_search.h"
#include "miner/ideas/lone_moves.h"
#include "miner/ideas/needs.h"
#include "platform/status.h"
#include "solver/values/refusal.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

// Each distance from the idea has a share of the room, and those of a usual study a larger one.
constexpr int kLeastUsualMoves = 3;
constexpr int kMostUsualMoves = 9;
constexpr std::uint64_t kUsualShare = 6;
constexpr std::uint64_t kPartsForRivals = 5;
constexpr std::uint64_t kTilesPerSample = 2;
constexpr int kMostMenSolvedAhead = 5;
constexpr std::size_t kPartsForStarts = 4;  // Of the memory, on bounds.

// The starts of a family, and the play from them.
class FamilyPlay {
 public:
  FamilyPlay(const FamilyTiles& tiles, PlaySource& source, const MiningRequest& request,
             const PlayGraph::Options& options)
      : tiles_(tiles), request_(request), source_(source), graph_(source, options) {}

  absl::Status Explore() {
    std::mutex mutex;

    MINER_RETURN_IF_ERROR(tiles_.Visit(
        [&](const Board& men, const Tile& kings) -> absl::Status {
          const Board own = ForWhite({kings, men}).men;
          MINER_ASSIGN_OR_RETURN(const TileAnswer kept,
                                 KingsWithGoal(graph_.oracle(), request_.goal, own, Color::kWhite));
          const PlacedTile start{ForWhite({kept.sure, own}).kings & kings, men};
          const std::scoped_lock lock(mutex);
          if (start.kings.Any()) starts_.push_back(start);
          return absl::OkStatus();
        },
        graph_.options().progress, "listing positions"));
    SortTiles(starts_);
    if (!request_.idea.needs.empty()) {
      MINER_ASSIGN_OR_RETURN(const std::vector<Role> roles, ParseNeeds(request_.idea.needs));
      MINER_RETURN_IF_ERROR(KeepThoseThatNeed(source_, tiles_, request_.goal, roles, starts_));
    }
    if (source_.IsOnBounds()) KeepStartsThatFit();
    std::vector<PlacedTile> own;
    for (const PlacedTile& start : starts_) own.push_back(ForWhite(start));
    return graph_.Explore(own);
  }

  // On bounds, the fraction of the play that could not be followed.
  [[nodiscard]] std::optional<double> UnseenShare() const {
    if (!source_.IsOnBounds()) return std::nullopt;
    return 1 - share_of_starts_ * (1 - graph_.UnseenShare());
  }

  [[nodiscard]] const PlayGraph& graph() const { return graph_; }
  [[nodiscard]] std::span<const PlacedTile> starts() const { return starts_; }

  // The number of starts that lead to the search's idea, and of the tiles that hold them, by
  // White's moves.
  struct Level {
    std::uint64_t positions = 0;
    std::vector<std::size_t> tiles = {};
  };
  [[nodiscard]] std::map<int, Level> Levels(const IdeaSearch& search) const {
    std::vector<std::map<int, std::uint64_t>> counts(starts_.size());
    ForEachInParallel(starts_.size(), [&](std::uint64_t i) {
      ForEachLeading(search, starts_[i], [&](int moves, const PlacedTile& tile) {
        counts[i][moves] += static_cast<std::uint64_t>(tile.kings.Count());
      });
      return absl::OkStatus();
    }).IgnoreError();
    std::map<int, Level> levels;
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      for (const auto& [moves, positions] : counts[i]) {
        levels[moves].positions += positions;
        levels[moves].tiles.push_back(i);
      }
    }
    return levels;
  }

  // Adds up to `room` starts that are at most so many moves from the idea, and counts all; on
  // bounds, all that are proved. Play by only moves is sure to be sound, so it has most of the
  // room.
  absl::StatusOr<std::uint64_t> Draw(const IdeaSearch& search, std::uint64_t room,
                                     std::optional<int> most_moves, Pool& pool) const {
    const std::map<int, Level> levels = Levels(search);
    std::uint64_t matches = CountOf(levels);
    if (room == 0 && !source_.IsOnBounds()) return matches;
    if (graph_.HasRivals()) {
      MINER_ASSIGN_OR_RETURN(const IdeaSearch sure, search.ByOnlyMoves());
      const std::map<int, Level> sure_levels = Levels(sure);
      const std::size_t before = pool.positions.size();
      const bool all_fit = matches <= room;
      MINER_RETURN_IF_ERROR(DrawFrom(
          sure, sure_levels, all_fit ? room : room - room / kPartsForRivals, most_moves, pool));
      if (!all_fit) room -= pool.positions.size() - before;
      if (source_.IsOnBounds()) matches = CountOf(sure_levels);
    }
    MINER_RETURN_IF_ERROR(DrawFrom(search, levels, room, most_moves, pool));
    return matches;
  }

  absl::Status DrawFrom(const IdeaSearch& search, std::map<int, Level> levels, std::uint64_t room,
                        std::optional<int> most_moves, Pool& pool) const {
    if (most_moves) levels.erase(levels.upper_bound(*most_moves), levels.end());
    const auto share = [](int moves) {
      return moves >= kLeastUsualMoves && moves <= kMostUsualMoves ? kUsualShare : 1;
    };
    // The sparsest come first, and leave to the others what they cannot fill.
    std::vector<std::pair<std::uint64_t, int>> order;
    std::uint64_t shares = 0;
    for (const auto& [moves, level] : levels) {
      order.emplace_back(level.positions * kUsualShare / share(moves), moves);
      shares += share(moves);
    }
    std::ranges::sort(order);
    std::vector<Position> drawn;
    for (const auto& [density, moves] : order) {
      const Level& level = levels.at(moves);
      const std::vector<Position> sample =
          Sample(search, moves, level, room * share(moves) / shares);
      drawn.insert(drawn.end(), sample.begin(), sample.end());
      room -= sample.size();
      shares -= share(moves);
      if (sample.size() < level.positions) pool.cut.sampled = true;
    }
    std::vector<IdeaLines> lines(drawn.size());
    MINER_RETURN_IF_ERROR(ForEachInParallel(lines.size(), [&](std::uint64_t i) -> absl::Status {
      MINER_ASSIGN_OR_RETURN(lines[i],
                             search.LinesFrom(IsBlacks() ? SwapColors(drawn[i]) : drawn[i]));
      for (std::vector<Move>& line : lines[i]) {
        for (Move& move : line) move = IsBlacks() ? Symmetry::MirrorRanks()(move) : move;
      }
      return absl::OkStatus();
    }));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (!lines[i].empty()) pool.lines.try_emplace(drawn[i], std::move(lines[i]));
    }
    AddNew(drawn, pool);
    return absl::OkStatus();
  }

  static void AddNew(std::span<const Position> positions, Pool& pool) {
    absl::flat_hash_set<Board> present;
    for (const Position& position : pool.positions) present.insert(UprightBoard(position));
    for (const Position& position : positions) {
      if (present.insert(UprightBoard(position)).second) pool.positions.push_back(position);
    }
  }

 private:
  static std::uint64_t CountOf(const std::map<int, Level>& levels) {
    std::uint64_t positions = 0;
    for (const auto& [moves, level] : levels) positions += level.positions;
    return positions;
  }

  // Those with the pawns furthest on, since their play enters the fewest other placements.
  void KeepStartsThatFit() {
    const std::size_t most =
        PlayGraph::NodesFitting(graph_.options().memory_bytes) / kPartsForStarts;
    if (starts_.size() <= most) return;
    const auto all = static_cast<double>(CountPositions(starts_));
    std::ranges::stable_sort(
        starts_, {}, [](const PlacedTile& start) { return TileGraph::PhasesLeft(start.men); });
    starts_.resize(most);
    starts_.shrink_to_fit();
    share_of_starts_ = static_cast<double>(CountPositions(starts_)) / all;
  }

  [[nodiscard]] bool IsBlacks() const { return tiles_.family().to_move == Color::kBlack; }
  // There and back.
  [[nodiscard]] PlacedTile ForWhite(const PlacedTile& tile) const {
    return IsBlacks() ? PlacedTile{SwapColors(tile.kings), SwapColors(tile.men)} : tile;
  }

  // Each start once, in the first orientation that the family has and that leads to the idea.
  void ForEachLeading(const IdeaSearch& search, PlacedTile left,
                      absl::FunctionRef<void(int, const PlacedTile&)> visit) const {
    const Family& family = tiles_.family();
    for (const Symmetry symmetry : SymmetriesOf(left.men)) {
      const Board men = symmetry(left.men);
      if (!AllowsMen(family, men)) continue;
      const PlacedTile image{
          Transformed(left.kings & KingsAllowedAfter(family, symmetry), symmetry), men};
      search.distances().ForEachDistance(ForWhite(image), Color::kWhite,
                                         [&](std::size_t distance, const Tile& kings) {
                                           if (distance == 0 && !search.HasSequel()) return;
                                           const Tile own = IsBlacks() ? SwapColors(kings) : kings;
                                           left.kings -= Transformed(own, symmetry.Inverse());
                                           visit(static_cast<int>(distance / 2), {own, men});
                                         });
      if (search.distances().IsSymmetric()) break;
    }
  }

  [[nodiscard]] std::vector<Position> Sample(const IdeaSearch& search, int moves,
                                             const Level& level, std::uint64_t wanted) const {
    if (wanted == 0) return {};
    std::vector<PlacedTile> tiles;
    const std::size_t stride =
        std::max<std::uint64_t>(1, level.tiles.size() / (kTilesPerSample * wanted));
    for (std::size_t i = 0; i < level.tiles.size(); i += stride) {
      ForEachLeading(search, starts_[level.tiles[i]], [&](int distance, const PlacedTile& tile) {
        if (distance == moves) tiles.push_back(tile);
      });
    }
    return SamplePositions(tiles, tiles_.family().to_move, wanted);
  }

  const FamilyTiles& tiles_;
  const MiningRequest& request_;
  PlaySource& source_;
  double share_of_starts_ = 1;      // That are followed.
  std::vector<PlacedTile> starts_;  // In the family's own colours.
  PlayGraph graph_;
};

PlayGraph::Options OptionsOfPlay(const MiningRequest& request, const MiningContext& context) {
  return {.goal = request.goal,
          .allows_time_wasters = ToleranceOf(request).time_wasters,
          .memory_bytes = context.memory_bytes,
          .progress = context.progress};
}

absl::Status AddThemes(const FamilyTiles& tiles, PlaySource& source, const MiningRequest& request,
                       const MiningContext& context, Pool& pool) {
  FamilyPlay play(tiles, source, request, OptionsOfPlay(request, context));
  MINER_RETURN_IF_ERROR(play.Explore());
  const std::uint64_t room = (request.pool.value_or(kDefaultPool) - 1) / request.themes.size() + 1;
  for (const Theme theme : request.themes) {
    MINER_ASSIGN_OR_RETURN(const IdeaSearch search, IdeaSearch::ForTheme(play.graph(), theme));
    MINER_RETURN_IF_ERROR(play.Draw(search, room, request.max_moves, pool).status());
    pool.cut.drawn_by = PoolCut::DrawnBy::kThemes;
    pool.unseen_play = play.UnseenShare();
  }
  return absl::OkStatus();
}

}  // namespace

// A lone pawn's promotions are nearly all entered; of two pawns', few are.
absl::Status SolveAheadOfPlay(const FamilyTiles& tiles, Tablebase& tablebase,
                              const MiningRequest& request) {
  const Material& material = tiles.family().material;
  if (!LoneMoves::NeedsDepths(request.goal, ToleranceOf(request).time_wasters) ||
      tablebase.options().syzygy != nullptr || material.Count(Role::kPawn) != 1 ||
      material.MenCount() > kMostMenSolvedAhead) {
    return absl::OkStatus();
  }
  const Color color =
      material.Count(Piece{Color::kWhite, Role::kPawn}) > 0 ? Color::kWhite : Color::kBlack;
  std::vector<Slice> promotions;
  for (const Role role : PromotionsUnder(tablebase.rules()))
    promotions.push_back({material.Without({color, Role::kPawn}).With({color, role}), {}});
  return UnlessOutOfReach(tablebase.Solve(promotions, Metric::kDtz));
}

absl::StatusOr<Pool> ChooseIdeaPool(const FamilyTiles& tiles, PlaySource& source,
                                    const MiningRequest& request, const MiningContext& context) {
  const IdeaRequest& asked = request.idea;
  MINER_ASSIGN_OR_RETURN(Idea idea, ParseIdea(asked, request.goal, request.family.to_move));
  FamilyPlay play(tiles, source, request, OptionsOfPlay(request, context));
  MINER_RETURN_IF_ERROR(play.Explore());
  const std::uint64_t room = request.pool.value_or(kDefaultPool);
  Pool pool{{}, {.drawn_by = PoolCut::DrawnBy::kIdea}};
  pool.unseen_play = play.UnseenShare();
  if (asked.HasMatches()) pool.matches = CountPositions(play.starts());
  const bool needs_only = !idea.finale && idea.line.empty();
  if (needs_only)
    idea.line = {{.follows_gap = true, .promotions = ParseNeeds(asked.needs).value()}};

  if (!asked.echo || !asked.ends.empty() || !asked.line.empty()) {
    const Idea counted = asked.ends.empty() ? Idea{.line = idea.line} : idea;
    MINER_ASSIGN_OR_RETURN(const IdeaSearch search, IdeaSearch::ForIdea(play.graph(), counted));
    MINER_ASSIGN_OR_RETURN(const std::uint64_t matches,
                           play.Draw(search, asked.echo ? 0 : room, request.max_moves, pool));
    if (!needs_only) pool.matches = matches;
  }
  if (asked.echo) {
    MINER_ASSIGN_OR_RETURN(const IdeaSearch search, IdeaSearch::ForEcho(play.graph(), idea));
    MINER_RETURN_IF_ERROR(play.Draw(search, room, request.max_moves, pool).status());
  }
  // These may still come to the promotion, through minor duals.
  if (needs_only && pool.positions.size() < room) {
    const std::uint64_t all = CountPositions(play.starts());
    pool.cut.sampled = pool.cut.sampled || all > room;
    FamilyPlay::AddNew(SamplePositions(play.starts(), request.family.to_move,
                                       all <= room ? all : room - pool.positions.size()),
                       pool);
  }
  return pool;
}

absl::Status AddToPool(const FamilyTiles& tiles, PlaySource& source, const MiningRequest& request,
                       const MiningContext& context, Pool& pool) {
  if (request.min_dtz || request.themes.empty()) return absl::OkStatus();
  const absl::Status status = AddThemes(tiles, source, request, context, pool);
  if (IsOutOfReach(status) && context.progress != nullptr)
    context.progress->Warn("the themes only filter the usual pool: " +
                           std::string(status.message()));
  return UnlessOutOfReach(status);
}

}  // namespace miner
