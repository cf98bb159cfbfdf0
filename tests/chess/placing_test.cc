#include <gtest/gtest.h>

#include "chess/history/reachability.h"
#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"

namespace miner {
namespace {

TEST(Placing, NamesWhatNoGameCanReach) {
  using enum Reachability;
  for (const auto& [men, expected] : std::vector<std::pair<const char*, Reachability>>{
           {"Kh1 Ba1 Pb2 - Kc6", kShutInBishop},
           {"Kh1 - Kc6 Bg8 Pf7 h7", kShutInBishop},
           {"Kh1 Bc1 Pb2 d2 - Kc6", kReachable},
           {"Kh1 Pb2 - Kc6 Ba1", kReachable},  // It was promoted there.
           {"Kh1 Ba1 Pb3 - Kc6", kReachable},
           {"Kh1 Pa2 a3 b2 - Kc6", kImpossiblePawns},
           {"Kh1 Pa2 a4 b2 - Kc6", kReachable},
           {"Kh1 Pa2 a3 a4 a5 a6 a7 - Kc6", kReachable},  // Fifteen captures.
           {"Kh1 Pa2 a3 a4 a5 a6 a7 - Kc6 Ph7", kImpossiblePawns},
           {"Kh1 Qa1 Qb1 Pa3 b3 c3 d3 e3 f3 g3 h3 - Kc6", kTooManyPromotions},
           {"Kh1 Ba1 Bc1 Pa3 b3 c3 d3 e3 f3 g3 h3 - Kc6", kTooManyPromotions},
           {"Kh1 Ba1 Bb1 Pa3 b3 c3 d3 e3 f3 g3 h3 - Kc6", kReachable},
           // The bishop of c1 never left it.
           {"Kh1 Bh4 Pa3 b2 c3 d2 e3 f3 g3 h3 - Kc6", kTooManyPromotions}}) {
    EXPECT_EQ(JudgeReachability(Fen(men)), expected) << men;
  }
}

// Games that favour pawns' moves, or spare the pawns, come nearest to the limits.
TEST(Placing, FindsNoFaultInAnyPositionOfAGame) {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    RandomChess random(seed);
    const auto is_favoured = [&](const Move& move) {
      if (seed % 3 == 0) return move.role != Role::kPawn && move.captured != Role::kPawn;
      return move.role == Role::kPawn ? seed % 3 == 1 || move.IsCapture() : !move.IsCapture();
    };
    Position position = InitialPosition();
    for (int ply = 0; ply < 300; ++ply) {
      const MoveList moves = LegalMoves(position);
      if (moves.empty()) break;
      Move move = moves[random.Below(moves.size())];
      for (int tries = 0; tries < 4 && !is_favoured(move); ++tries)
        move = moves[random.Below(moves.size())];
      position = position.After(move);
      ASSERT_EQ(JudgePlacing(position.board()), Reachability::kReachable) << ToFen(position);
    }
  }
}

}  // namespace
}  // namespace miner
