#include "chess/zugzwangs/packed_zugzwangs.h"

#include <gtest/gtest.h>

#include <random>

#include "chess/play/symmetry.h"
#include "tests/support/literals.h"

namespace miner {
namespace {

std::vector<Zugzwang> RandomEntries(std::mt19937_64& random, std::size_t count) {
  std::vector<Zugzwang> zugzwangs;
  while (zugzwangs.size() < count) {
    Board board;
    const char* const name = std::array{"KPvK", "KRvKNN", "KPPvKPP", "KQRBvKP"}[random() % 4];
    for (const Piece man : MenInOrder(MaterialNamed(name))) {
      const Bitboard barred = man.role == Role::kPawn ? Bitboard::BackRanks() : Bitboard();
      Square square;
      do {
        square = Square::FromIndex(random() % 64);
      } while ((board.Occupied() | barred).Has(square));
      board.Put(man, square);
    }
    const std::optional<Position> position = Position::FromBoard(board, Color::kWhite);
    if (position && !position->InCheck()) zugzwangs.push_back({*position, random() % 8 == 0});
  }
  return ZugzwangEntries(zugzwangs);
}

TEST(PackedZugzwangs, GiveBackWhatWasPackedAndFindEachImageOfIt) {
  std::mt19937_64 random(26);
  const std::vector<Zugzwang> entries = RandomEntries(random, 600);
  const std::string bytes = PackZugzwangs(entries, 6);
  const PackedZugzwangs list(bytes);
  ASSERT_EQ(list.size(), entries.size());
  for (std::size_t number = 0; number < entries.size(); ++number) {
    ASSERT_TRUE(list.At(number) == entries[number]) << number;
    const Board& board = entries[number].position.board();
    for (const Symmetry symmetry : SymmetriesOf(board)) {
      EXPECT_EQ(list.Find(symmetry(board), Color::kBlack), number);
      EXPECT_EQ(list.Find(SwapColors(symmetry(board)), Color::kWhite), number);
    }
  }
  for (const Zugzwang& other : RandomEntries(random, 100)) {
    const auto is_same = [&](const Zugzwang& entry) { return entry.position == other.position; };
    EXPECT_EQ(list.Find(other.position.board(), Color::kBlack).has_value(),
              std::any_of(entries.begin(), entries.end(), is_same));
  }
}

TEST(BuiltInZugzwangs, AreAsManyAsJohnBeasleyCounts) {
  const PackedZugzwangs& list = BuiltInZugzwangs();
  std::size_t half_point = 0;
  std::size_t own_reversals = 0;
  list.ForEach([](const Material& /*material*/) { return true; },
               [&](std::size_t number, const Board& board, bool full_point) {
                 half_point += full_point ? 0U : 1U;
                 own_reversals += full_point && list.Find(board, Color::kWhite) == number ? 1U : 0U;
               });
  EXPECT_EQ(list.size(), 932'789);
  EXPECT_EQ(half_point, 927'063);
  EXPECT_EQ(own_reversals, 6);
  EXPECT_EQ((list.size() - half_point + own_reversals) / 2, 2'866);
}

TEST(BuiltInZugzwangs, SayNothingOfRightsOrOfSevenMen) {
  EXPECT_TRUE(BuiltInZugzwangs().Find(Fen("Ka5 Pb4 - Kc4 Pb5")));
  EXPECT_FALSE(BuiltInZugzwangs().Covers(Fen("4k3/8/8/8/8/8/8/4K2R w K - 0 1")));
  EXPECT_FALSE(BuiltInZugzwangs().Covers(Fen("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2")));
  EXPECT_FALSE(BuiltInZugzwangs().Covers(Fen("Ka5 Pb4 Ph2 Ph3 - Kc4 Pb5 Ph4")));
}

}  // namespace
}  // namespace miner
