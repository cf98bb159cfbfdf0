// What can be proved of a slice without all the slices below it. A prover takes every slice that is
// left out to be as bad for him as can be; what he still achieves is certain.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "chess/board/piece.h"
#include "solver/tiles/orientation.h"
#include "solver/values/value.h"

namespace miner {

enum class Aim : std::uint8_t {
  kWin,
  kHold,  // Not to lose.
  // To win, with the slices that are left out judged by their material. That proves nothing, and is
  // never saved or shown: it only says which of the other two is worth trying.
  kGuess,
};

// Each claim is one attack. If the prover attacks, its wins are sure; if he defends, they are those
// that are still possible. So a claim and its contrary enclose the attacker's true wins.
struct Claim {
  Color prover;
  Aim aim;

  [[nodiscard]] static constexpr Claim SureWins(Color attacker) { return {attacker, Aim::kWin}; }
  [[nodiscard]] static constexpr Claim PossibleWins(Color attacker) {
    return {Opposite(attacker), Aim::kHold};
  }
  [[nodiscard]] static constexpr Claim LikelyWins(Color attacker) {
    return {attacker, Aim::kGuess};
  }

  [[nodiscard]] constexpr Color attacker() const {
    return aim == Aim::kHold ? Opposite(prover) : prover;
  }
  [[nodiscard]] constexpr Claim Contrary() const {
    return {Opposite(prover), aim == Aim::kWin ? Aim::kHold : Aim::kWin};
  }
  [[nodiscard]] constexpr Claim Turned(Orientation orientation) const {
    return {orientation(prover), aim};
  }
  [[nodiscard]] constexpr std::size_t index() const {
    return 2 * static_cast<std::size_t>(aim) + static_cast<std::size_t>(prover);
  }

  constexpr auto operator<=>(const Claim&) const = default;
};

// By index. Each may be solved with the help of those before it.
inline constexpr std::array<Claim, 6> kClaims = {{{Color::kWhite, Aim::kWin},
                                                  {Color::kBlack, Aim::kWin},
                                                  {Color::kWhite, Aim::kHold},
                                                  {Color::kBlack, Aim::kHold},
                                                  {Color::kWhite, Aim::kGuess},
                                                  {Color::kBlack, Aim::kGuess}}};

// Numbers the tables that a slice may have. A guess has no depths.
inline constexpr std::size_t kTablesOfSlice = kClaims.size() + 4;
[[nodiscard]] constexpr std::size_t TableNumber(Claim claim, Metric metric) {
  return claim.index() + (metric == Metric::kResult ? 0 : kClaims.size());
}

}  // namespace miner
