#include "miner/mining/bounded_zugzwangs.h"

#include <mutex>

#include "miner/family/tile_queries.h"
#include "platform/status.h"
#include "solver/probing/tile_answer.h"
#include "solver/proofs/prover.h"
#include "solver/values/tile_positions.h"

namespace miner {
namespace {

// The rest goes to the placements of which one half is proved.
constexpr std::uint64_t kPercentForFamily = 70;

struct Sifting {
  std::vector<Zugzwang> proved;
  std::vector<PlacedTile> half_proved;
  std::uint64_t open = 0;
};

absl::StatusOr<Sifting> Sift(Oracle& oracle, const FamilyTiles& tiles, Progress* progress) {
  Sifting found;
  std::mutex mutex;
  const auto is_loss = [](Outcome outcome) { return outcome == Outcome::kLoss; };
  const auto is_no_win = [](Outcome outcome) { return outcome != Outcome::kWin; };
  const auto sift = [&](const Board& men, const Tile& kings) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(const TileAnswer black, AskOfTile(oracle, men, Color::kBlack, is_loss));
    MINER_ASSIGN_OR_RETURN(const TileAnswer white,
                           AskOfTile(oracle, men, Color::kWhite, is_no_win));
    const Tile possible = black.possible & white.possible & kings;
    if (!possible.Any()) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(const TileAnswer full, AskOfTile(oracle, men, Color::kWhite, is_loss));
    const Tile proved = (possible & black.sure & white.sure) - full.Open();
    const Tile half_proved = (possible & (black.sure | white.sure)) - proved;
    const std::scoped_lock lock(mutex);
    found.open += static_cast<std::uint64_t>((possible - proved).Count());
    if (half_proved.Any()) found.half_proved.push_back({half_proved, men});
    for (const bool full_point : {false, true}) {
      const Tile own = full_point ? proved & full.sure : proved - full.sure;
      for (const Position& position : PositionsOf(men, own, Color::kWhite))
        found.proved.push_back(ShownImage(tiles.family(), {position, full_point}).value());
    }
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(tiles.Visit(sift, progress, "searching the bounds"));
  return found;
}

}  // namespace

absl::StatusOr<ZugzwangList> FindZugzwangsByBounds(Tablebase& tablebase, Family family,
                                                   std::uint64_t budget) {
  family.to_move = Color::kWhite;
  MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(family));
  Progress* const progress = tablebase.options().progress;
  Prover prover(tablebase);
  Bounds& bounds = prover.bounds();
  bounds.ChargeTo(PurposeOf(family).With(std::string_view("zugzwangs")), budget);
  MINER_RETURN_IF_ERROR(RefineFamily(bounds, tiles, kColors,
                                     {.winner = Color::kWhite,
                                      .task = "solving tables",
                                      .most_tiles = budget / 100 * kPercentForFamily})
                            .status());
  MINER_ASSIGN_OR_RETURN(Sifting found, Sift(prover, tiles, progress));
  MINER_RETURN_IF_ERROR(
      RefineTiles(bounds, found.half_proved, kColors, {.task = "proving the zugzwangs"}).status());
  MINER_ASSIGN_OR_RETURN(found, Sift(prover, tiles, progress));
  MINER_RETURN_IF_ERROR(prover.Save());
  SortZugzwangs(found.proved);
  ZugzwangList list = ListOfZugzwangs(std::move(found.proved), tablebase.rules());
  list.bounds = {.budget = budget, .open = found.open};
  return list;
}

}  // namespace miner
