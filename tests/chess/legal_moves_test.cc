#include "chess/play/legal_moves.h"

#include <gtest/gtest.h>

#include "chess/notation/fen.h"
#include "chess/play/symmetry.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"

namespace miner {
namespace {

std::size_t Perft(const Position& position, int depth) {
  const MoveList moves = LegalMoves(position);
  if (depth == 1) return moves.size();
  std::size_t leaves = 0;
  for (const Move& move : moves) leaves += Perft(position.After(move), depth - 1);
  return leaves;
}

TEST(LegalMoves, GiveTheKnownPerftCounts) {
  EXPECT_EQ(Perft(InitialPosition(), 4), 197'281);
  EXPECT_EQ(Perft(Fen("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq"), 3),
            97'862);
  EXPECT_EQ(Perft(Fen("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w"), 5), 674'624);
  EXPECT_EQ(Perft(Fen("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq"), 4), 422'333);
  EXPECT_EQ(Perft(Fen("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8"), 3), 62'379);
}

TEST(LegalMoves, TellMateFromStalemate) {
  EXPECT_TRUE(IsCheckmate(Fen("Kb6 Rh8 - Ka8 b")));
  EXPECT_FALSE(IsStalemate(Fen("Kb6 Rh8 - Ka8 b")));
  EXPECT_TRUE(IsStalemate(Fen("Ka6 Pa7 - Ka8 b")));
  EXPECT_FALSE(IsCheckmate(Fen("Ka6 Pa7 - Ka8 b")));
}

TEST(LegalMoves, FollowTheRuleVariants) {
  EXPECT_EQ(LegalMoves(Fen("Ka6 Pa7 - Ka8 b"), Rules::kNullMove), MoveList{Move::Pass()});
  EXPECT_EQ(LegalMoves(Fen("Ka1 Pe7 - Kh1")).size(), 3 + 4);
  EXPECT_EQ(LegalMoves(Fen("Ka1 Pe7 - Kh1"), Rules::kQueenOnly).size(), 3 + 1);
}

TEST(LegalMoves, KeepTheCountersAndCastlingRights) {
  EXPECT_EQ(ToFen(Play(Fen("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 7 9"), "Rxa8+ Ke7 O-O")),
            "R6r/4k3/8/8/8/8/8/5RK1 b - - 2 10");
}

TEST(LegalMoves, LeadToLegalPositionsWithTheRightMaterial) {
  ForManySeeds([](std::uint64_t seed) {
    RandomChess random(seed);
    const Position position = random.PositionOf(random.MaterialOf(7));
    const Color us = position.turn();
    for (const Move& move : LegalMoves(position)) {
      Material expected = Material::Of(position.board());
      if (move.captured) expected = expected.Without({Opposite(us), *move.captured});
      if (move.promotion)
        expected = expected.Without({us, Role::kPawn}).With({us, *move.promotion});
      ASSERT_TRUE(Position::FromSetup(position.After(move).setup()).ok());
      ASSERT_TRUE(Material::Of(position.After(move).board()) == expected);
    }
  });
}

TEST(LegalMoves, AreAlikeUnderSymmetryAndTheExchangeOfColours) {
  ForManySeeds([](std::uint64_t seed) {
    RandomChess random(seed);
    const Position position = random.PositionOf(random.MaterialOf(4));
    const std::size_t count = Perft(position, 2);
    ASSERT_TRUE(Perft(SwapColors(position), 2) == count);
    for (const Symmetry symmetry : SymmetriesOf(position)) {
      ASSERT_TRUE(Perft(symmetry(position), 2) == count);
    }
  });
}

TEST(LegalMoves, ToOneSquareAreThoseOfAllThatGoThere) {
  for (const char* const fen : {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3",
                                "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
                                "1r5k/P7/8/8/8/8/4B3/r2NK3 w"}) {
    const Position position = Fen(fen);
    for (const Square to : Bitboard::All()) {
      MoveList expected;
      for (const Move& move : LegalMoves(position)) {
        if (move.to == to) expected.push_back(move);
      }
      EXPECT_EQ(LegalMovesTo(position, Bitboard::Of(to)), expected) << fen << to.Name();
    }
  }
}

}  // namespace
}  // namespace miner
