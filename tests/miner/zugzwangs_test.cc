#include "miner/mining/zugzwangs.h"

#include <gtest/gtest.h>

#include "chess/zugzwangs/packed_zugzwangs.h"
#include "miner/mining/atlas.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"
#include "tests/support/temp_folder.h"

namespace miner {
namespace {

void ExpectTheBuiltInOnes(Tablebase& tablebase, const Material& material) {
  std::vector<Zugzwang> listed;
  BuiltInZugzwangs().ForEach(
      [&](const Material& each) { return each == material || each == material.ColorsSwapped(); },
      [&](std::size_t number, const Board& /*board*/, bool /*full_point*/) {
        listed.push_back(BuiltInZugzwangs().At(number));
      });
  EXPECT_TRUE(Unwrap(ZugzwangsOf(tablebase, material)) == listed) << material.Name();
}

TEST(Zugzwangs, OfFourMenAndOfSomeFiveAreTheBuiltInOnes) {
  for (const Family& family : FamiliesUpTo(4)) ExpectTheBuiltInOnes(TestTables(), family.material);
  for (const char* const name : {"KRPvKR", "KBNvKN", "KNNvKP"})
    ExpectTheBuiltInOnes(TestTables(), MaterialNamed(name));
}

TEST(Zugzwangs, OfThreeKnightsAgainstABishopAreTheBuiltInOnes) {
  const TempFolder folder;
  Tablebase tablebase({folder.path()});
  const Material material = MaterialNamed("KNNNvKB");
  ExpectTheBuiltInOnes(tablebase, material);
  const Family family{material};
  EXPECT_EQ(Unwrap(FindZugzwangs(tablebase, {&family, 1}, false)).Total().half_point, 1009);
}

TEST(Atlas, OfOneMaterialSolvesOnlyWhatLiesBelowIt) {
  for (const char* const name : {"KPvKN", "KPvKP"}) {
    const TempFolder folder;
    const Family family{MaterialNamed(name)};
    const ZugzwangList list =
        Unwrap(CompleteAtlas({folder.path()}, {.men = 4, .only = family.material}));
    EXPECT_TRUE(list.zugzwangs ==
                Unwrap(FindZugzwangs(TestTables(), {&family, 1}, false)).zugzwangs);
    EXPECT_TRUE(std::filesystem::exists(folder.path() / "tables/codex/KRvKN"));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "tables/codex/KRNvK"));
  }
}

TEST(Atlas, TakesOverWholeMaterialsOfManyPawns) {
  for (const char* const name : {"KPPvKPP", "KPPPvKP", "KPvKNPP"})
    EXPECT_EQ(AtlasScopeFor({MaterialNamed(name)}).value().only, MaterialNamed(name));
  EXPECT_FALSE(AtlasScopeFor({MaterialNamed("KRPvKRP")}));
  EXPECT_FALSE(AtlasScopeFor({.material = MaterialNamed("KPPvKPP"), .no_passed_pawns = true}));
}

}  // namespace
}  // namespace miner
