// A move, complete enough to be described without its position.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "chess/board/piece.h"
#include "chess/board/square.h"

namespace miner {

struct Move {
  // Castling is given as the king's move. A pass is the null move.
  enum class Kind : std::uint8_t { kNormal, kEnPassant, kCastling, kPass };

  Role role = Role::kKing;
  Square from = {};
  Square to = {};
  std::optional<Role> captured = std::nullopt;
  std::optional<Role> promotion = std::nullopt;
  Kind kind = Kind::kNormal;

  [[nodiscard]] static constexpr Move Pass() { return {.kind = Kind::kPass}; }

  [[nodiscard]] constexpr bool IsPass() const { return kind == Kind::kPass; }
  [[nodiscard]] constexpr bool IsCapture() const { return captured.has_value(); }
  [[nodiscard]] constexpr bool IsUnderPromotion() const {
    return promotion && *promotion != Role::kQueen;
  }
  [[nodiscard]] constexpr bool IsZeroing() const { return IsCapture() || role == Role::kPawn; }

  constexpr auto operator<=>(const Move&) const = default;
};

}  // namespace miner
