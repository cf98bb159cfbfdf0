#include "chess/board/attacks.h"

namespace miner::attack_tables {
namespace {

struct Step {
  int files;
  int ranks;
};

constexpr std::array<Step, 8> kRaySteps = {
    {{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}}};
constexpr std::array<Step, 8> kKnightSteps = {
    {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};

template <std::size_t kCount>
constexpr BySquare Leaps(const std::array<Step, kCount>& steps) {
  BySquare table{};
  for (const Square from : Bitboard::All()) {
    for (const Step step : steps) {
      if (const auto to = from.Offset(step.files, step.ranks)) {
        table[from.index()] |= Bitboard::Of(*to);
      }
    }
  }
  return table;
}

constexpr std::array<BySquare, 8> MakeRays() {
  std::array<BySquare, 8> rays{};
  for (std::size_t ray = 0; ray < rays.size(); ++ray) {
    const Step step = kRaySteps[ray];
    for (const Square from : Bitboard::All()) {
      for (int file = from.file() + step.files, rank = from.rank() + step.ranks;
           Square::Exists(file, rank); file += step.files, rank += step.ranks) {
        rays[ray][from.index()] |= Bitboard::Of(Square::At(file, rank));
      }
    }
  }
  return rays;
}

// Tabulates `part(ray, from, to)` for every two squares on a line.
template <typename Part>
constexpr std::array<BySquare, 64> AlongLines(Part part) {
  std::array<BySquare, 64> table{};
  for (const BySquare& ray : MakeRays()) {
    for (const Square from : Bitboard::All()) {
      for (const Square to : ray[from.index()])
        table[from.index()][to.index()] = part(ray, from, to);
    }
  }
  return table;
}

}  // namespace

constinit const std::array<BySquare, 8> kRays = MakeRays();
constinit const BySquare kKing = Leaps(kRaySteps);
constinit const BySquare kKnight = Leaps(kKnightSteps);
constinit const ByColor<BySquare> kPawn = {{Leaps(std::array<Step, 2>{{{-1, 1}, {1, 1}}}),
                                            Leaps(std::array<Step, 2>{{{-1, -1}, {1, -1}}})}};
alignas(64) constinit const std::array<BySquare, 64> kBetween = AlongLines([](const BySquare& ray,
                                                                              Square from,
                                                                              Square to) {
  return (ray[from.index()] ^ ray[to.index()]).Without(to);
});
alignas(64) constinit const std::array<BySquare, 64> kBehind =
    AlongLines([](const BySquare& ray, Square /*from*/, Square to) { return ray[to.index()]; });

}  // namespace miner::attack_tables
