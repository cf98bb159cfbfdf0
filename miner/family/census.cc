#include "miner/family/census.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "miner/family/orientation.h"
#include "miner/family/tile_history.h"

namespace miner {
namespace {

Bitboard CountedBlackKings(const Family& family, Convention convention) {
  constexpr Bitboard kQueenside(0x0F0F0F0F0F0F0F0F);
  constexpr Bitboard kTriangle(0x00000000080C0E0F);
  if (convention != Convention::kTriangle) return Bitboard::All();
  return family.material.HasPawns() ? kQueenside : kTriangle;
}

std::uint64_t Labellings(const Material& material) {
  std::uint64_t labellings = 1;
  for (const Color color : kColors) {
    for (const Role role : kRoles) {
      for (int men = material.Count(Piece{color, role}); men > 1; --men) {
        labellings *= static_cast<std::uint64_t>(men);
      }
    }
  }
  return labellings;
}

// The census of one placement of the men. All tiles are seen from that placement: an image's kings
// are turned back by the symmetry that made the image.
class OrbitCensus {
 public:
  OrbitCensus(const Family& family, const Counting& counting, const Board& men)
      : family_(family), counting_(counting), men_(men) {}

  // False if an image of the men comes earlier, and so counts for them.
  bool FindImages() {
    const Tile legal = LegalKingsIn(family_, men_);
    const Bitboard counted = CountedBlackKings(family_, counting_.convention);
    images_.reserve(kSymmetries.size());
    for (const Symmetry symmetry : SymmetriesOf(men_)) {
      const Board image = symmetry(men_);
      if (image == men_ && !symmetry.IsIdentity()) own_symmetries_.push_back(symmetry);
      if (!AllowsMen(family_, image)) continue;
      Tile kings = legal;
      if (!family_.fixes.empty()) kings &= KingsAllowedAfter(family_, symmetry);
      if (ComesBefore(image, men_) && kings.Any()) return false;
      if (counted != Bitboard::All()) {
        kings &= Tile::WithKingsOn(Bitboard::All(), symmetry.Inverse()(counted));
      }
      const bool repeated = std::any_of(images_.begin(), images_.end(),
                                        [&image](const Image& seen) { return seen.men == image; });
      images_.push_back({kings, image, symmetry, repeated});
    }
    return true;
  }

  UnreachableCounts RemoveUnreachable(Rules rules) {
    const Tile doubtful =
        KingsWithDoubtfulHistory(men_, family_.to_move, AllKings(), counting_.reachable_plies);
    if (!doubtful.Any()) return {};
    std::vector<std::map<Reachability, Tile>> faults;
    faults.reserve(images_.size());
    for (Image& image : images_) faults.push_back(Judge(image, doubtful, rules));

    UnreachableCounts counts;
    Tile settled = AllKings();
    for (std::size_t i = 0; i < images_.size(); ++i) {
      for (const auto& [reason, kings] : faults[i]) {
        CensusTile gone{};
        if (counting_.convention == Convention::kClasses) {
          AddClasses(kings - settled, gone.layers);
          settled |= kings;
        } else if (!images_[i].repeated) {
          AddLayer(kings, Weight(), gone.layers);
        }
        if (const std::uint64_t count = gone.Count(doubtful); count > 0) counts[reason] += count;
      }
    }
    return counts;
  }

  [[nodiscard]] CensusTile Result(UnreachableCounts unreachable) const {
    CensusTile tile{men_, {}, OnePerClass(AllKings()), std::move(unreachable)};
    if (counting_.convention == Convention::kClasses) {
      AddClasses(tile.classes, tile.layers);
    } else {
      for (const Image& image : images_) {
        if (!image.repeated) AddLayer(image.kings, Weight(), tile.layers);
      }
    }
    return tile;
  }

 private:
  struct Image {
    Tile kings;
    Board men;
    Symmetry symmetry;
    bool repeated;  // An earlier symmetry gives the same men, and so the same positions.
  };

  [[nodiscard]] std::uint64_t Weight() const {
    return counting_.label_like_men ? Labellings(family_.material) : 1;
  }

  [[nodiscard]] Tile AllKings() const {
    Tile kings{};
    for (const Image& image : images_) kings |= image.kings;
    return kings;
  }

  [[nodiscard]] Tile OnePerClass(Tile kings) const {
    for (const Symmetry symmetry : own_symmetries_) kings -= KingsWithEarlierImage(symmetry);
    return kings;
  }

  // Takes the unreachable placements out of the image, and returns them by reason.
  std::map<Reachability, Tile> Judge(Image& image, const Tile& doubtful, Rules rules) const {
    std::map<Reachability, Tile> faults;
    const Tile kings = image.kings & doubtful;
    for (const Square white : kings.WhiteKings()) {
      for (const Square black : kings.BlackKings(white)) {
        const Position position =
            PositionAt(image.men, image.symmetry(white), image.symmetry(black), family_.to_move);
        const Reachability verdict = JudgeReachability(position, counting_.reachable_plies, rules);
        if (verdict != Reachability::kReachable) faults[verdict].Add(white, Bitboard::Of(black));
      }
    }
    for (const auto& [reason, unreachable] : faults) image.kings -= unreachable;
    return faults;
  }

  // A reflection that keeps a position but exchanges like men joins its labellings in pairs.
  void AddClasses(const Tile& kings, std::vector<CensusTile::Layer>& layers) const {
    Tile single = OnePerClass(kings);
    for (const Symmetry symmetry : own_symmetries_) {
      bool moves_a_man = false;
      for (const Square square : men_.Occupied()) moves_a_man |= symmetry(square) != square;
      if (!counting_.label_like_men || !moves_a_man) continue;
      AddLayer(single & KingsFixedBy(symmetry), Weight() / 2, layers);
      single -= KingsFixedBy(symmetry);
    }
    AddLayer(single, Weight(), layers);
  }

  static void AddLayer(const Tile& kings, std::uint64_t weight,
                       std::vector<CensusTile::Layer>& layers) {
    if (!layers.empty() && layers.back().kings == kings) {
      layers.back().weight += weight;
    } else if (kings.Any()) {
      layers.push_back({kings, weight});
    }
  }

  const Family& family_;
  const Counting& counting_;
  Board men_;
  std::vector<Image> images_;
  std::vector<Symmetry> own_symmetries_;  // Those, but the identity, that keep the men in place.
};

}  // namespace

std::uint64_t CensusTile::Count(const Tile& kings) const {
  std::uint64_t count = 0;
  for (const Layer& layer : layers) {
    count += layer.weight * static_cast<std::uint64_t>((kings & layer.kings).Count());
  }
  return count;
}

absl::Status TakeCensus(const FamilyTiles& tiles, const Counting& counting, Rules rules,
                        absl::FunctionRef<absl::Status(const CensusTile&)> visit,
                        Progress* progress) {
  if (counting.reachable_plies < 0 || counting.reachable_plies > kMaxHistoryPlies) {
    return absl::InvalidArgumentError(
        absl::StrCat("⟨reachable⟩ takes from 0 to ", kMaxHistoryPlies, " plies"));
  }
  const auto count = [&](const Board& men, const Tile& /*kings*/) {
    OrbitCensus orbit(tiles.family(), counting, men);
    if (!orbit.FindImages()) return absl::OkStatus();
    return visit(orbit.Result(counting.reachable_plies > 0 ? orbit.RemoveUnreachable(rules)
                                                           : UnreachableCounts()));
  };
  return tiles.Visit(count, progress);
}

std::optional<Position> CountedImage(const Family& family, const Counting& counting, Rules rules,
                                     const Position& position) {
  for (const Position& image : ImagesIn(family, position)) {
    if (CountedBlackKings(family, counting.convention).Has(image.board().King(Color::kBlack)) &&
        (counting.reachable_plies == 0 ||
         JudgeReachability(image, counting.reachable_plies, rules) == Reachability::kReachable)) {
      return image;
    }
  }
  return std::nullopt;
}

}  // namespace miner
