// The files that commands read and write: nothing in them is lost, or dropped in silence.
#include <array>
#include <nlohmann/json.hpp>

#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

struct UserFiles : testing::Test {
  Program program;
};

// Each takes a study from the file whose name follows.
constexpr std::array kOneStudyCommands = {"neighbours --budget 0 ",
                                          "introduce --budget 0 --moves 1 --engine none ",
                                          "family --estimate --like ",
                                          "solve --estimate --like ",
                                          "stats --like ",
                                          "compare --rules null-move --like ",
                                          "overlap --like ",
                                          "zugzwangs --no-store --like ",
                                          "corpus list --position ",
                                          "corpus search --position ",
                                          "corpus export --position ",
                                          "corpus verify --position "};
constexpr std::array kManyStudyCommands = {"probe ", "check --indicators none ", "corpus import "};

std::vector<std::string> ReadingCommands() {
  std::vector<std::string> all(kOneStudyCommands.begin(), kOneStudyCommands.end());
  all.insert(all.end(), kManyStudyCommands.begin(), kManyStudyCommands.end());
  return all;
}

TEST_F(UserFiles, AWarningOfTheReaderIsShownByEveryCommandAndAnEncodingEndsIt) {
  program.folder().Write("a.pgn", "[White \"Ch\xE9ron\"]\n[FEN \"Kh3 Pc3 - Kh6\"]\n1.Kh4 1-0\n");
  for (const std::string& command : ReadingCommands()) {
    const ProgramRun guessed = program.Shell("miner " + command + "a.pgn");
    EXPECT_EQ(guessed.exit_code, 0) << command << guessed.err;
    EXPECT_TRUE(Contains(guessed.err, "Windows-1252")) << command;
    EXPECT_EQ(program.Shell("miner " + command + "a.pgn --encoding latin1").err, "") << command;
  }
}

TEST_F(UserFiles, AreReadInTheLanguageThatIsNamed) {
  program.folder().Write("a.pgn", "[FEN \"8/8/7k/8/8/2P4K/8/8 w\"]\n1.Rh4 1-0\n");
  for (const std::string& command : ReadingCommands()) {
    const ProgramRun run = program.Shell("miner " + command + "a.pgn --language fr");
    EXPECT_EQ(run.exit_code, 0) << command;
    EXPECT_EQ(run.err, "") << command;
  }
  EXPECT_EQ(program.Output({"corpus", "list", "--pattern", "Rh8 Pc6 - Ra6", "--language", "fr"}),
            program.Output({"corpus", "list", "--pattern", "Kh8 Pc6 - Ka6"}));
  EXPECT_TRUE(Contains(program.Output({"neighbours", "Re1 Pe2 - Re8", "--budget", "0", "--line",
                                       "Rf2", "--language", "fr"}),
                       "The idea: 1.Kf2"));
}

TEST_F(UserFiles, ACommandThatTakesOneStudyNamesTheNext) {
  program.folder().Write("two.txt", "Kh3 Pc3 - Kh6\nKa1 Rb2 - Kh8\n");
  for (const std::string command : kOneStudyCommands) {
    const ProgramRun run = program.Shell("miner " + command + "two.txt");
    EXPECT_EQ(run.exit_code, 0) << command;
    EXPECT_TRUE(Contains(run.err, "two.txt:2: only the first study is taken")) << command;
  }
}

TEST_F(UserFiles, KeepTheBracketsOfTheirNames) {
  program.folder().Write("[a] b [c]", "Kh3 Pc3 - Kh6\n");
  EXPECT_EQ(program.Output({"corpus", "import", "[a] b [c]"}),
            "Imported 1, duplicates 0, rejected 0.\n");
  program.Output({"corpus", "export", "--from", "[a] b [c]", "--pgn=[d,e]"});
  EXPECT_TRUE(Contains(program.folder().Read("[d,e]"), "8/8/7k/8/8/2P4K/8/8"));
}

TEST_F(UserFiles, AnOpenStreamIsAddedToInEveryFormat) {
  const std::string family = "miner family KPK --pool 5 --no-save ";
  for (const std::string format : {"--pgn", "--csv", "--html"}) {
    const std::string alone = program.Shell(family + format + " -").out;
    for (const char* const stream :
         {" /dev/stdout >>log", " /dev/stderr 2>>log", " /dev/fd/7 7>>log", " log >>log"}) {
      program.folder().Write("log", "earlier\n");
      EXPECT_EQ(program.Shell(family + format + stream).exit_code, 0);
      EXPECT_TRUE(program.folder().Read("log").starts_with("earlier\n" + alone))
          << format << stream;
    }
  }
}

TEST_F(UserFiles, APipeOrALinkIsWrittenThroughAndStaysWhatItIs) {
  const std::string command = "miner corpus export --composer reti --pgn ";
  const ProgramRun run = program.Shell(
      "set -e; mkfifo pipe; ln -s absent dangling; ln -s /dev/stdout stream; echo old > log;" +
      command + "pipe & cat pipe > piped; wait $!;" + command + "dangling;" + command +
      "stream >> log; test -p pipe -a -L dangling -a -L stream");
  ASSERT_EQ(run.exit_code, 0) << run.err;
  const std::string pgn = program.Shell(command + "-").out;
  EXPECT_EQ(program.folder().Read("piped"), pgn);
  EXPECT_EQ(program.folder().Read("absent"), pgn);
  EXPECT_TRUE(program.folder().Read("log").starts_with("old\n" + pgn));
}

TEST_F(UserFiles, OneThatCannotBeWrittenCostsNoOtherOutput) {
  for (const std::string command :
       {"family KPK --pool 5 --html page", "report 1 --html page",
        "zugzwangs KPK --no-store --html page",
        "check 'Kh3 Pc3 - Kh6' --indicators none --html page", "probe 'Kh3 Pc3 - Kh6'",
        "neighbours 'Kh3 Pc3 - Kh6' --budget 0"}) {
    const ProgramRun run =
        program.Shell("rm -f page; miner " + command + " --json --pgn /dev/full");
    EXPECT_EQ(run.exit_code, 1) << command;
    EXPECT_TRUE(Contains(run.err, "cannot write /dev/full")) << command;
    EXPECT_EQ(program.Shell("test -s page").exit_code == 0, command.ends_with("page")) << command;
    EXPECT_EQ(run.out, program.Shell("miner " + command + " --json").out) << command;
  }
}

TEST_F(UserFiles, ACorpusThatCannotBeReadPassesForAnEmptyOneInNoCommand) {
  program.Output({"family", "KPK", "--pool", "5"});
  // A loop of links keeps out even the superuser.
  program.Shell("ln -s loop loop; : > data/corpus.sqlite; echo 'Kh3 Pc3 - Kh6' > study");
  for (const std::string folder : {"loop", "data"}) {
    for (const char* const command :
         {"check study", "family KPK --pool 5", "report 1", "overlap KPK", "zugzwangs KPK",
          "corpus list", "corpus search", "corpus show 1", "corpus stats", "corpus export",
          "corpus verify", "corpus import study", "corpus remove 1"}) {
      const ProgramRun run = program.Shell("miner --data-dir " + folder + " " + command);
      EXPECT_EQ(run.exit_code, 1) << command;
      EXPECT_TRUE(Contains(run.err, folder)) << command;
    }
  }
  for (const std::string command : {"runs", "runs remove --all", "tables", "tables verify"}) {
    EXPECT_EQ(program.Shell("miner --data-dir loop " + command).exit_code, 1) << command;
  }
}

TEST_F(UserFiles, ZugzwangsAreListedThoughTheCorpusCannotKeepThem) {
  const std::string list = program.Output({"zugzwangs", "KPK", "--no-store"});
  const ProgramRun run = program.Shell("seq 1000 > data/corpus.sqlite; miner zugzwangs KPK");
  EXPECT_EQ(run.out, list);
  EXPECT_TRUE(Contains(run.err, "none of these zugzwangs was added to the corpus"));
  EXPECT_EQ(run.exit_code, 1);
}

TEST_F(UserFiles, StreamedJsonIsLaidOutLikeAnyOther) {
  for (const char* const command :
       {"list --top 0", "list --top 1", "search", "export --from none", "show 1 2"}) {
    const std::string text = program.Shell(std::string("miner corpus ") + command + " --json").out;
    EXPECT_EQ(text, nlohmann::ordered_json::parse(text).dump(2) + "\n") << command;
  }
}

}  // namespace
}  // namespace miner
