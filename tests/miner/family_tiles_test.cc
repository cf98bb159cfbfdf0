#include "miner/family/family_tiles.h"

#include <gtest/gtest.h>

#include <mutex>
#include <set>

#include "miner/family/census.h"
#include "miner/family/family_options.h"
#include "tests/miner/families.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"

namespace miner {
namespace {

// Small enough to walk through one position at a time; most are symmetric only in part.
std::vector<Family> AwkwardFamilies() {
  std::vector<Family> families = {
      FamilyOf("KK"),
      FamilyOf("KRK", "", {"wK=a1-d4", "bK=a1-c3,h8,g7"}),
      FamilyOf("KQK", "", {"wQ=c2,b3,f7", "wK=a1-e4"}),
      FamilyOf("KNNK", "", {"wN=a1-b3", "wN=a1-c2", "wK=c3-e5", "bK=a1,b2,h8,f6,a8,g1"}),
      FamilyOf("KBKB", "", {"wB=c3-d4", "bB=e5,d5,f6", "wK=a1-b2,h8"}),
      FamilyOf("KPK", "", {"wP=c2-e3", "wK=a1-f2"}),
      FamilyOf("KPKP", "same", {"wK=d1,e1,a5", "bK=d8,e8,h5"}),
      FamilyOf("KPKP", "different", {"wK=b2,g2", "bK=d8,e8", "bP=7"}),
      FamilyOf("KRPKP", "d:e", {"wK=a1", "bK=h7", "wR=1"}),
  };
  families[2].to_move = Color::kBlack;
  families[4].bishops = Bishops::kSame;
  families[4].no_check = true;
  families[6].no_blocked_pawns = true;
  families[7].no_passed_pawns = true;

  RandomChess random(2);
  for (int i = 0; i < 12; ++i) {
    Family family = FamilyOf(i % 2 == 0 ? "KRK" : "KKN");
    for (const Piece piece :
         {Piece{Color::kWhite, Role::kKing}, Piece{Color::kBlack, Role::kKing},
          i % 2 == 0 ? Piece{Color::kWhite, Role::kRook} : Piece{Color::kBlack, Role::kKnight}}) {
      Bitboard squares;
      for (int n = 0; n < 5; ++n) squares = squares.With(Square::FromIndex(random.Below(64)));
      family.fixes.push_back({piece, squares | kSymmetries[random.Below(8)](squares) |
                                         kSymmetries[random.Below(8)](squares)});
    }
    families.push_back(family);
  }
  return families;
}

std::set<Board> ClassesOf(const std::vector<Position>& positions) {
  std::set<Board> classes;
  for (const Position& position : positions) classes.insert(ClassOf(position));
  return classes;
}

std::vector<Position> Visited(const Family& family) {
  std::vector<Position> visited;
  std::mutex mutex;
  const auto keep = [&](const Board& men, const Tile& kings) {
    const std::vector<Position> positions = PositionsOf(men, kings, family.to_move);
    const std::lock_guard lock(mutex);
    visited.insert(visited.end(), positions.begin(), positions.end());
    return absl::OkStatus();
  };
  EXPECT_OK(Unwrap(FamilyTiles::Of(family)).Visit(keep));
  return visited;
}

// The positions counted, and those left out as unreachable.
std::pair<std::size_t, std::size_t> CensusOf(const Family& family, const Counting& counting) {
  std::pair<std::size_t, std::size_t> counts;
  std::mutex mutex;
  const auto add = [&](const CensusTile& tile) {
    const std::lock_guard lock(mutex);
    counts.first += tile.Count(Tile::WithKingsOn(Bitboard::All(), Bitboard::All()));
    for (const auto& [reason, count] : tile.unreachable) counts.second += count;
    return absl::OkStatus();
  };
  EXPECT_OK(TakeCensus(Unwrap(FamilyTiles::Of(family)), counting, Rules::kCodex, add));
  return counts;
}

TEST(FamilyTiles, EachClassOfMembersIsVisitedExactlyOnce) {
  for (const Family& family : AwkwardFamilies()) {
    SCOPED_TRACE(family.material.Name());
    const std::set<Board> classes = ClassesOf(AllMembers(family));
    const std::vector<Position> visited = Visited(family);
    ASSERT_FALSE(classes.empty());
    EXPECT_EQ(visited.size(), classes.size());
    EXPECT_TRUE(ClassesOf(visited) == classes);
    for (const Position& position : visited) ASSERT_TRUE(Contains(family, position));
  }
}

TEST(Census, EachConventionAgreesWithCountingOneByOne) {
  for (const Family& family : AwkwardFamilies()) {
    SCOPED_TRACE(family.material.Name());
    const std::vector<Position> members = AllMembers(family);
    std::vector<Position> reachable;
    std::size_t in_triangle = 0;
    for (const Position& position : members) {
      if (JudgeReachability(position, 3) == Reachability::kReachable) reachable.push_back(position);
      const Square king = position.board().King(Color::kBlack);
      if (king.file() < 4 && (family.material.HasPawns() || king.rank() <= king.file())) {
        ++in_triangle;
      }
    }
    const std::size_t reachable_classes = ClassesOf(reachable).size();
    EXPECT_EQ(CensusOf(family, {.convention = Convention::kTriangle}).first, in_triangle);
    EXPECT_EQ(CensusOf(family, {.convention = Convention::kFull, .reachable_plies = 3}),
              std::pair(reachable.size(), members.size() - reachable.size()));
    EXPECT_EQ(CensusOf(family, {.reachable_plies = 3}),
              std::pair(reachable_classes, ClassesOf(members).size() - reachable_classes));
  }
}

TEST(Census, LabelledKnightsCountAsInTheSyzygyStatistics) {
  EXPECT_EQ(CensusOf(FamilyOf("KNNK"), {.label_like_men = true}).first, 154U + 1437574U);
}

TEST(FamilyTiles, FacingPawnsOnAllFilesHaveTheKnownSize) {
  EXPECT_EQ(Unwrap(FamilyTiles::Of(FamilyOf("KPPKPP", "same"))).CountPositions(), 9453687U);
}

TEST(FamilyTiles, AFamilyWithNoLegalPositionIsEmpty) {
  EXPECT_TRUE(Unwrap(FamilyTiles::Of(FamilyOf("KQKR", "", {"wK=a1", "bK=b2"}))).Empty());
  EXPECT_TRUE(Unwrap(FamilyTiles::Of(FamilyOf("KPKP", "", {"wP=c4", "bP=c4"}))).Empty());
}

TEST(FamilyTiles, AHugeFamilyIsRefusedWithAdvice) {
  constexpr absl::StatusCode kTooLarge = absl::StatusCode::kResourceExhausted;
  EXPECT_TRUE(FailsWith(FamilyTiles::Of(FamilyOf("KPPPPKPPP")), "⟨pawns_files⟩", kTooLarge));
  EXPECT_TRUE(FailsWith(FamilyTiles::Of(FamilyOf("KQRBKQRB")), "fewer men", kTooLarge));
}

}  // namespace
}  // namespace miner
