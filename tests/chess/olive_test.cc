#include "chess/history/codex.h"
#include "tests/chess/studies.h"

namespace miner {
namespace {

const std::string kRetiMen = "algebraic:\n  white: [Kh8, Pc6]\n  black: [Ka6, Ph5]\n";

TEST(Olive, ReadsAWholeEntry) {
  const GameRecord record = ReadStudy(
      "---\nauthors:\n  - Réti, Richard\n  - NN\nsource:\n  name: Kagans\n  issue: 4\n"
      "  date: {year: 1921, month: 9}\n" +
      kRetiMen +
      "stipulation: \"=\"\nsolution: |\n  \"1.Kh8-g7 ! h5-h4\n  1...Ka6-b6\"\ncomments: "
      "[Famous]\n");
  EXPECT_EQ(MovesIn(record), "{Note: Famous} 1.Kg7! h4 (1...Kb6)");
  const Game& game = record.game.value();
  EXPECT_EQ(ToFen(game.start()), kRetiFen);
  EXPECT_EQ(HeadingOf(game).Title(), "Réti, Richard & NN, 1921");
  EXPECT_EQ(TaskIn(record), Stipulation::kDraw);
  EXPECT_EQ(game.TagValue("Date"), "1921.09.??");
  EXPECT_EQ(game.TagValue("Event"), "Kagans");
  EXPECT_EQ(game.TagValue("OliveSourceIssue"), "4");
}

TEST(Olive, ReadsADateInEveryForm) {
  for (const auto& [field, date] : std::vector<std::pair<std::string, std::string>>{
           {"source: {name: A, date: 1921}", "1921.??.??"},
           {"source: {name: A, date: 1921-12-04}", "1921.12.04"},
           {"date: {year: 1921, month: 12}", "1921.12.??"}}) {
    EXPECT_EQ(ReadStudy(kRetiMen + field).game.value().TagValue("Date"), date) << field;
  }
}

TEST(Olive, KeepsCyrillicBesideEscapes) {
  EXPECT_EQ(MovesIn(ReadStudy(kRetiMen + R"(comments: ["Этюд\_Рети\Nничья"])")),
            "{Note: Этюд Рети ничья}");
}

TEST(Olive, HeedsTheOptionsThatChangeTheProblem) {
  EXPECT_OK(ReadStudy(kRetiMen + "options: [Beep 2, StopOnShortSolutions]").fault);
  const Game half = ReadStudy(kRetiMen + "stipulation: =\noptions: [HalfDuplex]").game.value();
  EXPECT_EQ(half.start().turn(), Color::kBlack);
  EXPECT_EQ(HeadingOf(half).side, Color::kBlack);
  const auto rights = [](const std::string& options) {
    const Game game = ReadStudy("algebraic: {white: [Ke1, Ra1, Rh1, Pf5], black: [Kc7, Pg5]}\n" +
                                ("options: [" + options + "]"))
                          .game.value();
    const std::string fen = ToFen(WithCodexRights(game.start(), {}, StatedRightsOf(game.tags())));
    return fen.substr(fen.find(' '));
  };
  EXPECT_EQ(rights("Try"), " w KQ - 0 1");
  EXPECT_EQ(rights("NoCastling h1"), " w Q - 0 1");
  EXPECT_EQ(rights("NoCastling e1, EnPassant g7g6g5"), " w - g6 0 1");
}

std::string DoublingAliases() {
  std::string text = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i) {
    absl::StrAppend(&text, "a", i, ": &a", i, " [*a", i - 1, ", *a", i - 1, "]\n");
  }
  return text;
}

TEST(Olive, ReportsABadEntryAndReadsOn) {
  for (const auto& [entry, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"algebraic: {white: [Ka1, Nb1], black: [Kh8]}\n", "\"Nb1\" is not an orthodox man"},
           {kRetiMen + "options: [Circe]\n", "\"Circe\" is not orthodox chess"},
           {kRetiMen + "source: [a\n", "the YAML cannot be read"},
           {"authors: [A]\n", "has no men"},
           {"a: " + std::string(5000, '[') + "\n", ": the YAML cannot be read"},
           {"a: " + std::string(17, '[') + std::string(17, ']') + "\n", "nest at most 16 deep"},
           {"a: " + std::string(300'000, 'x') + "\n", "at most 262144 bytes"},
           {"a: &a [*a]\n", "an alias may only repeat a value that has ended"},
           {DoublingAliases(), "with its aliases written out"}}) {
    const std::vector<GameRecord> records =
        ReadStudies(absl::StrCat("---\n", entry, "---\n", kRetiMen));
    ASSERT_EQ(records.size(), 2) << complaint;
    EXPECT_TRUE(FailsWith(records[0].fault, complaint));
    EXPECT_OK(records[1].fault);
  }
}

}  // namespace
}  // namespace miner
