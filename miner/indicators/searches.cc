#include "miner/indicators/searches.h"

#include <algorithm>

#include "chess/motifs/mate_picture.h"
#include "chess/zugzwangs/packed_zugzwangs.h"
#include "miner/family/family_tiles.h"
#include "miner/indicators/depth_profile.h"
#include "platform/status.h"
#include "solver/values/refusal.h"

namespace miner {
namespace {

// A position with fewer of White's moves to come is a study's tail, unless it is its diagram.
constexpr std::size_t kLeastMovesLeft = 3;
constexpr std::size_t kMostFamiliesMined = 3;
constexpr std::uint64_t kMostPlacementsMined = 300'000;
constexpr std::size_t kRememberedListings = 16;

struct Stay {
  Family family;
  std::vector<Game::Node> nodes;
};

// The families that the solution passes through, with White to move and the tables at hand.
std::vector<Stay> StaysOf(const StudyJudgement& study, std::span<const JudgedMove> line) {
  std::vector<Stay> stays;
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    const JudgedMove& move = line[ply];
    if (!move.IsWhite() || !move.outcome || move.by_bounds ||
        move.standing > Standing::kMinorDual ||
        (ply > 1 && (line.size() - ply + 1) / 2 < kLeastMovesLeft) || move.before.MenCount() < 4)
      continue;
    if (stays.empty() || !Contains(stays.back().family, move.before))
      stays.push_back({FamilyLike(move.before), {}});
    stays.back().nodes.push_back(study.game.parent(move.node));
  }
  // A family that the play only passes through has nothing to find.
  if (stays.size() > 1)
    stays.erase(std::remove_if(stays.begin() + 1, stays.end() - 1,
                               [](const Stay& stay) { return stay.nodes.size() == 1; }),
                stays.end() - 1);
  return stays;
}

// Such as "model-mate". Nothing for a line that has no finale of the goal's.
std::optional<std::string> FinaleWords(const Position& end, Goal goal) {
  if (!IsFinale(end) || end.InCheck() != (goal == Goal::kWin)) return std::nullopt;
  return std::string(MatePicture::Of(end).Has(MatePicture::Trait::kModel) ? "model-" : "") +
         (end.InCheck() ? "mate" : "stalemate");
}

// The first zugzwang of the line, among those of its material and pawn files.
std::optional<SearchPlace> PlaceAmongZugzwangs(const StudyJudgement& study,
                                               std::span<const JudgedMove> line) {
  const PackedZugzwangs& list = BuiltInZugzwangs();
  for (const JudgedMove& move : line) {
    const Position& reached = study.game.position(move.node);
    if (!move.IsWhite() || reached.MenCount() < 4 || !list.Find(reached)) continue;
    const Board board = study.goal == Goal::kWin ? reached.board() : SwapColors(reached.board());
    const Family family = FamilyLike(Position::FromBoard(board, Color::kWhite).value());
    std::uint64_t count = 0;
    list.ForEach([&](const Material& material) { return material == family.material; },
                 [&](std::size_t /*number*/, const Board& other, bool /*full_point*/) {
                   const Position position = Position::FromBoard(other, Color::kWhite).value();
                   count += ImagesIn(family, position).empty() ? 0U : 1U;
                 });
    if (count > 0)
      return SearchPlace{SearchPlace::Search::kZugzwangs, {family}, move.node, count, {}, count};
  }
  return std::nullopt;
}

SearchPlace::Search SearchOf(const MiningRequest& request) {
  using Search = SearchPlace::Search;
  if (request.idea.IsAsked()) return Search::kFinale;
  return request.ranking == Ranking::kSolution ? Search::kSolution : Search::kOnlyMoves;
}

// In long wins of several pieces nearly every move has rivals, and testing those takes the time.
absl::StatusOr<bool> IsSlowToRank(Tablebase& tablebase, const FamilyTiles& tiles,
                                  const MiningRequest& request) {
  constexpr Plies kLongWin(40);
  constexpr std::uint64_t kPlacementsSampled = 1024;
  if (request.goal != Goal::kWin || SearchOf(request) != SearchPlace::Search::kSolution ||
      request.family.material.MenCount() <= 4)
    return false;
  MINER_ASSIGN_OR_RETURN(const DepthProfile profile,
                         DepthProfile::Take(tiles, tablebase, kPlacementsSampled));
  return profile.WinsFrom(kLongWin).number > 0;
}

}  // namespace

absl::StatusOr<const SearchFinder::Listing*> SearchFinder::ListingOf(const MiningRequest& request) {
  const std::uint64_t name = PurposeOf(request.family)
                                 .With(request.goal, request.ranking,
                                       request.idea.ends.empty() ? "" : request.idea.ends.front())
                                 .digest();
  if (const auto known = listings_.find(name); known != listings_.end()) return &known->second;
  MINER_ASSIGN_OR_RETURN(
      const MiningResult mined,
      MineFamily(tablebase_, request, {.memory_bytes = tablebase_.options().memory_bytes}));
  Listing listing;
  std::vector<std::uint64_t> variants(mined.candidates.size() + 1);
  for (const Candidate& candidate : mined.candidates) {
    listing.ideas = std::max<std::uint64_t>(listing.ideas, candidate.group);
    listing.places[UprightBoard(candidate.position)] = {candidate.group,
                                                        variants[candidate.group]++};
  }
  if (listings_.size() == kRememberedListings) listings_.clear();
  return &listings_.emplace(name, std::move(listing)).first->second;
}

absl::StatusOr<std::optional<std::uint64_t>> SearchFinder::IdeaWith(const MiningRequest& request,
                                                                    const Position& position) {
  MINER_ASSIGN_OR_RETURN(const Listing* const listing, ListingOf(request));
  const auto found = listing->places.find(UprightBoard(position));
  return found == listing->places.end() ? std::nullopt : std::optional(found->second.idea);
}

absl::StatusOr<SearchPlace> SearchFinder::Locate(const Game& game,
                                                 std::span<const Game::Node> nodes,
                                                 const MiningRequest& request) {
  MINER_ASSIGN_OR_RETURN(const Listing* const listing, ListingOf(request));
  SearchPlace place{SearchOf(request), request, nodes.front(), listing->ideas};
  for (const Game::Node node : nodes) {
    const auto found = listing->places.find(UprightBoard(game.position(node)));
    if (found == listing->places.end()) continue;
    const std::uint64_t effort = found->second.idea + found->second.better_variants;
    if (place.to_look_at && effort >= *place.to_look_at) continue;
    place.node = node;
    place.idea = found->second.idea;
    place.to_look_at = effort;
  }
  return place;
}

absl::StatusOr<std::vector<SearchPlace>> SearchFinder::Find(const StudyJudgement& study,
                                                            SolvingBudget& budget,
                                                            std::uint64_t most_tiles) {
  std::vector<SearchPlace> places;
  if (study.lines.empty() || study.verdict <= Verdict::kWrongLine) return places;
  std::span<const JudgedMove> line = study.lines.front().moves;
  line = {line.begin(), std::ranges::find(line, JudgedMove::Part::kProof, &JudgedMove::part)};
  if (line.empty()) return places;
  const std::optional<std::string> finale =
      FinaleWords(study.game.position(line.back().node), study.goal);

  // Each search only while none has found the study easily.
  const auto search = [&](const Stay& stay, const Family& family) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(family));
    MINER_ASSIGN_OR_RETURN(const bool is_admitted, tiles.CountPlacements() <= kMostPlacementsMined
                                                       ? budget.Admit(tiles.slices(), most_tiles)
                                                       : false);
    std::vector<MiningRequest> requests = {{family, study.goal, Ranking::kSolution}};
    if (finale) requests.emplace_back(MiningRequest(requests.front())).idea.ends = {*finale};
    if (study.goal == Goal::kWin) requests.push_back({family, study.goal, Ranking::kOnlyMoves});
    for (const MiningRequest& request : requests) {
      if (!is_admitted || std::ranges::any_of(places, &SearchPlace::IsEasy)) break;
      if (budget.limit() <= kDefaultSolvingBudget) {
        MINER_ASSIGN_OR_RETURN(const bool is_slow, IsSlowToRank(tablebase_, tiles, request));
        if (is_slow) continue;
      }
      MINER_ASSIGN_OR_RETURN(SearchPlace place, Locate(study.game, stay.nodes, request));
      places.push_back(std::move(place));
    }
    return absl::OkStatus();
  };
  std::size_t families = 0;
  for (const Stay& stay : StaysOf(study, line)) {
    const std::size_t before = places.size();
    MINER_RETURN_IF_ERROR(UnlessOutOfReach(search(stay, stay.family)));
    if (stay.family.material.HasPawns()) {
      const Board& board = study.game.position(stay.nodes.front()).board();
      MINER_RETURN_IF_ERROR(UnlessOutOfReach(search(stay, WithPawnsFixed(stay.family, board))));
    }
    if (places.size() > before && ++families == kMostFamiliesMined) break;
  }
  if (tablebase_.rules() != Rules::kCodex) return places;
  if (auto place = PlaceAmongZugzwangs(study, line)) places.push_back(*std::move(place));
  return places;
}

}  // namespace miner
