#include <nlohmann/json.hpp>

#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

struct CorpusCommands : testing::Test {
  nlohmann::json JsonOf(std::vector<std::string> arguments, std::string_view input = "") {
    arguments.emplace_back("--json");
    return nlohmann::json::parse(program.Output(arguments, input));
  }

  Program program;
};

TEST_F(CorpusCommands, ImportListExportAndRemove) {
  program.folder().Write("mine.pgn",
                         "[White \"Ch\xE9ron's\"]\r\n[FEN \"Ka1 Rb2 - Kh8\"]\r\n1.Rb7 1-0\r\n\r\n"
                         "[FEN \"Ka1 Rb2 - Kh8\"]\r\n1.Rc7 1-0\r\n");
  const ProgramRun run = program.Run({"corpus", "import", "mine.pgn"});
  EXPECT_EQ(run.out, "Imported 1, duplicates 0, rejected 1.\n");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_TRUE(Contains(run.err, "mine.pgn:6: 1.Rc7 is illegal"));
  const nlohmann::json entry = JsonOf({"corpus", "list", "--from", "mine.pgn"})["entries"].at(0);
  EXPECT_EQ(entry["composer"], "Chéron's");
  EXPECT_TRUE(Contains(program.Output({"corpus", "show", entry["id"].dump()}), "1.Rb7"));
  EXPECT_EQ(JsonOf({"corpus", "import", "-"}, program.Output({"corpus", "export"}))["imported"], 0);
  EXPECT_EQ(JsonOf({"corpus", "remove", "--from", "starter"})["removed"].get<int>() / 100, 1);
  EXPECT_EQ(JsonOf({"corpus", "stats"})["entries"], 1);
}

TEST_F(CorpusCommands, RefuseBadUsageWithExitCode2) {
  program.folder().Write("letter.txt", "Dear editor,\n");
  for (const char* const arguments :
       {"corpus", "corpus import", "corpus import none.pgn", "corpus import letter.txt",
        "corpus show 9999", "corpus remove", "corpus search --shift",
        "corpus list --studies --full-point", "corpus export --pgn no/such.pgn", "zugzwangs",
        "zugzwangs KPK --up-to 4"}) {
    const ProgramRun run = program.Shell(std::string("miner ") + arguments);
    EXPECT_EQ(run.exit_code, 2) << arguments;
    EXPECT_TRUE(Contains(run.err, "miner: "));
  }
}

TEST_F(CorpusCommands, FailWhenStandardOutputIsFull) {
  EXPECT_EQ(program.Shell("miner corpus export >/dev/full").exit_code, 1);
}

TEST_F(CorpusCommands, VerifyFlagsWrongResultsAndImpossiblePositions) {
  program.Output({"corpus", "import", "-"},
                 "Kh8 Pc6 - Ka6 Ph5 win\nKc2 Pb3 a2 - Ka1 win\nKa1 Rb2 - Kh8 win\n"
                 "Ka1 Qb1 Rc1 Bd1 - Kh8 Qg8 Rf8 Be8 draw\nKa1 - Kh8\n");
  const nlohmann::json found = JsonOf({"corpus", "verify", "--from", "stdin"});
  for (const char* const verdict :
       {"confirmed", "illegal", "wrong_result", "out_of_reach", "no_claim"}) {
    EXPECT_EQ(found[verdict], 1) << verdict;
  }
  EXPECT_EQ(found["faults"][0]["reason"], "with White to move it is a draw, not a win for White");
  EXPECT_EQ(JsonOf({"corpus", "list", "--verdict", "illegal"})["total"], 1);
}

TEST_F(CorpusCommands, ZugzwangsHaveBeasleysCountsAndForm) {
  const nlohmann::json found = JsonOf({"zugzwangs", "--up-to", "4", "--pgn", "all.pgn"});
  std::string counts;
  for (const nlohmann::json& row : found["materials"]) {
    counts += row["material"].get<std::string>() + " " + row["half_point"].dump() + " ";
  }
  EXPECT_EQ(counts,
            "KPvK 80 KRvKB 5 KRvKN 18 KRvKP 12 KNvKP 22 KPvKB 1 KPvKN 7 KPvKP 106 KBPvK 6 "
            "KNPvK 75 KPPvK 43 ");
  EXPECT_EQ(found["full_point"], 15);
  EXPECT_EQ(found["positions"][0]["dtm_black_to_move"], 18);
  const std::string pgn = program.folder().Read("all.pgn");
  EXPECT_TRUE(pgn.starts_with("[Event \"DTM 9 with BTM, draw WTM\"]"));
  EXPECT_TRUE(Contains(pgn, "[White \"Ka7 Pb6\"]\n[Black \"Kc6 Pb7\"]\n[Result \"0-1\"]"));
  EXPECT_EQ(JsonOf({"corpus", "import", "all.pgn"})["duplicates"], 375 + 2 * 15);
  EXPECT_EQ(JsonOf({"corpus", "verify", "--zugzwangs"})["wrong_result"], 0);
  // Each of the 15 trébuchets is there for both colours.
  const nlohmann::json trebuchets = JsonOf({"corpus", "search", "--pattern", "Ka5 Pb4 - Kc4 Pb5",
                                            "--flip", "--shift", "--full-point", "--men", "4"});
  EXPECT_EQ(trebuchets["total"], 30);
  for (const nlohmann::json& entry : trebuchets["entries"]) EXPECT_EQ(entry["origin"], "zugzwangs");
}

TEST_F(CorpusCommands, SearchHasTheZugzwangsOfSixMenWithoutSolving) {
  const auto total = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"corpus", "search", "--top", "0"});
    return JsonOf(words)["total"];
  };
  EXPECT_EQ(total({"--zugzwangs"}), 932'789);
  EXPECT_EQ(total({"--half-point", "--material", "KNNPvKN"}), 94'991);
  EXPECT_EQ(total({"--material", "KRBvKNN", "--result", "draw"}), 218);
  EXPECT_EQ(total({"--zugzwangs", "--years", "1900-"}), 0);
  EXPECT_EQ(total({"--zugzwangs", "--position", "8/8/8/6pK/5kP1/8/8/8 w"}), 1);
  EXPECT_EQ(total({"--zugzwangs", "--position", "8/4k3/8/4K3/4P3/8/8/8 b"}), 0);
  EXPECT_EQ(total({"--zugzwangs", "--position", "8/4k3/8/4K3/4P3/8/8/8 b", "--in-play"}), 1);
  EXPECT_EQ(total({}), JsonOf({"corpus", "stats"})["studies"]);
  EXPECT_EQ(JsonOf({"corpus", "export", "--zugzwangs"})["entries"].size(), 0);
  EXPECT_EQ(JsonOf({"corpus", "export", "--from", "built-in", "--men", "3"})["entries"].size(), 80);
  EXPECT_FALSE(std::filesystem::exists(program.folder().path() / "data/tables"));
}

TEST_F(CorpusCommands, ABuiltInZugzwangGetsItsDepthWhenAskedAndCannotBeRemoved) {
  const nlohmann::json first =
      JsonOf({"corpus", "list", "--zugzwangs", "--top", "1"})["entries"][0];
  const std::string id = first["id"].dump();
  EXPECT_EQ(first["origin"], "built-in");
  EXPECT_TRUE(first["dtm_black_to_move"].is_null());
  EXPECT_EQ(JsonOf({"corpus", "show", id, "--dtm"})["entries"][0]["dtm_black_to_move"], 18);
  const ProgramRun removal = program.Shell("miner corpus remove 1 " + id);
  EXPECT_TRUE(Contains(removal.err, "comes with miner"));
  EXPECT_EQ(JsonOf({"corpus", "show", "1"})["entries"].size(), 1);
}

TEST_F(CorpusCommands, ZugzwangsKeepToTheFamily) {
  const nlohmann::json found = JsonOf({"zugzwangs", "KPK", "--fix", "wP=g7", "--no-store"});
  ASSERT_EQ(found["positions"].size(), 2);
  for (const nlohmann::json& position : found["positions"]) {
    EXPECT_TRUE(Contains(position["men"].get<std::string>(), "Pg7"));
  }
  EXPECT_EQ(JsonOf({"corpus", "stats"})["half_point"], 0);
}

TEST_F(CorpusCommands, FamilyRecognisesGrigorievAndNovelHidesHim) {
  std::vector<std::string> family = {"family",    "KPKP",      "--pawns-files",
                                     "different", "--min-dtz", "9"};
  const auto grigoriev = [&] {
    int times = 0;
    const nlohmann::json mined = JsonOf(family);
    for (const nlohmann::json& candidate : mined["candidates"]) {
      if (candidate["fen"] != "8/2p5/6K1/8/8/5k2/P7/8 w - - 0 1") continue;
      EXPECT_EQ(candidate["anticipations"].at(0)["kind"], "known-study");
      EXPECT_EQ(candidate["anticipations"].at(0)["year"], 1932);
      ++times;
    }
    return times;
  };
  EXPECT_EQ(grigoriev(), 1);
  family.emplace_back("--novel");
  EXPECT_EQ(grigoriev(), 0);
}

TEST_F(CorpusCommands, PgnExtractReadsWhatIsExported) {
  program.Output(
      {"corpus", "import", "-"},
      "[White \"A \\\"B\\\"\"] [FEN \"5r1k/4P3/8/1pP5/8/8/5P2/R3K1N1 w Q b6 0 9\"] {first} "
      "9.cb! ({or} 9.ef8S {so}) Kg7 (9...Rf7) 10.0-0-0 1-0");
  program.Output({"zugzwangs", "KPK"});
  const ProgramRun run = program.Shell(
      "miner corpus export | PATH=$PATH:/usr/games pgn-extract --quiet -s --allownullmoves");
  EXPECT_EQ(run.err, "");
  const nlohmann::json again = JsonOf({"corpus", "import", "-"}, run.out);
  EXPECT_EQ(again["duplicates"], JsonOf({"corpus", "stats"})["entries"]);
  EXPECT_EQ(again["imported"], 0);
}

}  // namespace
}  // namespace miner
