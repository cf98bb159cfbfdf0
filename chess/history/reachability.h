// Whether a position has a legal history of so many plies, and if not, why.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "chess/play/position.h"
#include "chess/play/rules.h"

namespace miner {

enum class Reachability : std::uint8_t {
  kReachable,
  kNoLastMove,  // The side to move is not in check, yet its opponent cannot just have moved.
  kImpossibleCheck,
  kImpossibleDoubleCheck,  // Or a triple one.
  kCheckByUnmovedPawn,     // The pawn stands on its home square.
  kNoEarlierMove,          // There are last moves, but every history ends too soon.
  kShutInBishop,           // Pawns that never moved part it from its home and from the last rank.
  kImpossiblePawns,        // They need more captures than their ranks, or the missing men, allow.
  kTooManyPromotions,      // More men are promoted than pawns are missing.
};

inline constexpr std::array kAllReachabilities = {
    Reachability::kReachable,          Reachability::kNoLastMove,
    Reachability::kImpossibleCheck,    Reachability::kImpossibleDoubleCheck,
    Reachability::kCheckByUnmovedPawn, Reachability::kNoEarlierMove,
    Reachability::kShutInBishop,       Reachability::kImpossiblePawns,
    Reachability::kTooManyPromotions};

[[nodiscard]] constexpr const char* ReachabilityName(Reachability reachability) {
  constexpr std::array kNames = {"reachable",
                                 "no last move",
                                 "impossible check",
                                 "impossible double check",
                                 "check by a pawn on its home square",
                                 "no earlier move",
                                 "a bishop shut in by unmoved pawns",
                                 "pawns that need too many captures",
                                 "more promoted men than missing pawns"};
  return kNames[static_cast<std::size_t>(reachability)];
}

// The history that a study's position is asked to have, and the longest that can be asked for.
inline constexpr int kStudyHistoryPlies = 4;
inline constexpr int kMaxHistoryPlies = 12;

// What the men show by their places alone; the kings may be absent. It finds a fault only where
// that is certain.
[[nodiscard]] Reachability JudgePlacing(const Board& board);

// That, and then the history. Judges this very position, not its reflections. One without an
// en-passant right is read as a diagram: a double step may have been the last move. Stops at the
// first history it finds.
[[nodiscard]] Reachability JudgeReachability(const Position& position,
                                             int plies = kStudyHistoryPlies,
                                             Rules rules = Rules::kCodex);

}  // namespace miner
