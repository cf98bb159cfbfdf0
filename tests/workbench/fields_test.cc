// The tables of fields: what is written of a request reads back as the same request.
#include <gtest/gtest.h>

#include <map>

#include "platform/status.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "workbench/requests/mining_fields.h"

namespace miner {
namespace {

// For a field that has no choices of its own.
std::vector<std::string> SamplesFor(const Field& field) {
  if (field.IsFlag()) return {""};
  if (field.is_number) return {"1", "17"};
  if (!field.choices.empty()) return field.choices;
  const std::map<std::string, std::vector<std::string>> samples = {
      {"material", {"KPPKPP", "0400.10"}},
      {"pawns_files", {"same", "bd", "ac:bc", "bd:bd"}},
      {"facing", {"b", "db"}},
      {"fix", {"wK=g1", "bP=c7,c6", "wB=light"}},
      {"tolerate", {"none", "route,time-wasters"}},
      {"theme", {"zugzwang", "echo,sacrifice"}},
      {"ends", {"mate", "Kc2 Rc8 - Ka1"}},
      {"needs", {"under-promotion=R,N"}},
      {"line", {"K@corner ... it's"}}};
  return samples.at(field.name);
}

TEST(Fields, OfAnyRunAreReadBackAsTheyWereWritten) {
  RandomChess random(2026);
  for (int round = 0; round < 300; ++round) {
    RunForm typed;
    const FieldTable table = typed.Table();
    for (const Field& field : table.fields()) {
      const std::vector<std::string> samples = SamplesFor(field);
      if (field.name != "material" && random.Below(3) > 0) continue;
      ASSERT_OK(field.read(samples[random.Below(samples.size())]));
    }
    const MiningRequest request = typed.Request();
    RunForm written = RunForm::Of(request, typed.rules, typed.selection);
    RunForm read;
    const FieldTable from = written.Table();
    const FieldTable to = read.Table();
    for (std::size_t i = 0; i < from.fields().size(); ++i) {
      for (const std::string& value : from.fields()[i].write())
        ASSERT_OK(to.fields()[i].read(value));
    }
    EXPECT_EQ(read.Request().family, request.family);
    EXPECT_EQ(MiningCommand(read.Request(), read.rules, read.selection),
              MiningCommand(request, typed.rules, typed.selection));
  }
}

TEST(Fields, AreNamedInAnErrorAsTheFrontEndLikes) {
  const absl::Status error = CheckMiningRequest(
      {.family = {}, .goal = Goal::kDraw, .ranking = Ranking::kSolution, .min_dtz = 3});
  EXPECT_EQ(WithFieldsNamed(std::string(error.message()), OptionName),
            "--min-dtz contradicts --goal draw: a draw has no DTZ");
  EXPECT_EQ(WithFieldsNamed("⟨⟩ ⟨Kb1⟩ ⟨⟨top⟩ ⟨top", OptionName), "⟨⟩ ⟨Kb1⟩ ⟨--top ⟨top");
}

}  // namespace
}  // namespace miner
