#include <gtest/gtest.h>

#include <algorithm>

#include "chess/motifs/mate_picture.h"
#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "heuristics/lines/solution_finder.h"
#include "heuristics/scoring/appeal.h"
#include "heuristics/scoring/solution_score.h"
#include "heuristics/study/soundness.h"
#include "miner/composing/introductions.h"
#include "miner/ideas/idea.h"
#include "miner/mining/zugzwang_studies.h"
#include "tests/miner/families.h"
#include "tests/miner/plain_ideas.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

MiningResult ByIdea(const Family& family, const IdeaRequest& idea, Goal goal = Goal::kWin) {
  return Unwrap(MineFamily(
      TestTables(),
      {.family = family, .goal = goal, .ranking = Ranking::kSolution, .pool = 20, .idea = idea}));
}

void ExpectSound(const Candidate& found, Goal goal) {
  Game game(found.position);
  game.notes(game.AddLine(Game::kRoot, found.Moves())).Add(Marker::kEnd);
  EXPECT_EQ(
      Unwrap(JudgeStudy(TestTables(), game, {.goal = goal, .extend = false, .remarks = false}))
          .verdict,
      Verdict::kSound)
      << ToFen(found.position);
}

bool IsWhitesMove(const Position& position) { return position.turn() == Color::kWhite; }

TEST(Ideas, TilesFindWhatAPlainSearchFinds) {
  const auto is_model_mate = [](const Position& position) {
    return IsCheckmate(position) && MatePicture::Of(position).Has(MatePicture::Trait::kModel);
  };
  const auto king_to = [](const char* square) {
    return [to = Square::Parse(square)](const Position& position, const Move& move) {
      return IsWhitesMove(position) && move.role == Role::kKing && move.to == to;
    };
  };
  const auto rook_check = [](const Position& position, const Move& move) {
    return !IsWhitesMove(position) && move.role == Role::kRook && position.After(move).InCheck();
  };
  const auto offer = [](const Position& position, const Move& move) {
    return IsWhitesMove(position) && move.role == Role::kRook && position.After(move).InCheck() &&
           IsSacrifice(position, move);
  };
  struct Row {
    Family family;
    IdeaRequest idea;
    PlainIdea plain;
  };
  const Family saavedra = FamilyOf("KPKR", "", {"wP=c7", "bK=a1,b1,a2", "bR=d"});
  const Family knight = FamilyOf("KRKN", "", {"wK=c3,c4", "bK=a1-b4", "bN=a1-d2"});
  const std::vector<Row> rows = {
      {saavedra, {.ends = {"model-mate"}}, {.ends = is_model_mate}},
      {saavedra, {.line = "black:R+ ... Kc2"}, {.moves = {rook_check, king_to("c2")}}},
      {saavedra,
       {.ends = {"Kb3 Rc8 - Ka1"}},
       {.ends =
            [](const Position& position) {
              const Board& board = position.board();
              return board.King(Color::kWhite).Name() == "b3" &&
                     board.King(Color::kBlack).Name() == "a1" &&
                     board.At(Square::At(2, 7)) == Piece{Color::kWhite, Role::kRook};
            }}},
      {knight,
       {.ends = {"mate@a"}},
       {.ends =
            [](const Position& position) {
              return IsCheckmate(position) && position.board().King(Color::kBlack).file() == 0;
            }}},
      {knight,
       {.ends = {"domination"}},
       {.ends =
            [](const Position& position) { return Unwrap(IsDomination(TestTables(), position)); }}},
      {FamilyOf("KPKP", "b:c", {"wP=b2", "bP=c4,c5", "wK=a1-d3"}),
       {.line = "Kc4"},
       {.moves = {king_to("c4")}}},
      {FamilyOf("KRKQ", "", {"wK=h1", "bQ=e2,f2,e3", "bK=e4-h6"}),
       {.ends = {"stalemate"}, .line = "R+sac"},
       {Goal::kDraw, {offer}, IsStalemate}}};
  for (const Row& row : rows) {
    SCOPED_TRACE(row.idea.line + (row.idea.ends.empty() ? "" : row.idea.ends.front()));
    const MiningResult result = ByIdea(row.family, row.idea, row.plain.goal);
    EXPECT_EQ(result.matches, CountLeadingTo(row.family, row.plain));
    EXPECT_FALSE(result.candidates.empty());
    for (const Candidate& found : result.candidates) {
      ExpectSound(found, row.plain.goal);
      EXPECT_TRUE(!row.plain.ends || row.plain.ends(found.Finale())) << ToFen(found.position);
    }
  }
}

TEST(Ideas, BlackToMoveHasTheSameWithTheColoursExchanged) {
  Family family = FamilyOf("KRKP", "", {"bP=c2", "wK=a8,b8,a7", "wR=d"});
  family.to_move = Color::kBlack;
  const MiningResult black = ByIdea(family, {.ends = {"Ka8 - Kb6 Rc1"}, .line = "Kc7"});
  EXPECT_EQ(black.matches, ByIdea(FamilyOf("KPKR", "", {"wP=c7", "bK=a1,b1,a2", "bR=d"}),
                                  {.ends = {"Kb3 Rc8 - Ka1"}, .line = "Kc2"})
                               .matches);
  EXPECT_EQ(black.candidates.at(0).Finale().board().King(Color::kBlack).Name(), "b6");
}

TEST(Ideas, APatternMayBeFlippedAndShifted) {
  const Family family = FamilyOf("KPKR", "", {"wP=c7", "bK=a1", "bR=d"});
  const auto matches = [&](const char* men, bool flip, bool shift) {
    return ByIdea(family, {.ends = {men}, .flip = flip, .shift = shift}).matches.value();
  };
  const std::uint64_t plain = matches("Kb3 Rc8 - Ka1 Ra4", false, false);
  EXPECT_GT(plain, 0U);
  EXPECT_EQ(matches("Kg3 Rf8 - Kh1 Rh4", false, false), 0U);
  EXPECT_EQ(matches("Kg3 Rf8 - Kh1 Rh4", true, false), plain);
  EXPECT_EQ(matches("Kd3 Re8 - Kc1 Rc4", false, true), plain);
}

TEST(Ideas, ANeededUnderPromotionIsOneWithoutWhichTheWinIsGone) {
  const Family family = FamilyOf("KPKR", "", {"wP=c7"});
  TablebaseOptions options = TestTables().options();
  options.rules = Rules::kQueenOnly;
  Tablebase queen_only(options);
  std::size_t lost_wins = 0;
  for (const Position& start : AllMembers(family)) {
    if (Unwrap(Achieves(TestTables(), Goal::kWin, start)) &&
        !Unwrap(Achieves(queen_only, Goal::kWin, start)))
      ++lost_wins;
  }
  const MiningResult result = ByIdea(family, {.needs = "under-promotion"});
  EXPECT_EQ(result.matches, lost_wins);
  EXPECT_TRUE(result.candidates.at(0).Shows(Theme::kUnderPromotion));
  // A bishop or a knight does not beat a rook.
  EXPECT_EQ(ByIdea(family, {.needs = "under-promotion=R"}).matches, lost_wins);
  EXPECT_EQ(ByIdea(family, {.needs = "under-promotion=B,N"}).matches, 0U);
  // But only a knight holds against one.
  EXPECT_GT(ByIdea(family, {.needs = "under-promotion=N"}, Goal::kDraw).matches, 0U);
  EXPECT_EQ(ByIdea(family, {.needs = "under-promotion=R"}, Goal::kDraw).matches, 0U);
}

TEST(Ideas, APositionalDrawRepeatsAgainstMoreMaterial) {
  const MiningResult result =
      ByIdea(FamilyOf("KRKQ", "", {"wK=h1"}), {.ends = {"positional-draw"}}, Goal::kDraw);
  EXPECT_FALSE(result.candidates.empty());
  for (const Candidate& found : result.candidates) {
    EXPECT_EQ(std::ranges::count(PositionsAlong(found.position, found.Moves()), found.Finale()), 2);
    EXPECT_LT(MaterialLead(found.Finale().board()), 0);
    ExpectSound(found, Goal::kDraw);
  }
}

TEST(Ideas, AnEchoHasTwoMainLinesThatEndAlike) {
  const MiningResult result =
      ByIdea(FamilyOf("KRKN", "", {"wK=c6", "bK=d8", "bN=f3"}), {.echo = true});
  EXPECT_FALSE(result.candidates.empty());
  for (const Candidate& found : result.candidates)
    EXPECT_TRUE(IsEcho(found.Finale(), found.position.AfterLine(MovesOf(found.line.others.at(0)))));
}

TEST(Ideas, EachThemeDrawsItsOwnPool) {
  const Family against_rook = FamilyOf("KPKR", "", {"wP=c7"});
  const Family pawns = FamilyOf("KPKP", "b");
  const std::vector<std::pair<Theme, Family>> rows = {{Theme::kZugzwang, pawns},
                                                      {Theme::kThematicTry, pawns},
                                                      {Theme::kSacrifice, FamilyOf("KPPK", "gh:")},
                                                      {Theme::kSwitchback, pawns},
                                                      {Theme::kUnderPromotion, against_rook},
                                                      {Theme::kStalemate, against_rook}};
  for (const auto& [theme, family] : rows) {
    const MiningResult result =
        Unwrap(MineFamily(TestTables(), {.family = family, .pool = 40, .themes = {theme}}));
    EXPECT_EQ(result.cut.drawn_by, PoolCut::DrawnBy::kThemes);
    EXPECT_FALSE(result.candidates.empty()) << ThemeName(theme);
  }
}

TEST(Ideas, TheLengthAndTheEndOfALineCanBeAskedFor) {
  const MiningResult result = Unwrap(MineFamily(TestTables(), {.family = FamilyOf("KPKP", "c:h"),
                                                               .ranking = Ranking::kSolution,
                                                               .pool = 80,
                                                               .max_moves = 6,
                                                               .ends_clearly = true,
                                                               .no_queen_ending = true}));
  EXPECT_GT(result.funnel.unwanted, 0U);
  EXPECT_FALSE(result.candidates.empty());
  for (const Candidate& found : result.candidates) {
    EXPECT_LE(found.line.moves.size(), 12U);
    EXPECT_TRUE(found.ending.value().IsClear());
    EXPECT_FALSE(found.Finale().board().Of(Role::kQueen).Several());
  }
}

TEST(Ideas, BadWordsAreNamed) {
  const auto parse = [](const IdeaRequest& idea) {
    return ParseIdea(idea, Goal::kWin, Color::kWhite);
  };
  EXPECT_TRUE(FailsWith(parse({.ends = {"smothered"}}), "smothered"));
  EXPECT_TRUE(FailsWith(parse({.ends = {"stalemate"}}), "contradicts ⟨goal⟩ win"));
  EXPECT_TRUE(FailsWith(parse({.ends = {"domination@h8"}}), "only a mate"));
  EXPECT_TRUE(FailsWith(parse({.flip = true}), "⟨flip⟩"));
  EXPECT_TRUE(FailsWith(parse({.line = "Kb5 Zq9"}), "Zq9"));
  EXPECT_TRUE(FailsWith(parse({.line = "Kb5 white:Kb4"}), "Black is to move"));
  EXPECT_TRUE(FailsWith(parse({.needs = "under-promotion=Q"}), "⟨needs⟩"));
  EXPECT_EQ(DefaultGoal({.ends = {"ideal stalemate"}}), Goal::kDraw);
}

TEST(Grouping, AShiftedLineIsTheSameIdea) {
  SolutionFinder finder(TestTables(), Goal::kWin);
  std::vector<Candidate> found;
  for (const char* const fen : {"Kd1 Pc3 - Kf8", "Ke1 Pd3 - Kg8", "Kc2 Pc7 - Ka1 Rd4"})
    found.push_back(Unwrap(SolvedCandidate(finder, Fen(fen))));
  GroupCandidates(found, Grouping::kLine);
  EXPECT_EQ(found[1].group, 1U);
  EXPECT_EQ(found[2].group, 2U);
}

TEST(Grouping, ALonePromotionIsOneIdeaWhereverTheKingStands) {
  std::vector<Candidate> found;
  for (const char* const fen : {"Ka3 Pg7 - Kh3", "Kc5 Pg7 - Kh3"}) {
    const Position start = Fen(fen);
    found.push_back({.position = start, .line = {.moves = {{SanLine(start, "g8=R").front()}}}});
  }
  GroupCandidates(found);
  EXPECT_EQ(found[1].group, 1U);
}

TEST(Grouping, PawnEndingsThatEndWithTheSameMovesAreOneIdea) {
  SolutionFinder finder(TestTables(), Goal::kDraw);
  std::vector<Candidate> found;
  for (const auto& [fen, line] :
       {std::pair("Kg5 Pf4 - Kg8 Pa5", "Kf6 Kf8 Ke5 a4 Kd4 a3 Kc3"),
        std::pair("Kb7 Pa2 - Kb5 Ph6", "a4+ Ka5 Kc6 h5 Kd5 h4 Ke4 h3 Kf3"),
        std::pair("Kc7 Pe3 - Kf6 Pc5", "Kd6 c4 e4 Kf7 Kd7 Kf6 Kd6")}) {
    const Position start = Fen(fen);
    found.push_back(
        {.position = start, .line = Unwrap(finder.Confirm(start, SanLine(start, line)))});
  }
  GroupCandidates(found);
  EXPECT_EQ(found[1].group, 1U);
  EXPECT_EQ(found[2].group, 2U);
}

TEST(ZugzwangStudies, EachLeadsIntoItsOwnZugzwangWithATry) {
  const Family family = FamilyOf("KPKP", "b");
  ZugzwangList list = Unwrap(FindZugzwangs(TestTables(), {&family, 1}, /*with_depths=*/false));
  const std::size_t count = list.zugzwangs.size();
  ASSERT_TRUE(RankByStudies(TestTables(), family, {}, list).ok());
  EXPECT_EQ(list.zugzwangs.size(), count);
  EXPECT_GT(list.studies.size(), 1U);
  for (std::size_t i = 0; i < list.studies.size(); ++i) {
    const Board own = ClassOf(list.studies[i].Zugzwang().value());
    EXPECT_TRUE(own == ClassOf(list.zugzwangs[i].position) ||
                own == ClassOf(SwapColors(list.zugzwangs[i].position)));
    EXPECT_TRUE(list.studies[i].Shows(Theme::kThematicTry));
    EXPECT_GE(list.studies[i == 0 ? 0 : i - 1].score, list.studies[i].score);
  }
}

TEST(Introductions, ForcingPlayGoesPastTheTables) {
  const Position position = Fen("Kd1 Pc3 - Kf8");
  const Introductions all = Unwrap(FindIntroductions(TestTables(), nullptr,
                                                     {.position = position,
                                                      .moves = 1,
                                                      .budget = 0,
                                                      .add = {{Color::kBlack, Role::kQueen}},
                                                      .forcing = true}))
                                .exact;
  int past_tables = 0;
  for (const Introduction& found : all.found) {
    EXPECT_EQ(found.study.LacksDepth(), found.by_search);
    EXPECT_EQ(found.study.position.AfterLine(
                  std::span<const Move>(found.study.Moves()).first(found.plies)),
              position);
    ExpectSound(found.study, Goal::kWin);
    past_tables += found.by_search ? 1 : 0;
  }
  EXPECT_GT(past_tables, 0);
}

TEST(Introductions, GoBackFromAStalemateAndAddTheManAskedFor) {
  const Piece rook{Color::kWhite, Role::kRook};
  const Introductions all = Unwrap(FindIntroductions(TestTables(), nullptr,
                                                     {.position = Fen("Ka1 - Kb3 Qc2"),
                                                      .moves = 2,
                                                      .width = 10,
                                                      .add = {rook},
                                                      .forcing = true}))
                                .exact;
  EXPECT_EQ(all.found.at(0).Moves(), 2);
  for (const Introduction& found : all.found) {
    EXPECT_EQ(found.study.position.board().Of(rook).Count(), 1);
    EXPECT_TRUE(IsStalemate(found.study.Finale()));
    ExpectSound(found.study, Goal::kDraw);
  }
}

}  // namespace
}  // namespace miner
