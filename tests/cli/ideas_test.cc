// Asking for an idea, as a composer does.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.h"

namespace miner {
namespace {

using testing::HasSubstr;

TEST(IdeaCommands, AFindIsSavedWholeAndCheckGivesItTheSameLines) {
  Program program;
  const auto json_of = [&program](const std::vector<std::string>& arguments) {
    return nlohmann::json::parse(program.Output(arguments));
  };
  const nlohmann::json mined = json_of(
      {"family", "KPKR", "--fix", "wP=c7", "--ends", "Kb3 Rc8 - Ka1", "--line", "c8=R", "--json"});
  EXPECT_GT(mined["matches"], 0);
  EXPECT_THAT(mined["command"], HasSubstr("--ends 'Kb3 Rc8 - Ka1' --line 'c8=R'"));
  EXPECT_THAT(mined["candidates"][0]["finale_fen"], testing::StartsWith("2R5/"));
  EXPECT_THAT(mined["candidates"][0]["point"], HasSubstr("under-promotes"));
  EXPECT_EQ(json_of({"report", "1", "--json"}), mined);

  const nlohmann::json ranked =
      json_of({"family", "KPKR", "--fix", "wP=c7", "--rank", "solution", "--pool", "40", "--json"});
  EXPECT_EQ(json_of({"report", "2", "--json"}), ranked);
  for (std::size_t rank = 0; rank < 3; ++rank) {
    const nlohmann::json& found = ranked["candidates"][rank];
    const nlohmann::json checked =
        json_of({"check", found["fen"], "--engine", "none", "--indicators", "none", "--json"});
    std::vector<std::vector<std::string>> lines;
    for (const nlohmann::json& line : checked["studies"][0]["lines"]) {
      lines.emplace_back();
      for (const nlohmann::json& move : line["moves"]) {
        if (move["part"] != "proof") lines.back().push_back(move["san"]);
      }
    }
    EXPECT_EQ(nlohmann::json(lines), found["main_lines"]);
  }
}

TEST(IdeaCommands, AnIntroductionPastTheTablesClaimsNoDepth) {
  Program program;
  const std::vector<std::string> arguments = {
      "introduce", "Kd1 Pc3 - Kf8", "--engine", "none",     "--add", "bQ",
      "--forcing", "--moves",       "1",        "--budget", "1"};
  const auto output_with = [&](const std::vector<std::string>& more) {
    std::vector<std::string> all = arguments;
    all.insert(all.end(), more.begin(), more.end());
    return program.Output(all);
  };
  const nlohmann::json best = nlohmann::json::parse(output_with({"--json"}))["introductions"].at(0);
  EXPECT_EQ(best["by_search"], true);
  EXPECT_EQ(best["result"], "win");
  EXPECT_TRUE(best["dtz"].is_null());
  EXPECT_THAT(output_with({"--pgn", "-"}),
              testing::AllOf(HasSubstr("Introduction 1"), testing::Not(HasSubstr("DTZ"))));
}

TEST(IdeaCommands, AnUnknownFinaleIsRefusedWithTheKnownOnes) {
  const ProgramRun run = Program().Run({"family", "KRKN", "--ends", "smothered"});
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("mate or stalemate"));
}

}  // namespace
}  // namespace miner
