#include "corpus/store/position_key.h"

#include <algorithm>
#include <array>

#include "chess/play/symmetry.h"

namespace miner {
namespace {

using ImageCodes = std::array<std::uint64_t, kSymmetries.size()>;

// A random code for each man on each square, under each symmetry. "White" is the side to move.
constexpr ByColor<ByRole<std::array<ImageCodes, 64>>> kManCodes = [] {
  ByColor<ByRole<std::array<ImageCodes, 64>>> codes{};
  std::uint64_t man = 1;
  for (const Color color : kColors) {
    for (const Role role : kRoles) {
      for (const Square square : Bitboard::All()) {
        for (const Symmetry symmetry : kSymmetries) {
          codes[color][role][square.index()][symmetry.index()] =
              Scrambled((man * 64 + symmetry(square).index()) * 0x9E3779B97F4A7C15);
        }
      }
      ++man;
    }
  }
  return codes;
}();

}  // namespace

PositionKey KeyOf(const Board& board, Color turn) {
  const std::size_t turned = turn == Color::kWhite ? 0 : 56;
  ImageCodes sums{};
  for (const Role role : kRoles) {
    for (const Square square : board.Of(role)) {
      const Color side = board.Of(turn).Has(square) ? Color::kWhite : Color::kBlack;
      const ImageCodes& codes = kManCodes[side][role][square.index() ^ turned];
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += codes[i];
    }
  }
  const std::span images = std::span(sums).first(SymmetriesOf(board).size());
  // The least of several numbers is small, so it is spread out again.
  return PositionKey{Scrambled(*std::min_element(images.begin(), images.end()))};
}

}  // namespace miner
