// --online against a stand-in on loopback, which answers from our own tables and can misbehave.
#include <gtest/gtest.h>
#include <httplib.h>

#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "reports/json/json.h"
#include "solver/values/tile_positions.h"
#include "tests/cli/program.h"
#include "tests/support/literals.h"
#include "tests/support/status.h"
#include "tests/support/tables.h"
#include "tests/support/unwrap.h"
#include "workbench/online/lila_answer.h"
#include "workbench/online/online_tablebase.h"

namespace miner {
namespace {

constexpr const char* kSixPawnsAndKings = "8/8/1p3k2/1P4p1/6P1/3K4/8/8 w";

Json AnswerOfTables(const Position& position) {
  const auto category = [](const Position& asked) {
    return OutcomeName(Unwrap(TestTables().Probe(asked, Metric::kResult)).outcome);
  };
  Json moves = Json::array();
  for (const Move& move : LegalMoves(position)) {
    std::string uci = move.from.Name() + move.to.Name();
    if (move.promotion) uci += absl::ascii_tolower(RoleLetter(*move.promotion));
    moves.push_back({{"uci", uci}, {"category", category(position.After(move))}});
  }
  return {{"category", category(position)}, {"moves", moves}};
}

class StandIn {
 public:
  // It may spoil the answer to the request of this number, counted from 1.
  using Fault = std::function<void(int, httplib::Response&)>;

  explicit StandIn(Fault fault = nullptr) : fault_(std::move(fault)) {
    server_.Get("/standard", [this](const httplib::Request& request, httplib::Response& response) {
      if (++in_hand_ > 1) has_overlapped_ = true;
      const Position position =
          Fen(absl::StrReplaceAll(request.get_param_value("fen"), {{"_", " "}}));
      response.set_content(AnswerOfTables(position).dump(), "application/json");
      ++requests_;
      if (fault_) fault_(requests_, response);
      --in_hand_;
    });
    server_.set_tcp_nodelay(true);
    server_.set_keep_alive_timeout(1);
    port_ = server_.bind_to_any_port("127.0.0.1");
    thread_ = std::jthread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  ~StandIn() { server_.stop(); }

  [[nodiscard]] std::string Address() const { return "http://127.0.0.1:" + std::to_string(port_); }
  [[nodiscard]] int requests() const { return requests_; }
  [[nodiscard]] bool has_overlapped() const { return has_overlapped_; }

 private:
  Fault fault_;
  httplib::Server server_;
  int port_ = 0;
  std::atomic<int> requests_ = 0;
  std::atomic<int> in_hand_ = 0;
  std::atomic<bool> has_overlapped_ = false;
  std::jthread thread_;
};

Json CheckedWith(Program& program, const std::string& options, std::string* warnings = nullptr) {
  const ProgramRun run =
      program.Shell(absl::StrCat("no_proxy=* miner check '", kSixPawnsAndKings,
                                 "' --json --engine none --indicators none ", options));
  EXPECT_EQ(run.exit_code, 0) << run.err;
  if (warnings != nullptr) *warnings = run.err;
  return Json::parse(run.out)["studies"][0];
}

TEST(Online, GivesTheResultOfOurTablesIsLabelledAndIsAskedOnlyOnce) {
  const StandIn server;
  Program program;
  EXPECT_TRUE(CheckedWith(program, "--budget 1")["result"].is_null());
  EXPECT_EQ(server.requests(), 0);

  std::string warnings;
  const Json study = CheckedWith(program, "--budget 1 --online " + server.Address(), &warnings);
  EXPECT_EQ(study["result"], AnswerOfTables(Fen(kSixPawnsAndKings))["category"]);
  EXPECT_EQ(study["online"], server.Address() + "/standard");
  EXPECT_TRUE(Contains(study["text"].get<std::string>(), "online tablebase"));
  EXPECT_TRUE(Contains(warnings, "will be shown to " + server.Address()));
  const int requests = server.requests();
  EXPECT_LE(requests, kMostRequestsOfStudy);
  EXPECT_FALSE(server.has_overlapped());

  EXPECT_EQ(CheckedWith(program, "--budget 1 --online=" + server.Address()), study);
  EXPECT_EQ(server.requests(), requests);
}

TEST(Online, AFailureIsAWarningAndCostsNoOwnResult) {
  const std::vector<std::pair<const char*, StandIn::Fault>> rows = {
      {"status 500", [](int, httplib::Response& response) { response.status = 500; }},
      {"status 302", [](int, httplib::Response& response) { response.set_redirect("/standard"); }},
      {"not that of a tablebase", [](int, httplib::Response& response) { response.body = "<p>"; }},
      {"too long", [](int, httplib::Response& response) { response.body.append(1 << 20, ' '); }}};
  Program alone;
  const Json own = CheckedWith(alone, "--budget 1500");
  for (const auto& [cause, fault] : rows) {
    Program program;
    const StandIn server(fault);
    std::string warnings;
    const Json study =
        CheckedWith(program, "--budget 1500 --online " + server.Address(), &warnings);
    EXPECT_TRUE(Contains(warnings, cause));
    EXPECT_LE(server.requests(), 3);
    EXPECT_EQ(study, own);
  }
}

TEST(Online, PausesAfterTooManyRequestsAndKeepsToItsLimit) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kPause{200};
  std::array<Clock::time_point, 2> times;
  const StandIn server([&times](int number, httplib::Response& response) {
    if (number <= 2) times[static_cast<std::size_t>(number - 1)] = Clock::now();
    if (number == 1) response.status = 429;
  });
  const TempFolder folder;
  Job job;
  OnlineTablebase online(server.Address() + "/standard", folder.path(), job,
                         {.after_too_many = kPause});
  OnlineTablebase::Allowance allowance(online);
  EXPECT_TRUE(Unwrap(allowance.Ask(Fen("4k3/8/8/8/8/8/8/4K2R w K"))).empty());
  const Board men = Fen("Ke1 Pe2 - Ke8").board().WithoutKings();
  const std::vector<Position> positions =
      PositionsOf(men, LegalKings(men, Color::kWhite), Color::kWhite);
  // A later attempt at the study asks again, and gets the same for nothing.
  for (int attempt = 0; attempt < 2; ++attempt) {
    for (std::size_t count = 0; count < kMostRequestsOfStudy; ++count)
      ASSERT_FALSE(Unwrap(allowance.Ask(positions.at(count))).empty());
    EXPECT_TRUE(Unwrap(allowance.Ask(positions.back())).empty());
  }
  EXPECT_EQ(server.requests(), kMostRequestsOfStudy + 1);
  EXPECT_GE(times[1] - times[0], kPause);
}

TEST(Online, CategoriesAreReadWithoutTheFiftyMoveRule) {
  const Position position = Fen("8/8/8/8/8/1k6/p2r4/K7 b - - 73 99");
  EXPECT_EQ(LilaQuery(position), "?fen=8/8/8/8/8/1k6/p2r4/K7_b_-_-_0_1");
  const Position start = Fen("Ka1 Rh4 - Kc8 Nf8");
  const auto read = [&start](const char* own, const char* after) {
    Json answer = AnswerOfTables(start);
    answer["category"] = own;
    for (Json& move : answer["moves"]) move["category"] = after;
    return ReadLilaAnswer(start, answer.dump());
  };
  for (const auto& [win, loss] :
       {std::pair("win", "loss"), std::pair("syzygy-win", "syzygy-loss"),
        std::pair("maybe-win", "maybe-loss"), std::pair("cursed-win", "blessed-loss")}) {
    EXPECT_EQ(Unwrap(read(win, loss)).front().second.outcome(), Outcome::kWin);
    EXPECT_EQ(Unwrap(read(loss, win)).front().second.outcome(), Outcome::kLoss);
  }
  EXPECT_EQ(Unwrap(read("draw", "draw")).front().second.outcome(), Outcome::kDraw);
  for (const char* doubtful : {"unknown", "a word of next year"})
    EXPECT_TRUE(Unwrap(read("win", doubtful)).front().second.IsBlank());
  EXPECT_FALSE(read("win", "draw").ok());

  Json short_of_a_move = AnswerOfTables(start);
  short_of_a_move["moves"].erase(0);
  EXPECT_FALSE(ReadLilaAnswer(start, short_of_a_move.dump()).ok());
}

TEST(Online, OnlyAWebAddressIsTaken) {
  EXPECT_EQ(Unwrap(ParseOnlineAddress("http://localhost:9000/standard/")),
            "http://localhost:9000/standard");
  for (const char* text : {"file:///tmp/x", "localhost", "http://", "http://a?b", "http://a b"})
    EXPECT_TRUE(FailsWith(ParseOnlineAddress(text), "an address"));
}

}  // namespace
}  // namespace miner
