#include "engine/uci_analyst.h"

#include <thread>

#include "tests/support/literals.h"
#include "tests/support/scripted_engine.h"
#include "tests/support/status.h"

namespace miner {
namespace {

constexpr const char* kRookEnding = "8/5pk1/6p1/R7/5P2/r5P1/6K1/8 w";
constexpr const char* kExtraRook = "8/5pk1/6p1/R7/5P2/6P1/6K1/8 w";

struct Engines : testing::Test {
  std::unique_ptr<Analyst> Start(const std::string& program) {
    return Unwrap(StartAnalyst({program}, cache));
  }

  static Analysis Ask(Analyst& analyst, const char* fen, std::span<const Move> among = {}) {
    return Unwrap(analyst.Analyse({Fen(fen), {}, among, 20'000}));
  }

  absl::Status FaultOf(const std::string& program) {
    return StartAnalyst({.program = program, .patience = std::chrono::milliseconds(1000)}, cache)
        .status();
  }

  void ExpectFault(const std::string& program, const char* cause) {
    EXPECT_TRUE(FailsWith(FaultOf(program), cause, absl::StatusCode::kAborted));
    // Only the engine itself can be waited for.
    for (int wait = 0; wait < 500 && IsAnyEngineAlive(folder); ++wait) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    EXPECT_FALSE(IsAnyEngineAlive(folder));
  }

  TempFolder folder;
  std::vector<std::string> warnings;
  AnswerCache cache{folder.path(), {[this](const std::string& text) { warnings.push_back(text); }}};
};

TEST_F(Engines, StockfishFindsAMateAndKeepsToTheMovesItIsGiven) {
  const auto analyst = Start("stockfish");
  EXPECT_TRUE(Contains(analyst->name(), "Stockfish"));
  const char* fen = "6k1/5ppp/8/8/8/8/8/R3K3 w";
  const Analysis mate = Ask(*analyst, fen);
  EXPECT_EQ(mate.line, SanLine(Fen(fen), "Ra8#"));
  EXPECT_EQ(mate.lead, kMateLead);
  const Move other = San(Fen(fen), "Kd2");
  EXPECT_EQ(Ask(*analyst, fen, {&other, 1}).line.front(), other);
}

TEST_F(Engines, ABoundOnTheFirstMoveIsNoVerdictOnThePosition) {
  // The search is made to end as if its first move, the capture, were mated.
  const auto analyst = Start(WriteEngine(
      folder, "stockfish | sed -uE 's/^bestmove a5a3/info score mate -4 upperbound pv a5a3\\n&/'"));
  const Analysis analysis = Ask(*analyst, kRookEnding);
  EXPECT_FALSE(analysis.score.IsMate());
  EXPECT_NE(analysis.line.front(), San(Fen(kRookEnding), "Rxa3"));
}

TEST_F(Engines, LeadsDoNotDependOnTheScaleOfScores) {
  const Analysis plain = Ask(*Start("stockfish"), kExtraRook);
  const Analysis inflated = Ask(
      *Start(WriteEngine(folder, "stockfish | sed -uE 's/cp (-?[0-9]+)/cp \\10/'")), kExtraRook);
  EXPECT_EQ(inflated.score.count, 10 * plain.score.count);
  EXPECT_EQ(inflated.lead, plain.lead);
  EXPECT_GT(plain.lead, kKnightLead / 2);
}

TEST_F(Engines, AnAnswerIsTheSameWhateverTheCacheHeld) {
  const auto converse = [](AnswerCache& store, int questions) {
    const auto analyst = Unwrap(StartAnalyst({"stockfish"}, store));
    Analysis last;
    while (questions-- > 0) last = Ask(*analyst, kRookEnding);
    return std::pair(last.score, last.line);
  };
  TempFolder other;
  AnswerCache empty(other.path(), {});
  const auto fresh = converse(empty, 3);
  {
    AnswerCache earlier(folder.path(), {});
    ASSERT_NE(converse(earlier, 2), fresh);
  }
  EXPECT_EQ(converse(cache, 3), fresh);
}

TEST_F(Engines, AnAnswerIsSoughtAgainOnceTheSyzygyFilesHaveChanged) {
  const EngineSetup setup{
      .program = WriteEngine(folder, "tee heard | sed -u /SyzygyPath/d | stockfish"),
      .options = {{"syzygypath", "absent:" + folder.path().string()}}};
  const auto is_searched = [&] {
    AnswerCache store(folder.path(), {});
    Ask(*Unwrap(StartAnalyst(setup, store)), kRookEnding);
    return folder.Read("heard").find("5pk1") != std::string::npos;
  };
  EXPECT_TRUE(is_searched());
  folder.Write("notes.txt", "no table");
  EXPECT_FALSE(is_searched());
  folder.Write("KRPvKR.rtbw", "half");
  EXPECT_TRUE(is_searched());
  folder.Write("KRPvKR.rtbw", "the whole");
  EXPECT_TRUE(is_searched());
  EXPECT_FALSE(is_searched());
}

TEST_F(Engines, ASlowOneGetsTheTimeThatItsPaceNeeds) {
  // 500 nodes a second, and not a word meanwhile.
  const std::string program = WriteEngineThat(
      folder, "set -- $rest; sleep $((2 * $2))e-3; echo info score cp 300; echo bestmove e2e4");
  EXPECT_OK(
      StartAnalyst({.program = program, .patience = std::chrono::milliseconds(1500)}, cache, 1000)
          .status());
}

TEST_F(Engines, ADamagedAnswerIsNotBelieved) {
  const Conversation conversation("Mock");
  const UciAnswer answer{{Score::Unit::kCentipawns, 7}, "e2e4"};
  AnswerCache(folder.path(), {}).Keep(conversation, answer);
  EXPECT_EQ(cache.Find(conversation), answer);
  ASSERT_OK(Unwrap(Database::Open(folder.path() / "opinions.sqlite"))
                .Run("UPDATE answers SET score = 700"));
  EXPECT_EQ(cache.Find(conversation), std::nullopt);
}

TEST_F(Engines, ACacheThatCannotBeReadCostsOneWarning) {
  folder.Write("opinions.sqlite", std::string(5000, 'x'));
  const auto analyst = Start("stockfish");
  EXPECT_GT(Ask(*analyst, kExtraRook).lead, 0);
  EXPECT_GT(Ask(*analyst, kExtraRook).lead, 0);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_TRUE(Contains(warnings[0], "opinions.sqlite"));
}

TEST_F(Engines, AnOptionStaysOneOption) {
  const auto with = [&](const char* name, const char* value) {
    return StartAnalyst({.program = "stockfish", .options = {{name, value}}}, cache).status();
  };
  EXPECT_OK(with("hash", "8"));
  EXPECT_TRUE(FailsWith(with("Hash", "8\nquit"), "control character"));
  EXPECT_TRUE(FailsWith(with("Hash value 8\nquit", "8"), "has no option"));
}

TEST_F(Engines, EachFaultIsNamedAndLeavesNoProcess) {
  ExpectFault(folder.PathOf("absent"), "was not found");
  ExpectFault(folder.Write("notes.txt", "text"), "cannot be started");
  ExpectFault(WriteEngine(folder, "echo no network file >&2; exit 3"),
              "exit code 3; it last said \"no network file\"");
  ExpectFault(WriteEngine(folder, "sleep 600 & echo $! >>ids; wait"), "did not answer \"uci\"");
  ExpectFault(WriteEngine(folder, "exec yes"), "did not answer \"uci\"");
  ExpectFault(WriteEngine(folder, "exec cat /dev/zero"), "a line of more than");
  ExpectFault(WriteEngineThat(folder, "kill -SEGV $$"), "crashed with signal 11");
  ExpectFault(WriteEngineThat(folder, ":"), "did not answer \"go\"");
  ExpectFault(WriteEngineThat(folder, "echo bestmove e2e4"), "gave no score");
  ExpectFault(WriteEngineThat(folder, "echo info score cp 300; echo bestmove e2e5"),
              "no legal move");
  ExpectFault(WriteEngineThat(folder, "echo info score cp 0; echo bestmove e2e4"), "make no sense");
}

TEST_F(Engines, OneThatIgnoresTheMovesItIsGivenIsAtFault) {
  const auto analyst = Start(WriteEngine(folder, "sed -u 's/searchmoves.*//' | stockfish"));
  const Position position = Fen("6k1/5ppp/8/8/8/8/8/R3K3 w");
  const Move other = San(position, "Kd2");
  EXPECT_TRUE(FailsWith(analyst->Analyse({position, {}, {&other, 1}, 5000}), "searchmoves",
                        absl::StatusCode::kAborted));
}

}  // namespace
}  // namespace miner
