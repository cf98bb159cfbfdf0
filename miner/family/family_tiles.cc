#include "miner/family/family_tiles.h"

#include <algorithm>
#include <atomic>

#include "miner/family/orientation.h"
#include "miner/family/placements.h"
#include "platform/status.h"
#include "solver/values/refusal.h"
#include "solver/work/parallel.h"

namespace miner {
namespace {

// Beyond any ending of six men, and still only minutes to walk through.
constexpr double kMostFamilyTiles = 1 << 26;

Board PawnBoard(const Slice& slice) {
  Board board;
  for (const Color color : kColors) board.Put({color, Role::kPawn}, slice.pawns[color]);
  return board;
}

// Whether only the pawns can tell a position of the family from its mirror image.
bool OnlyPawnsBreakMirror(const Family& family) {
  return std::all_of(family.fixes.begin(), family.fixes.end(), [](const Fix& fix) {
    return fix.piece.role == Role::kPawn || Symmetry::MirrorFiles()(fix.squares) == fix.squares;
  });
}

absl::Status WithAdvice(const Family& family, const absl::Status& status) {
  if (!IsOutOfReach(status)) return status;
  std::string reason(status.message());
  if (reason.ends_with('.')) reason.pop_back();
  return Reworded(status, std::string(FamilyTooLarge(family, reason).message()));
}

}  // namespace

absl::StatusOr<FamilyTiles> FamilyTiles::Of(const Family& family) {
  MINER_RETURN_IF_ERROR(CheckFamily(family));
  FamilyTiles tiles(family);
  MINER_ASSIGN_OR_RETURN(tiles.slices_, PawnPlacements(family));
  if (tiles.Empty()) return tiles;
  for (const Color color : kColors) {
    for (const Role role : kPieceRoles) {
      const Piece piece{color, role};
      if (family.material.Count(piece) == 0) continue;
      MINER_ASSIGN_OR_RETURN(std::vector<Bitboard> placements, PiecePlacements(family, piece));
      tiles.placements_per_slice_ *= placements.size();
      tiles.groups_.push_back({piece, std::move(placements)});
      if (static_cast<double>(tiles.placements_per_slice_) *
              static_cast<double>(tiles.slices_.size()) >
          kMostFamilyTiles) {
        return FamilyTooLarge(family, "it has over a hundred thousand million positions");
      }
    }
  }
  std::erase_if(tiles.slices_,
                [&](const Slice& slice) { return !tiles.HasVisitedPosition(slice); });
  std::stable_sort(tiles.slices_.begin(), tiles.slices_.end(), [](const Slice& a, const Slice& b) {
    return FilesOf(a.AllPawns()) < FilesOf(b.AllPawns());
  });
  if (!tiles.Empty() && family.material.Count(Role::kBishop) > 0)
    tiles.colourings_ = tiles.SampleColourings();
  return tiles;
}

// A few placements from all over the family are as good as all of them.
Colourings FamilyTiles::SampleColourings() const {
  constexpr std::uint64_t kPlacementsTried = 5003;
  Colourings colourings;
  for (std::uint64_t i = 0; i < kPlacementsTried; ++i) {
    if (const std::optional<Board> men = PlacementAt(Digested(0, i) % CountPlacements()))
      colourings = colourings | Colourings::Of(*men);
  }
  return colourings;
}

FamilyTiles FamilyTiles::Part(std::vector<Slice> slices) const {
  FamilyTiles part = *this;
  part.slices_ = std::move(slices);
  return part;
}

absl::StatusOr<Cost> FamilyTiles::Estimate(Tablebase& tablebase, Metric metric) const {
  absl::StatusOr<Cost> cost = tablebase.Estimate(slices_, metric);
  if (!cost.ok()) return WithAdvice(family_, cost.status());
  return cost;
}

absl::Status FamilyTiles::Solve(Tablebase& tablebase, Metric metric) const {
  return WithAdvice(family_, tablebase.Solve(slices_, metric));
}

std::optional<Board> FamilyTiles::MenAt(const Slice& slice, std::uint64_t index) const {
  Board men = PawnBoard(slice);
  for (auto group = groups_.rbegin(); group != groups_.rend(); ++group) {
    const Bitboard squares = group->placements[index % group->placements.size()];
    index /= group->placements.size();
    if ((men.Occupied() & squares).Any()) return std::nullopt;
    men.Put(group->piece, squares);
  }
  if (!AllowsPieces(family_, men)) return std::nullopt;
  return men;
}

bool FamilyTiles::HasVisitedPosition(const Slice& slice) const {
  // Two short cuts for slices that would otherwise be searched to the end in vain.
  const Board pawns = PawnBoard(slice);
  const Board mirrored = Symmetry::MirrorFiles()(pawns);
  if (OnlyPawnsBreakMirror(family_) && ComesBefore(mirrored, pawns) &&
      AllowsPawns(family_, Slice::Of(mirrored).pawns)) {
    return false;
  }
  if (!(LegalKingsIn(family_, pawns) & KingsAllowedAfter(family_, Symmetry())).Any()) return false;

  for (std::uint64_t index = 0; index < placements_per_slice_; ++index) {
    const std::optional<Board> men = MenAt(slice, index);
    if (men && VisitedKings(*men).Any()) return true;
  }
  return false;
}

// A position is left out if an image of it is in the family and comes earlier. Legality is the same
// for all images, so only the fixes and the men decide whether an image is in the family.
Tile FamilyTiles::VisitedKings(const Board& men) const {
  Tile kings = KingsAllowedAfter(family_, Symmetry());
  for (const Symmetry symmetry : SymmetriesOf(men).subspan(1)) {
    const Board image = symmetry(men);
    if (image == men) {
      kings -= KingsAllowedAfter(family_, symmetry) & KingsWithEarlierImage(symmetry);
    } else if (ComesBefore(image, men) && AllowsMen(family_, image)) {
      if (family_.fixes.empty()) return Tile{};
      kings -= KingsAllowedAfter(family_, symmetry);
      if (!kings.Any()) return kings;
    }
  }
  return kings & LegalKingsIn(family_, men);
}

absl::Status FamilyTiles::Visit(Visitor visit, Progress* progress, std::string_view task) const {
  const auto step = [&](std::uint64_t index) {
    const std::optional<Board> men = PlacementAt(index);
    if (!men) return absl::OkStatus();
    const Tile kings = VisitedKings(*men);
    return kings.Any() ? visit(*men, kings) : absl::OkStatus();
  };
  return ForEachInParallel(CountPlacements(), step, progress, task);
}

void FamilyTiles::VisitSlice(const Slice& slice,
                             absl::FunctionRef<void(const Board&, const Tile&)> visit) const {
  for (std::uint64_t index = 0; index < placements_per_slice_; ++index) {
    const std::optional<Board> men = MenAt(slice, index);
    if (!men) continue;
    if (const Tile kings = VisitedKings(*men); kings.Any()) visit(*men, kings);
  }
}

absl::StatusOr<std::vector<ValuedTile>> FamilyTiles::Values(Tablebase& tablebase, const Board& men,
                                                            Metric metric) const {
  MINER_ASSIGN_OR_RETURN(std::vector<ValuedTile> parts,
                         tablebase.ProbeTile(men, family_.to_move, metric));
  const Tile kings = VisitedKings(men);
  for (ValuedTile& part : parts) part.kings &= kings;
  std::erase_if(parts, [](const ValuedTile& part) { return !part.kings.Any(); });
  return parts;
}

std::uint64_t FamilyTiles::CountPositions() const {
  std::atomic<std::uint64_t> count = 0;
  Visit([&count](const Board& /*men*/, const Tile& kings) {
    count += static_cast<std::uint64_t>(kings.Count());
    return absl::OkStatus();
  }).IgnoreError();
  return count;
}

Purpose PurposeOf(const Family& family) {
  const PawnFiles& files = family.pawn_files;
  Purpose purpose = Purpose("family").With(
      family.material.Name(), family.to_move, files.kind, files.listed.items, files.facing,
      family.bishops, family.no_passed_pawns, family.no_blocked_pawns, family.no_check);
  for (const Fix& fix : family.fixes) purpose = purpose.With(fix.piece, fix.squares.bits());
  return purpose;
}

}  // namespace miner
