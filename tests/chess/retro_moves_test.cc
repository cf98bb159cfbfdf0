#include "chess/history/retro_moves.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "chess/history/reachability.h"
#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"

namespace miner {
namespace {

void ExpectRetroMovesLeadTo(const Position& position) {
  std::set<Move> seen;
  for (const RetroMove& retro : RetroMoves(position)) {
    const MoveList legal = LegalMoves(retro.before);
    ASSERT_NE(std::find(legal.begin(), legal.end(), retro.move), legal.end()) << ToFen(position);
    ASSERT_EQ(retro.before.After(retro.move), position);
    ASSERT_TRUE(seen.insert(retro.move).second) << ToFen(position);
  }
}

void ExpectEveryMoveCanBeTakenBack(const Position& position) {
  for (const Move& move : LegalMoves(position)) {
    const auto is_it = [&](const RetroMove& retro) {
      return retro.move == move && retro.before.board() == position.board();
    };
    ASSERT_TRUE(AnyRetroMove(position.After(move), Rules::kCodex, EnPassantRight::kAsGiven, is_it))
        << ToFen(position);
  }
}

TEST(RetroMoves, AreExactlyTheForwardMovesReversed) {
  RandomChess random(1895);
  for (const char* start : {"r3k2r/1P4P1/8/2p1p3/3P1P2/8/1p4p1/R3K2R w KQkq",
                            "4k3/pppp4/8/1P1P2b1/4p1p1/1N6/4PPPP/4K2R b K",
                            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"}) {
    for (int game = 0; game < 12; ++game) {
      Position position = Fen(start);
      for (int ply = 1; ply <= 30; ++ply) {
        ExpectEveryMoveCanBeTakenBack(position);
        const auto move = random.MoveIn(position);
        if (!move) break;
        position = position.After(*move);
        ExpectRetroMovesLeadTo(position);
        ASSERT_EQ(JudgeReachability(position, std::min(ply, 6)), Reachability::kReachable);
      }
    }
  }
}

TEST(RetroMoves, AnEnPassantRightFixesTheLastMove) {
  const auto moves = RetroMoves(Fen("8/8/8/8/4pP2/8/3K3k/8 b - f3"));
  ASSERT_EQ(moves.size(), 1);
  EXPECT_EQ(moves[0].before, Fen("8/8/8/8/4p3/8/3K1P1k/8 w"));
}

TEST(RetroMoves, ADiagramMayFollowADoubleStep) {
  const Position diagram = Fen("8/8/8/8/4pP2/8/3K3k/8 b");
  EXPECT_EQ(RetroMoves(diagram, Rules::kCodex, EnPassantRight::kUnknown).size(),
            RetroMoves(diagram).size() + 1);
}

TEST(Reachability, NamesTheReason) {
  const std::vector<std::pair<const char*, Reachability>> rows = {
      {"Kc1 Pb3 - Ka1 Pa2 b4 b", Reachability::kReachable},
      {"Kc2 Pb3 a2 - Ka1", Reachability::kNoLastMove},
      {"Kh8 Pd2 - Kc3 b", Reachability::kCheckByUnmovedPawn},
      {"Kh8 Nb3 Nc2 - Ka1 b", Reachability::kImpossibleDoubleCheck},
      {"Kh8 Ba1 - Kb2 b", Reachability::kImpossibleCheck},
      // Only a promotion explains the check, so the rotated position differs.
      {"Kh1 Ba8 - Kc6 b", Reachability::kReachable},
      {"Kh8 Ba1 - Kc3 b", Reachability::kImpossibleCheck},
      {"Ka1 Re1 Bb3 - Ke6 b", Reachability::kImpossibleDoubleCheck},
      // Only a capture en passant opens both lines.
      {"Ka1 Re1 Bb3 Pd6 - Ke6 b", Reachability::kReachable},
  };
  for (const auto& [fen, expected] : rows) EXPECT_EQ(JudgeReachability(Fen(fen)), expected) << fen;
}

TEST(Reachability, AKingMayHaveSteppedOutOfCheck) {
  const Position cornered = Fen("Kc3 Qc2 - Ka1");
  EXPECT_EQ(Play(Fen("Kc3 Qd1 - Ka2"), "Qc2+ Ka1"), cornered);
  EXPECT_EQ(JudgeReachability(cornered, kMaxHistoryPlies), Reachability::kReachable);
}

TEST(Reachability, ALastMoveIsNotYetAHistory) {
  // The king came from a2, where two knights gave check.
  EXPECT_EQ(JudgeReachability(Fen("Kc1 Nb4 Nc3 - Ka1"), 1), Reachability::kReachable);
  EXPECT_EQ(JudgeReachability(Fen("Kc1 Nb4 Nc3 - Ka1"), 2), Reachability::kNoEarlierMove);
}

}  // namespace
}  // namespace miner
