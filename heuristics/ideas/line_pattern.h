// Moves with wildcards and gaps, such as "K@corner ... R+sac".
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/play/position.h"

namespace miner {

struct MovePattern {
  Color mover = Color::kWhite;
  bool follows_gap = false;  // Any number of moves may come before it.
  std::optional<Role> role = std::nullopt;
  Bitboard to = Bitboard::All();
  std::vector<Role> promotions = {};  // If there are any, it must be one of them.
  bool captures = false;
  bool checks = false;
  bool mates = false;
  bool sacrifices = false;

  // As far as the man and what it takes or becomes decide.
  [[nodiscard]] bool AllowsMan(const Move& move) const;
  [[nodiscard]] bool Matches(const Position& position, const Move& move) const;

  bool operator==(const MovePattern&) const = default;
};

inline constexpr std::size_t kLongestLinePattern = 16;

absl::StatusOr<std::vector<MovePattern>> ParseLinePattern(std::string_view text, Color first_mover,
                                                          const char* field = "⟨line⟩");

// The fewest plies within which a line holds the pattern. `positions` are those along it.
[[nodiscard]] std::optional<std::size_t> PliesOfPattern(std::span<const MovePattern> pattern,
                                                        std::span<const Position> positions,
                                                        std::span<const Move> moves);

}  // namespace miner
