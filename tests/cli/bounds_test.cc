// The commands past the tables, as a user meets them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.h"

namespace miner {
namespace {

using testing::HasSubstr;

// Its pawns could make six pieces, so no budget would build its tables.
constexpr const char* kRace = "8/5ppp/PPP5/8/8/8/8/K6k w";

nlohmann::json JsonOf(Program& program, std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  return nlohmann::json::parse(program.Output(arguments));
}

TEST(BoundsCommands, AFamilyCountsWhatItsBudgetLeavesOpenAndGoesOnFromThere) {
  Program program;
  std::vector<std::string> command = {"family", "KPKP", "--pawns-files", "b:g", "--budget", "1000"};
  const nlohmann::json first = JsonOf(program, command);
  const auto count = [&first](const char* name) { return first.at(name).get<std::uint64_t>(); };
  EXPECT_EQ(count("wins") + count("draws") + count("losses") + count("open"), count("positions"));
  EXPECT_GT(count("open"), 0U);
  EXPECT_GT(first["bounds"]["open_for_pool"], 0);
  EXPECT_LE(first["bounds"]["spent"], 1000);
  const std::string files = program.Shell("find data/bounds").out;
  EXPECT_EQ(JsonOf(program, command)["bounds"], first["bounds"]);
  EXPECT_EQ(program.Shell("find data/bounds").out, files);
  const nlohmann::json saved = JsonOf(program, {"report", "1"});
  EXPECT_EQ(saved["open"], first["open"]);
  EXPECT_EQ(saved["bounds"], first["bounds"]);

  command.back() = "4000";
  EXPECT_LT(JsonOf(program, command)["open"], first["open"]);
  EXPECT_THAT(program.Output(command), HasSubstr("might have made the pool"));
  EXPECT_GT(JsonOf(program, {"tables"})["bounds"]["bytes"], 0);
  EXPECT_EQ(JsonOf(program, {"tables", "verify", "--sample", "20"})["unsupported_bounds"], 0);
  program.Output({"tables", "prune", "--all"});
  EXPECT_EQ(JsonOf(program, {"tables"})["bounds"]["files"], 0);
}

TEST(BoundsCommands, ProbeAndCheckProveWhatTheyCan) {
  Program program;
  const ProgramRun open = program.Run({"probe", kRace, "--budget", "5", "--engine", "none"});
  EXPECT_EQ(open.exit_code, 2);

  const nlohmann::json probed = JsonOf(program, {"probe", kRace, "--budget", "1000000"});
  EXPECT_EQ(probed["result"], "win");
  EXPECT_EQ(probed["moves"][0]["bounds"]["at_least"], "win");
  const ProgramRun checked =
      program.Run({"check", kRace, "--engine", "none", "--budget", "300000", "--json"});
  const nlohmann::json study = nlohmann::json::parse(checked.out)["studies"][0];
  EXPECT_EQ(study["result"], "win");
}

}  // namespace
}  // namespace miner
