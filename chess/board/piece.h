// Colours, roles and the men they make, with small arrays indexed by them.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace miner {

enum class Color : std::uint8_t { kWhite, kBlack };
inline constexpr std::array kColors = {Color::kWhite, Color::kBlack};

[[nodiscard]] constexpr Color Opposite(Color color) {
  return color == Color::kWhite ? Color::kBlack : Color::kWhite;
}
[[nodiscard]] constexpr const char* ColorName(Color color) {
  return color == Color::kWhite ? "White" : "Black";
}
// The change of rank in a pawn's step.
[[nodiscard]] constexpr int Forward(Color color) { return color == Color::kWhite ? 1 : -1; }
// The rank that `color` sees as `rank`, counting from 0 at its own end of the board.
[[nodiscard]] constexpr int RelativeRank(Color color, int rank) {
  return color == Color::kWhite ? rank : 7 - rank;
}

// In the order that a material's name lists them.
enum class Role : std::uint8_t { kKing, kQueen, kRook, kBishop, kKnight, kPawn };
inline constexpr std::array kRoles = {Role::kKing,   Role::kQueen,  Role::kRook,
                                      Role::kBishop, Role::kKnight, Role::kPawn};
// What a pawn may become.
inline constexpr std::array kPieceRoles = {Role::kQueen, Role::kRook, Role::kBishop, Role::kKnight};

inline constexpr std::string_view kRoleLetters = "KQRBNP";

[[nodiscard]] constexpr char RoleLetter(Role role) {
  return kRoleLetters[static_cast<std::size_t>(role)];
}
[[nodiscard]] constexpr std::optional<Role> RoleFromLetter(char capital) {
  const std::size_t index = kRoleLetters.find(capital);
  if (index == std::string_view::npos) return std::nullopt;
  return kRoles[index];
}
[[nodiscard]] constexpr const char* RoleName(Role role) {
  constexpr std::array kNames = {"king", "queen", "rook", "bishop", "knight", "pawn"};
  return kNames[static_cast<std::size_t>(role)];
}

struct Piece {
  Color color = Color::kWhite;
  Role role = Role::kKing;

  constexpr auto operator<=>(const Piece&) const = default;
};

template <typename Key, typename T, std::size_t kSize>
struct EnumArray {
  std::array<T, kSize> items{};

  constexpr T& operator[](Key key) { return items[static_cast<std::size_t>(key)]; }
  constexpr const T& operator[](Key key) const { return items[static_cast<std::size_t>(key)]; }
  constexpr auto operator<=>(const EnumArray&) const = default;
};

template <typename T>
using ByColor = EnumArray<Color, T, kColors.size()>;
template <typename T>
using ByRole = EnumArray<Role, T, kRoles.size()>;

// The usual 1, 3, 3, 5 and 9 pawns; a king counts nothing.
[[nodiscard]] constexpr int Worth(Role role) {
  constexpr ByRole<int> kWorth = {{0, 9, 5, 3, 3, 1}};
  return kWorth[role];
}

}  // namespace miner
