// The store's limit, as a user meets it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.h"

namespace miner {
namespace {

using testing::HasSubstr;

nlohmann::json StoreOf(Program& program) {
  return nlohmann::json::parse(program.Output({"tables", "limit", "--json"}));
}

TEST(StoreLimitOption, KeepsTheStoreWithinItAndSaysSoOnce) {
  Program program;
  const std::string studies = "Ka1 Rb3 - Kh8 Nf5\nKa1 Rb3 - Kh8 Bf5\nKa1 Qb3 - Kh8 Rf5\n";
  const std::string answers = Program().Output({"probe", "-"}, studies);
  const ProgramRun run = program.Run({"probe", "-", "--store-limit", "300K"}, studies);
  EXPECT_EQ(run.out, answers);
  const std::string words = "has reached its limit of 300.0 KiB";
  EXPECT_THAT(run.err, HasSubstr(words));
  EXPECT_EQ(run.err.find(words), run.err.rfind(words));
  EXPECT_LE(StoreOf(program)["droppable_bytes"], 300 << 10);
  EXPECT_EQ(StoreOf(program)["limit"], std::uint64_t{10} << 30);
}

TEST(StoreLimitCommand, LastsAndSparesWhatSolveAskedFor) {
  Program program;
  for (const char* men : {"Ka1 Rb3 - Kh8 Nf5", "Ka1 Qb3 - Kh8"}) program.Output({"probe", men});
  program.Output({"solve", "KRKN"});
  program.Output({"solve", "KBBK"});
  EXPECT_THAT(program.Output({"tables", "limit", "1K"}), HasSubstr("Dropped "));
  EXPECT_EQ(StoreOf(program)["limit"], 1024);
  EXPECT_EQ(program
                .Shell("cd data/tables/codex; find . -name '*.pack' | cut -d/ -f2 | "
                       "LC_ALL=C sort -u | xargs")
                .out,
            "KBBvK KBvK KNvK KRvK KRvKN KvK\n");
  EXPECT_THAT(program.Run({"probe", "Ka1 Qb3 - Kh8"}).err, HasSubstr("miner tables limit"));
  program.Output({"tables", "limit", "none"});
  EXPECT_TRUE(StoreOf(program)["limit"].is_null());
  EXPECT_EQ(program.Run({"tables", "limit", "5"}).exit_code, 2);
}

}  // namespace
}  // namespace miner
