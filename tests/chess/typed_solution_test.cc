// Solutions as people and Popeye write them, in any language.

#include "absl/strings/str_replace.h"
#include "tests/chess/studies.h"
#include "tests/support/random_chess.h"

namespace miner {
namespace {

using TextPairs = std::vector<std::pair<std::string, std::string>>;

GameRecord Typed(const std::string& solution, Language language = Language::kEnglish) {
  return ReadStudy(TableOf(kSaavedraBoard, solution),
                   {.language = language, .language_setting = "LANGUAGE"});
}

TEST(TypedSolution, IsReadWithoutAWarning) {
  for (const auto& [typed, meant] :
       TextPairs{{"1. c7 Rd6+; 2. Kc5 Rd1; 3. c8=Q", "1.c7 Rd6+ 2.Kc5 Rd1 3.c8=Q"},
                 {"1.c6-c7 ! Rd5-d6 + 2.Kb6-c5 Rd6-c6 + 3.Kc5*c6", "1.c7! Rd6+ 2.Kc5 Rc6+ 3.Kxc6"},
                 {"1 c7!Rd6ch 2 Kb5 and White wins.", "1.c7! Rd6+ 2.Kb5 {and White wins.}"},
                 {"1.c7/i Rd6 ch", "1.c7 {/i} 1...Rd6+"},
                 {"1... Rd6 2.Kb5", "1...Rd6 2.Kb5"},
                 {"1.- Rd6 2.Kb5", "1...Rd6 2.Kb5"},
                 {"1.c7 Rd6+ 2.Kb5(a5,b7) Rd5+",
                  "1.c7 Rd6+ 2.Kb5 (2.Ka5 {<or>}) (2.Kb7 {<or>}) 2...Rd5+"},
                 {"1.c7 Rd6+ 2.Kb5 or Ka5", "1.c7 Rd6+ 2.Kb5 (2.Ka5 {<or>})"},
                 {"1.Kb7? Rb5+ 1.c7! Rd6+ 2.Kb5 1...Rd1 2.c8Q",
                  "1.c7! (1.Kb7? Rb5+) 1...Rd6+ (1...Rd1 2.c8=Q) 2.Kb5"},
                 {"1.c7[A] (2.c8Q) Rd6+", "1.c7 {(A)} 1...Rd6+ (1...-- 2.c8=Q)"}}) {
    const GameRecord record = Typed(typed);
    EXPECT_EQ(MovesIn(record), meant) << typed;
    EXPECT_EQ(WarningsIn(record), "") << typed;
  }
}

TEST(TypedSolution, IsRefusedOrDoubtedWhereItIsUnclear) {
  EXPECT_TRUE(FailsWith(Typed("1.c7 RxP 2.c8Q").fault, "1...\"RxP\" is not a move"));
  EXPECT_TRUE(FailsWith(Typed("1.c7 3.c8Q").fault, "3.c8Q follows no move of the number before"));
  EXPECT_TRUE(FailsWith(ReadStudy(TableOf(kSaavedraBoard + " w", "1...Rd6")).fault,
                        "the position has White to move"));
  EXPECT_TRUE(Contains(WarningsIn(Typed("Rd6 Kb5")), "Black is taken to move first"));
  EXPECT_TRUE(Contains(WarningsIn(Typed("1.c7 Rd6+ 5.Kb5")), "5.Kb5 is read as 2.Kb5"));
}

TEST(TypedSolution, MayNameTheOriginFirst) {
  EXPECT_EQ(MovesIn(ReadStudy(PgnOf("Ka1 Nb2 Nf2 - Kh8", "1.fSd1 *"))), "1.Nfd1");
}

TEST(TypedSolution, IsReadBackAsMinerPrintsIt) {
  ForManySeeds([](std::uint64_t seed) {
    RandomChess random(seed);
    Game game(random.PositionOf(random.MaterialOf(5)));
    for (int i = 0; i < 30; ++i) {
      const std::size_t count = game.NodeCount();
      const Game::Node node = Game::NodeAt(random.Below(4) == 0 ? random.Below(count) : count - 1);
      const std::optional<Move> move = random.MoveIn(game.position(node));
      if (move && !game.FindChild(node, *move)) game.AddMove(node, *move);
    }
    const std::string text = ToMoveText(game);
    ASSERT_TRUE(MovesIn(ReadStudy(TableOf(ToFen(game.start()), text))) == text);
  });
}

TEST(Language, GivesEveryManItsLetter) {
  const std::string start = "Ke1 Qd1 Ra1 Bc1 Nb1 Pa7 - Kh7";
  const std::string english = "1.Ke2 Kg7 2.Qd2 Kh7 3.Ra2 Kg7 4.Ba3 Kh7 5.Nc3 Kg7 6.a8=N";
  for (const auto& [code, letters] : std::vector<std::pair<std::string, std::vector<std::string>>>{
           {"de", {"K", "D", "T", "L", "S"}},
           {"French", {"R", "D", "T", "F", "C"}},
           {"es", {"R", "D", "T", "A", "C"}},
           {"it", {"R", "D", "T", "A", "C"}},
           {"nl", {"K", "D", "T", "L", "P"}},
           {"ru", {"Кр", "Ф", "Л", "С", "К"}}}) {
    const auto spell = [&men = letters](const std::string& text) {
      return absl::StrReplaceAll(text, {{"K", men[0]},
                                        {"Q", men[1]},
                                        {"R", men[2]},
                                        {"B", men[3]},
                                        {"N", men[4]},
                                        {"Pa7", "a7"}});
    };
    const ReadingOptions options{.language = Unwrap(ParseLanguage(code))};
    const std::string men = spell("Ke1 Pa7 Qd1 Ra1 Bc1 Nb1 - Kh7");
    for (const std::string& file :
         {TableOf(men, spell(english)), PgnOf(men, spell(english) + " *")}) {
      const GameRecord record = ReadStudy(file, options);
      EXPECT_EQ(MovesIn(record), english) << file;
      EXPECT_EQ(record.game.value().start(), Unwrap(ParseFen(start))) << file;
    }
  }
  EXPECT_EQ(Unwrap(ParseFen("Blancs: Rb6 c6 Noirs: Ra1 Td5", nullptr, Language::kFrench)),
            Unwrap(ParseFen(kSaavedraBoard)));
}

TEST(Language, IsSuggestedButNeverGuessed) {
  EXPECT_TRUE(FailsWith(Typed("1.c7 Td6+ 2.Rb5").fault,
                        "French or Spanish or Italian, name the language with LANGUAGE"));
  EXPECT_TRUE(FailsWith(Typed("1.c7 Лd6+").fault, "if this is Russian"));
  EXPECT_TRUE(FailsWith(Typed("1.Kb7", Language::kFrench).fault, "is not a move in French"));
  EXPECT_TRUE(Contains(WarningsIn(ReadStudy(PgnOf("Ka1 Ng1 Pf2 - Kh8", "1.Pf3 *"))), "Dutch"));
}

TEST(ImpliedRight, IsGrantedAsTheCodexDoesInEveryKindOfFile) {
  const std::string castling = "8/8/8/8/8/8/k7/4K2R w - - 0 1";
  // Black's last move can only have been g7-g5.
  const std::string proved = "6Bk/7P/5P1P/5PpK/6P1/8/8/8 w - - 0 1";
  for (const auto& [fen, move] : TextPairs{{castling, "O-O"}, {proved, "fxg6"}}) {
    for (const std::string& file : {PgnOf(fen, move + " *"), TableOf(fen, move),
                                    std::string(fen).append(" pv " + move + ";")}) {
      const GameRecord record = ReadStudy(file);
      EXPECT_EQ(MovesIn(record), "1." + move) << file;
      EXPECT_TRUE(Contains(WarningsIn(record), "uses a right that the FEN omits"));
    }
  }
  EXPECT_EQ(MovesIn(ReadStudy("algebraic: {white: [Ke1, Rh1], black: [Ka2]}\nsolution: 1.0-0")),
            "1.O-O");
}

TEST(ImpliedRight, IsRefusedWhereTheCodexDeniesIt) {
  EXPECT_TRUE(FailsWith(ReadStudy(PgnOf("Ka1 Pf5 - Kh8 Pg5", "1.fxg6 *")).fault,
                        "1.fxg6 is illegal: nothing proves"));
  EXPECT_TRUE(FailsWith(ReadStudy(PgnOf("Kc6 - Ke8 Rh8", "1.Kb6 O-O *")).fault,
                        "the king or the rook has moved"));
}

TEST(StaleEnPassant, IsAWarning) {
  const GameRecord record = ReadStudy(PgnOf("6k1/6p1/8/6p1/8/8/8/K6R w - g6 0 1", "1.Rg1 *"));
  EXPECT_EQ(MovesIn(record), "1.Rg1");
  EXPECT_TRUE(Contains(WarningsIn(record), "the en-passant square g6 is ignored"));
}

}  // namespace
}  // namespace miner
