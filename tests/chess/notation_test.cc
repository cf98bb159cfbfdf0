#include "chess/notation/fen.h"
#include "chess/notation/gbr.h"
#include "chess/notation/piece_list.h"
#include "chess/notation/san.h"
#include "chess/play/legal_moves.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"

namespace miner {
namespace {

using TextPairs = std::vector<std::pair<std::string, std::string>>;

TEST(Fen, ReadsEverySpellingOfAPosition) {
  for (const char* const text :
       {"7k/1p1p4/8/8/8/8/1P1P4/R5KN w - - 0 1", "7k/1p1p4/8/8/8/8/1P1P4/R5KN",
        " \"7k/1p1p4/8/8/8/8/1P1P4/R5KS  w\" ", "7k/1b1b4/8/8/8/8/1B1B4/T5KS w - -",
        "7k/1p1p4/8/8/8/8/1P1P4/R5KN_w_-_-_0_1", "7k/1p1p4/8/8/8/8/1P1P4/R5KN w - - id \"a;b\";",
        "Kg1 Ra1 Nh1 Pb2 d2 - Kh8 Pb7 d7", "Kg1, Ta1, Sh1, Bb2, d2 – Kh8, b7, d7",
        "White: ♔g1 ♖a1 ♘h1 ♙b2 d2; Black: ♚h8 ♟b7 d7",
        "wKg1 bKh8 wRa1 wNh1 wPb2 wPd2 bPb7 bPd7 w"}) {
    EXPECT_EQ(ToFen(Fen(text)), "7k/1p1p4/8/8/8/8/1P1P4/R5KN w - - 0 1") << text;
  }
  EXPECT_EQ(Fen("Kg1 - Kh8 b").turn(), Color::kBlack);
  EXPECT_EQ(Fen("7k/8/8/8/8/8/8/K7 w - - hmvc 90; fmvn 60;").halfmove_clock(), 90);
}

TEST(Fen, DropsImpossibleCastlingWithAWarning) {
  std::vector<std::string> warnings;
  EXPECT_EQ(ToFen(Unwrap(ParseFen("8/8/8/4k3/8/8/4P3/4K3 w KQ - 0 0", &warnings))),
            "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1");
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_TRUE(Contains(warnings[0], "castling rights KQ"));
}

TEST(Fen, KeepsEnPassantOnlyWhereACaptureIsLegal) {
  EXPECT_EQ(Fen("8/8/8/8/4pP2/8/3K3k/8 b - f3 0 1").en_passant(), SquareNamed("f3"));
  EXPECT_EQ(Fen("8/8/8/8/k3pP1R/8/3K4/8 b - f3 0 1").en_passant(), std::nullopt);
}

TEST(Fen, NamesEachFault) {
  for (const auto& [text, complaint] : TextPairs{
           {"", "empty"},
           {"7k/8/8/8/8/8/K7 w", "7 ranks"},
           {"7k/8/8/8/8/8/8/K8 w", "rank 1 of the FEN, \"K8\", has 9 squares"},
           {"7k/8/8/8/8/8/8/KX6 w", "no man"},
           {"7k/8/8/8/8/8/8/K7 x", "must be w or b"},
           {"7k/8/8/8/8/8/8/K7 w - z9 0 1", "out of place"},
           {"7k/8/8/8/8/8/8/K7 w - - 0 99999999999", "move counter"},
           {"7k/8/8/8/8/8/8/K7 w - e6", "en-passant square e6"},
           {"P7/8/8/8/8/8/8/KK6 w", "White has 2 kings; Black has no king; a pawn stands on a8"},
           {"Ka1 Rh1 - Kh8", "Black is in check with White to move"},
           {"Ka1 Ra1 - Kh8", "two men stand on a1"},
           {"Ka1 Rj1 - Kh8", "\"Rj1\" is not a man"}}) {
    EXPECT_TRUE(FailsWith(ParseFen(text), complaint));
  }
}

TEST(San, ReadsWhatComposersType) {
  const Position position = Fen("3r3k/4P3/8/1pP5/8/8/5P2/R3K1N1 w Q b6 0 1");
  for (const auto& [typed, standard] : TextPairs{{"Sf3", "Nf3"},
                                                 {"♘f3", "Nf3"},
                                                 {"Ng1-f3!?", "Nf3"},
                                                 {"g1f3", "Nf3"},
                                                 {"Ngf3", "Nf3"},
                                                 {"f3", "f3"},
                                                 {"Ta8", "Ra8"},
                                                 {"e8Q", "e8=Q+"},
                                                 {"e7e8n", "e8=N"},
                                                 {"e:d8D+", "exd8=Q+"},
                                                 {"ed8(L)", "exd8=B"},
                                                 {"cxb6 e.p.", "cxb6"},
                                                 {"cb", "cxb6"},
                                                 {"Z0", "--"}}) {
    EXPECT_EQ(ToSan(position, San(position, typed)), standard) << typed;
  }
  const Position castling = Fen("3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1");
  EXPECT_EQ(ToSan(castling, San(castling, "0-0-0")), "O-O-O+");
}

TEST(San, SaysWhyAMoveIsWrong) {
  const Position position = Fen("r6k/R3P3/8/8/3b4/8/1N6/K5R1 w - - 0 1");
  for (const auto& [typed, complaint] : TextPairs{{"Qg7", "White has no queen"},
                                                  {"Nd3", "the knight is pinned"},
                                                  {"Kb2", "a White man stands on b2"},
                                                  {"Rb8", "no White rook can go there"},
                                                  {"e8", "what the pawn becomes"},
                                                  {"e8K", "no such promotion"},
                                                  {"d4", "no White pawn can go there"},
                                                  {"O-O", "castling is not possible"},
                                                  {"R", "is not a move"}}) {
    EXPECT_TRUE(FailsWith(ParseSan(position, typed), complaint));
  }
  EXPECT_TRUE(FailsWith(ParseSan(Fen("7k/R7/8/8/8/8/8/K5R1 w - - 0 1"), "Rg7"),
                        "Rg7 is ambiguous: write Rgg7 or Rag7"));
}

TEST(San, NamesTheOriginByFileRankOrBoth) {
  const Position position = Fen("Kh1 Qa1 Qa3 Qc1 - Kf7");
  for (const auto& [typed, standard] :
       TextPairs{{"c1b2", "Qcb2"}, {"a3b2", "Q3b2"}, {"a1b2", "Qa1b2"}}) {
    EXPECT_EQ(ToSan(position, San(position, typed)), standard);
  }
}

TEST(Material, IsReadFromACodeWithItsSignOrKings) {
  for (const char* const code :
       {"0016.32d4g7", "+0016.32", "(=0016.32d4g7)", "d4g7 0016.32", "[-+0016.32d4g7]"}) {
    EXPECT_EQ(ToGbr(Unwrap(ParseMaterial(code))), "0016.32") << code;
  }
}

TEST(Fen, IsFoundInALink) {
  const std::string board = "8/8/1KP5/3r4/8/8/8/k7";
  for (const std::string& link :
       {"https://lichess.org/analysis/standard/" + board + "_b_-_-_0_1?color=white",
        "<https://lichess.org/editor/" + board + "%20b>", "syzygy-tables.info/?fen=" + board + "_b",
        std::string("https://example.com/a?fen=8%2F8%2F1KP5%2F3r4%2F8%2F8%2F8%2Fk7+b+-+-&tab=1")}) {
    EXPECT_EQ(ToFen(Unwrap(ParseFen(link))), board + " b - - 0 1") << link;
  }
  EXPECT_TRUE(FailsWith(ParseFen("https://lichess.org/study/abcdefgh"), "holds no FEN"));
  EXPECT_TRUE(FailsWith(ParseFen("https://lichess.org/analysis/atomic/" + board), "orthodox"));
}

TEST(Material, IsReadFromLettersOrGbr) {
  for (const auto& [text, name] : TextPairs{{"KPPKPP", "KPPvKPP"},
                                            {"kprvkr", "KRPvKR"},
                                            {"KS-KP", "KNvKP"},
                                            {"0002.01", "KNNvKP"},
                                            {"0500", "KRRvKR"},
                                            {"KTB vs KT", "KRPvKR"}}) {
    EXPECT_EQ(MaterialNamed(text).Name(), name);
  }
  for (const char* const text :
       {"", "KPP", "KXK", "9000.00", "0000.90", "012", "KQQQQQQQQQQQQQQQQK"}) {
    EXPECT_TRUE(FailsWith(ParseMaterial(text), "is not a material")) << text;
  }
  EXPECT_EQ(ToGbr(MaterialNamed("KNNNvKRP")), "0309.01");
  EXPECT_EQ(ToGbrWithKings(Fen("Kh8 Pc6 - Ka6 Ph5").board()), "0000.11h8a6");
}

TEST(Notation, ReadsBackWhatItWrites) {
  ForManySeeds([](std::uint64_t seed) {
    RandomChess random(seed);
    const Position position = random.PositionOf(random.MaterialOf(8));
    ASSERT_TRUE(Fen(ToFen(position)) == position);
    ASSERT_TRUE(Unwrap(ParsePieceList(ToPieceList(position.board()))) == position.board());
    const Material material = Material::Of(position.board());
    ASSERT_TRUE(MaterialNamed(material.Name()) == material);
    for (const Move& move : LegalMoves(position)) {
      ASSERT_TRUE(San(position, ToSan(position, move)) == move);
    }
  });
}

}  // namespace
}  // namespace miner
