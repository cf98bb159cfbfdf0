// How many men of each kind there are. Each side always has its king.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <utility>

#include "chess/board/board.h"
#include "chess/board/piece.h"

namespace miner {

class Material {
 public:
  // The two kings alone.
  constexpr Material() = default;

  [[nodiscard]] static Material Of(const Board& board);

  [[nodiscard]] constexpr int Count(Piece piece) const {
    if (piece.role == Role::kKing) return 1;
    return static_cast<int>((counts_[piece.color] >> Shift(piece.role)) & 15);
  }
  [[nodiscard]] constexpr int Count(Role role) const {
    return Count(Piece{Color::kWhite, role}) + Count(Piece{Color::kBlack, role});
  }
  [[nodiscard]] constexpr int Count(Color color) const {
    int men = 0;
    for (const Role role : kRoles) men += Count(Piece{color, role});
    return men;
  }
  [[nodiscard]] constexpr int MenCount() const {
    return Count(Color::kWhite) + Count(Color::kBlack);
  }
  [[nodiscard]] constexpr bool HasPawns() const { return Count(Role::kPawn) > 0; }

  [[nodiscard]] constexpr Material With(Piece piece) const {
    assert(piece.role != Role::kKing && Count(piece) < 15);
    Material more = *this;
    more.counts_[piece.color] += 1U << Shift(piece.role);
    return more;
  }
  [[nodiscard]] constexpr Material Without(Piece piece) const {
    assert(piece.role != Role::kKing && Count(piece) > 0);
    Material fewer = *this;
    fewer.counts_[piece.color] -= 1U << Shift(piece.role);
    return fewer;
  }
  [[nodiscard]] constexpr Material ColorsSwapped() const {
    Material swapped;
    swapped.counts_ = {{counts_[Color::kBlack], counts_[Color::kWhite]}};
    return swapped;
  }

  // Tables are named with the side that has more men first, then with the heavier men first.
  [[nodiscard]] constexpr bool BlackComesFirst() const {
    return std::pair(Count(Color::kBlack), counts_[Color::kBlack]) >
           std::pair(Count(Color::kWhite), counts_[Color::kWhite]);
  }

  // Such as "KRPvKR".
  [[nodiscard]] std::string Name() const;

  constexpr auto operator<=>(const Material&) const = default;

  template <typename H>
  friend H AbslHashValue(H state, const Material& material) {
    return H::combine(std::move(state), std::uint64_t{material.counts_[Color::kWhite]} << 32 |
                                            material.counts_[Color::kBlack]);
  }

 private:
  static constexpr int Shift(Role role) {
    return 4 * (static_cast<int>(Role::kPawn) - static_cast<int>(role));
  }

  ByColor<std::uint32_t> counts_;  // Four bits a role, the queens highest.
};

// White's men less Black's, in pawns.
[[nodiscard]] int MaterialLead(const Board& board);

// Neither side can mate: the kings, and at most one minor piece.
[[nodiscard]] bool IsDeadMaterial(const Board& board);

}  // namespace miner
