// The rules of play: the composers' Codex, or one departure from it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "chess/board/piece.h"

namespace miner {

enum class Rules : std::uint8_t {
  kCodex,
  kFiftyMove,      // A win that needs a phase of over 100 plies is only a cursed win.
  kStalemateWins,  // The stalemated side loses.
  kStalemateHalf,  // Giving stalemate is better than a draw and worse than a win.
  kNullMove,       // A stalemated side passes; mutual stalemate is a draw.
  kQueenOnly,      // No under-promotion.
};

inline constexpr std::array kAllRules = {Rules::kCodex,         Rules::kFiftyMove,
                                         Rules::kStalemateWins, Rules::kStalemateHalf,
                                         Rules::kNullMove,      Rules::kQueenOnly};

[[nodiscard]] constexpr const char* RulesName(Rules rules) {
  constexpr std::array kNames = {"codex",          "fifty-move", "stalemate-wins",
                                 "stalemate-half", "null-move",  "queen-only"};
  return kNames[static_cast<std::size_t>(rules)];
}

[[nodiscard]] constexpr std::optional<Rules> RulesFromName(std::string_view name) {
  for (const Rules rules : kAllRules) {
    if (name == RulesName(rules)) return rules;
  }
  return std::nullopt;
}

// What a pawn may become, the queen first.
[[nodiscard]] constexpr std::span<const Role> PromotionsUnder(Rules rules) {
  return std::span(kPieceRoles).first(rules == Rules::kQueenOnly ? 1 : kPieceRoles.size());
}

}  // namespace miner
