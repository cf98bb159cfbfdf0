#include "miner/family/placements.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "absl/strings/str_cat.h"
#include "miner/family/family_options.h"
#include "solver/tiles/tile_index.h"

namespace miner {
namespace {

constexpr std::int64_t kMostPlacementSteps = 3'000'000;

// For each of some like men, the squares open to it.
using Slots = std::vector<Bitboard>;

// Lists placements until its allowance of steps is spent.
class Placer {
 public:
  [[nodiscard]] bool Exhausted() const { return steps_left_ < 0; }

  std::vector<Bitboard> Fill(Slots slots) {
    std::sort(slots.begin(), slots.end());
    std::vector<Bitboard> placements;
    Extend(slots, Bitboard::All(), Bitboard(), placements);
    if (Exhausted()) return {};
    std::sort(placements.begin(), placements.end());
    placements.erase(std::unique(placements.begin(), placements.end()), placements.end());
    return placements;
  }

 private:
  void Extend(std::span<const Bitboard> slots, Bitboard open, Bitboard taken,
              std::vector<Bitboard>& placements) {
    if (--steps_left_ < 0) return;
    if (slots.empty()) return placements.push_back(taken);
    // Men with the same choice of squares take them in order.
    const bool next_is_alike = slots.size() > 1 && slots[1] == slots[0];
    for (const Square square : slots.front() & open & ~taken) {
      const Bitboard later = ~Bitboard(Bitboard::Of(square).bits() - 1);
      Extend(slots.subspan(1), next_is_alike ? later : Bitboard::All(), taken.With(square),
             placements);
    }
  }

  std::int64_t steps_left_ = kMostPlacementSteps;
};

Slots FixedSlots(const Family& family, Piece piece) {
  Slots slots;
  for (const Fix& fix : family.fixes) {
    if (fix.piece == piece) slots.push_back(fix.squares);
  }
  slots.resize(static_cast<std::size_t>(family.material.Count(piece)), Bitboard::All());
  return slots;
}

double Choices(const Slots& slots) {
  double choices = 1;
  for (const Bitboard slot : slots) choices *= slot.Count();
  return choices;
}

// The fixes and the pawn files each give slots that cover the family; the narrower are used.
// `white` holds White's pawns once they are placed.
Slots PawnSlots(const Family& family, Color color, Bitboard white) {
  Slots by_fixes = FixedSlots(family, {color, Role::kPawn});
  Slots by_files;
  for (const char letter : family.pawn_files.listed[color]) {
    by_files.push_back(Bitboard::File(letter - 'a'));
  }
  if (family.pawn_files.kind == PawnFiles::Kind::kSame) {
    for (const Square pawn : white) by_files.push_back(SquaresAhead(Color::kWhite, pawn));
  }
  for (Bitboard& slot : by_fixes) slot &= ~(Bitboard::BackRanks() | white);
  for (Bitboard& slot : by_files) slot &= ~(Bitboard::BackRanks() | white);
  return by_files.size() == by_fixes.size() && Choices(by_files) < Choices(by_fixes) ? by_files
                                                                                     : by_fixes;
}

// Each pawn on a file of its own, where there is room, so that none can take another.
std::string FilesApart(const Material& material) {
  PawnFiles files{.kind = PawnFiles::Kind::kListed};
  for (const Color color : kColors) {
    const auto pawns = static_cast<std::size_t>(material.Count(Piece{color, Role::kPawn}));
    files.listed[color] = std::string("bdfhaceg").substr(0, pawns);
    std::sort(files.listed[color].begin(), files.listed[color].end());
  }
  if (files.listed[Color::kWhite] == files.listed[Color::kBlack]) {
    files.facing = files.listed[Color::kWhite];
  }
  return PawnFilesText(files);
}

std::string HelpfulConstraint(const Family& family) {
  const Material& material = family.material;
  if (!material.HasPawns()) {
    return "Pieces move, so fixing them saves no solving: use a ⟨material⟩ with fewer men";
  }
  if (TileIndex::PieceCount(material) > kManyPieces) return "Use a ⟨material⟩ with fewer pieces";

  if (TileIndex::PieceCount(material) == kManyPieces)
    return "Wherever its pawns stand, they promote to a fifth piece: use a ⟨material⟩ with fewer "
           "pieces";
  const auto holds_pawn = [](const Fix& fix) {
    return fix.piece.role == Role::kPawn && !fix.squares.Several();
  };
  if (std::count_if(family.fixes.begin(), family.fixes.end(), holds_pawn) ==
      material.Count(Role::kPawn)) {
    return "Every pawn is fixed already: ⟨fix⟩ them further up the board, or use a ⟨material⟩ with "
           "fewer men";
  }
  if (family.pawn_files.kind != PawnFiles::Kind::kListed) {
    return absl::StrCat("Keep the pawns to some files, as in ⟨pawns_files⟩ ", FilesApart(material),
                        ", or use a ⟨material⟩ with fewer men");
  }
  const bool white = !family.pawn_files.listed[Color::kWhite].empty();
  const std::string file = family.pawn_files.listed[white ? Color::kWhite : Color::kBlack];
  return absl::StrCat(
      "Hold pawns far up the board, as in ⟨fix⟩ ", white ? "wP=" : "bP=", file.substr(0, 1),
      white ? "5" : "4",
      ", or on files where they cannot capture, or use a ⟨material⟩ with fewer men");
}

}  // namespace

absl::StatusOr<std::vector<Slice>> PawnPlacements(const Family& family) {
  Placer placer;
  std::vector<Slice> slices;
  for (const Bitboard white : placer.Fill(PawnSlots(family, Color::kWhite, {}))) {
    for (const Bitboard black : placer.Fill(PawnSlots(family, Color::kBlack, white))) {
      const ByColor<Bitboard> pawns = {{white, black}};
      if (AllowsPawns(family, pawns)) slices.push_back({family.material, pawns});
    }
    if (placer.Exhausted()) break;
  }
  if (placer.Exhausted()) return FamilyTooLarge(family, "its pawns can stand in millions of ways");
  return slices;
}

absl::StatusOr<std::vector<Bitboard>> PiecePlacements(const Family& family, Piece piece) {
  Placer placer;
  std::vector<Bitboard> placements = placer.Fill(FixedSlots(family, piece));
  if (placer.Exhausted()) return FamilyTooLarge(family, "it has too many like pieces");
  return placements;
}

absl::Status FamilyTooLarge(const Family& family, const std::string& reason) {
  return absl::ResourceExhaustedError(absl::StrCat("this family of ", family.material.Name(),
                                                   " is too large: ", reason, ". ",
                                                   HelpfulConstraint(family), "."));
}

}  // namespace miner
