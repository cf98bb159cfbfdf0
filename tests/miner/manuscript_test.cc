#include "miner/composing/manuscript.h"

#include <gtest/gtest.h>

#include <map>
#include <mutex>

#include "chess/history/codex.h"
#include "chess/notation/fen.h"
#include "chess/notation/gbr.h"
#include "chess/notation/pgn_reader.h"
#include "chess/notation/pgn_writer.h"
#include "miner/composing/placements.h"
#include "tests/support/literals.h"
#include "tests/support/random_chess.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"

namespace miner {
namespace {

Manuscript Written(std::string_view men, std::string_view line, Goal goal) {
  Game game(Fen(men));
  game.AddLine(Game::kRoot, SanLine(game.start(), line));
  Manuscript manuscript = ManuscriptOf(game);
  manuscript.goal = goal;
  return manuscript;
}

std::map<std::string, Placement> PlacementsOf(const Manuscript& manuscript, const HeldMan& man) {
  std::mutex mutex;
  std::map<std::string, Placement> placements;
  EXPECT_OK(JudgePlacements(TestTables(), manuscript, man, {}, [&](const Placement& placement) {
    const std::scoped_lock lock(mutex);
    EXPECT_TRUE(placements.emplace(placement.square.Name(), placement).second);
    return absl::OkStatus();
  }));
  return placements;
}

TEST(Manuscript, AnyTreeOfMovesIsPlayedAsItWasWritten) {
  RandomChess random(1921);
  for (int round = 0; round < 200; ++round) {
    Game game(WithCodexRights(random.PositionOf(random.MaterialOf(8))));
    for (int added = 0; added < 30; ++added) {
      const Game::Node node = Game::NodeAt(random.Below(game.NodeCount()));
      if (const auto move = random.MoveIn(game.position(node))) game.AddLine(node, {&*move, 1});
    }
    const PlayedManuscript played = Unwrap(Play(ManuscriptOf(game)));
    ASSERT_EQ(ToPgn(played.game), ToPgn(game));
    ASSERT_TRUE(played.has_whole_line);
  }
}

// The notes of each move under the way to it, which says its place among its alternatives too.
std::map<std::string, Notes> NotesByPath(const Manuscript& manuscript) {
  std::map<std::string, Notes> notes = {{"", manuscript.nodes.front().notes}};
  std::vector<std::string> paths = {""};
  std::vector<int> children(manuscript.nodes.size());
  for (const auto& [parent, move, written] : std::span(manuscript.nodes).subspan(1)) {
    paths.push_back(paths[parent] + " " + std::to_string(children[parent]++) + move.from.Name() +
                    move.to.Name() + RoleLetter(move.promotion.value_or(move.role)));
    notes[paths.back()] = written;
  }
  return notes;
}

std::map<std::string, std::string> TagsByName(const Manuscript& manuscript) {
  std::map<std::string, std::string> tags;
  for (const auto& [name, value] : manuscript.tags) tags[name] = value;
  return tags;
}

std::string RandomWords(RandomChess& random) {
  const std::vector<std::string> words = {
      "Réti", "Чехов",  "<main>", "<eg>",  "<cook XY>", "(a)",
      ")",    "\"so\"", "C:\\",   "[%cal", "%",         "1-0",
      "*",    ";",      "$3",     "2.Kb5", "♘",         std::string(90, 'w')};
  std::string text = words[random.Below(words.size())];
  while (random.Below(4) > 0) text += " " + words[random.Below(words.size())];
  return text;
}

Manuscript RandomManuscript(RandomChess& random) {
  Game game(WithCodexRights(random.PositionOf(random.MaterialOf(6))));
  game.notes(Game::kRoot).comment = RandomWords(random);
  for (std::size_t left = random.Below(40); left > 0; --left) {
    const Game::Node parent = Game::NodeAt(random.Below(game.NodeCount()));
    const std::optional<Move> move = random.MoveIn(game.position(parent));
    if (!move || game.FindChild(parent, *move)) continue;
    // In PGN only a variation can begin with a comment.
    const bool is_variation = !game.children(parent).empty();
    Notes& notes = game.notes(game.AddMove(parent, *move));
    if (is_variation && random.Below(3) == 0) notes.before = RandomWords(random);
    if (random.Below(3) == 0) notes.comment = RandomWords(random);
    while (random.Below(3) == 0) notes.Add(static_cast<Nag>(1 + random.Below(255)));
  }
  const bool wins = random.Below(2) == 0;
  const bool black_moves = game.start().turn() == Color::kBlack;
  for (const char* const name : {"Event", "Site", "Round", "White", "Black", "Composer"}) {
    game.SetTag(name, RandomWords(random));
  }
  game.SetTag("Date", "1921.??.??");
  game.SetTag("Result", wins ? "1-0" : "1/2-1/2");
  if (random.Below(2) == 0) {
    game.SetTag("Stipulation",
                std::string(black_moves ? "Black to play, White to " : "White to play and ") +
                    (wins ? "win" : "draw"));
  }
  if (random.Below(3) > 0) {
    game.SetTag("Black", std::string(black_moves && random.Below(2) == 0 ? "(-" : "(") +
                             (wins ? "+" : "=") + ToGbrWithKings(game.start().board()) +
                             (random.Below(2) == 0 ? ")" : ") (c) U2"));
  }
  return ManuscriptOf(game);
}

TEST(Manuscript, ExportAndImportAreInverse) {
  ForManySeeds([](std::uint64_t seed) {
    RandomChess random(seed);
    const Manuscript written = RandomManuscript(random);
    const std::string pgn = ToPgn(Unwrap(Play(written)).game);
    const Manuscript read = ManuscriptOf(Unwrap(ParsePgn(pgn)));
    EXPECT_EQ(ToFen(read.setup), ToFen(written.setup));
    EXPECT_EQ(read.goal, written.goal) << pgn;
    EXPECT_EQ(TagsByName(read), TagsByName(written));
    EXPECT_TRUE(NotesByPath(read) == NotesByPath(written)) << pgn;
    EXPECT_EQ(ToPgn(Unwrap(Play(read)).game), pgn);
  });
}

TEST(Manuscript, TagsFollowTheTaskAndThePosition) {
  Manuscript manuscript = Written("Kh8 Pc6 - Ka6 Ph5", "", Goal::kDraw);
  manuscript.tags = {{"Black", "(-+0000.10a1b3))) (c)"}, {"Stipulation", "White to play and win"}};
  const Game game = Unwrap(Play(manuscript)).game;
  EXPECT_EQ(game.TagValue("Black"), "(=0000.11h8a6) (c)");
  EXPECT_EQ(game.TagValue("Stipulation"), "=");
}

TEST(Manuscript, AManWhoWasMovedStillMakesHisMoves) {
  Manuscript manuscript = Written("Kh8 Pc6 - Ka6 Ph5", "Kg7 h4 Kf6", Goal::kDraw);
  manuscript.setup = Fen("Kg8 Pc6 - Ka6 Ph5").setup();
  const Game game = Unwrap(Play(manuscript)).game;
  EXPECT_EQ(game.MovesOf(game.MainLine()), SanLine(game.start(), "Kg7 h4 Kf6"));
}

TEST(Manuscript, ATryDoesNotTakeThePlaceOfAKeyThatCannotBePlayed) {
  Game game(Fen("Kh8 Pc6 - Ka6 Ph5"));
  for (const char* const line : {"Kg7", "c7"})
    game.AddLine(Game::kRoot, SanLine(game.start(), line));
  Manuscript manuscript = ManuscriptOf(game);
  manuscript.setup = Fen("Ka1 Pc6 - Ka6 Ph5").setup();
  const PlayedManuscript played = Unwrap(Play(manuscript));
  EXPECT_EQ(played.game.NodeCount(), 1U);
  EXPECT_FALSE(played.has_whole_line);
}

TEST(Placements, RetisKingHasOneSquareForHisSolution) {
  const auto placements =
      PlacementsOf(Written("Kh8 Pc6 - Ka6 Ph5", "Kg7 h4 Kf6 Kb6 Ke5", Goal::kDraw),
                   {{Color::kWhite, Role::kKing}, SquareNamed("h8")});
  ASSERT_EQ(placements.size(), 64U);
  EXPECT_EQ(placements.at("h8").verdict, Verdict::kSound);
  EXPECT_TRUE(placements.at("h8").keeps_solution);
  EXPECT_EQ(placements.at("g8").verdict, Verdict::kCooked);
  EXPECT_EQ(placements.at("a1").verdict, Verdict::kBust);
  EXPECT_FALSE(placements.at("a1").keeps_solution);
  EXPECT_EQ(placements.at("b7").verdict, Verdict::kIllegal);
}

TEST(Placements, ASquareWhoseTablesAreNotAtHandIsUndecided) {
  const auto placements = PlacementsOf(Written("Ka1 Rb1 Nc1 - Kh8 Bg8", "", Goal::kWin),
                                       {{Color::kBlack, Role::kKnight}});
  EXPECT_EQ(placements.at("e5").verdict, Verdict::kUndecided);
}

}  // namespace
}  // namespace miner
