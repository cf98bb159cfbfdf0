// board_latency DATA_DIR
// Times the server's answers to moves on the board beside a bare request's, when it is idle and
// while it solves; and how soon a stopped job lets go of the processor.
#include <algorithm>
#include <chrono>
#include <ctime>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "absl/strings/str_format.h"
#include "benchmarks/board/visitor.h"
#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "platform/memory/machine.h"
#include "server/server.h"

namespace miner {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::array kStudies = {"8/8/1KP5/3r4/8/8/8/k7 w", "7K/8/k1P5/7p/8/8/8/8 w",
                                 "1K1k4/1P6/8/8/8/8/r7/2R5 w", "8/8/8/3k4/8/2n5/1B6/K4N2 w"};
constexpr int kWalks = 25;  // From each study.
constexpr int kPliesOfWalk = 10;
constexpr std::uint64_t kIdleSeed = 1;
constexpr std::uint64_t kSolvingSeed = 2;
constexpr const char* kLongSolve = R"({"material": "KRNvKBN"})";

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

double Quantile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

// Random play from each study, so that no position is asked for twice on purpose.
std::vector<std::string> Walks(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<std::string> fens;
  for (const char* const study : kStudies) {
    for (int walk = 0; walk < kWalks; ++walk) {
      Position position = ParseFen(study).value();
      for (int ply = 0; ply < kPliesOfWalk && !LegalMoves(position).empty(); ++ply) {
        const auto moves = LegalMoves(position);
        position = position.After(moves[random() % moves.size()]);
        fens.push_back(ToFen(position));
      }
    }
  }
  return fens;
}

// Prints a row, and gives the median for a move.
double TimeMoves(Visitor& visitor, const char* name, std::uint64_t seed) {
  std::vector<double> bare;
  std::vector<double> moves;
  for (const std::string& fen : Walks(seed)) {
    const auto time = [&](const std::string& path, std::vector<double>& times) {
      // As for a person's moves, the server's thread has gone to sleep.
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      const Clock::time_point start = Clock::now();
      std::string answer = visitor.Get(path);
      times.push_back(1e6 * SecondsSince(start));
      return answer;
    };
    time("about", bare);
    if (!Json::parse(time("position?fen=" + fen, moves)).contains("result")) {
      throw std::runtime_error("no stored value for " + fen);
    }
  }
  const double median = Quantile(moves, 0.5);
  absl::PrintF("%-8s bare %4.0f us, move %4.0f us (nine in ten within %4.0f): %.1f times\n", name,
               Quantile(bare, 0.5), median, Quantile(moves, 0.9), median / Quantile(bare, 0.5));
  return median;
}

// With no line given, so that the solution is sought too.
void TimeVerdicts(Visitor& visitor) {
  const std::vector<std::string> fens = Walks(kIdleSeed);
  std::vector<double> times;
  for (std::size_t i = 0; i < fens.size(); i += kPliesOfWalk + 1) {
    const Clock::time_point start = Clock::now();
    const std::string job = visitor.Start("verdict", CompactJson({{"study", {{"fen", fens[i]}}}}));
    while (visitor.IsRunning(job)) {
    }
    times.push_back(1e3 * SecondsSince(start));
  }
  absl::PrintF("a whole verdict %.0f ms (nine in ten within %.0f)\n", Quantile(times, 0.5),
               Quantile(times, 0.9));
}

void TimeStop(Visitor& visitor, const std::string& job) {
  if (!visitor.IsRunning(job))
    throw std::runtime_error("the solve ended early; use an empty data folder");
  const Clock::time_point start = Clock::now();
  visitor.Stop(job);
  while (visitor.IsRunning(job)) {
  }
  const double seconds = SecondsSince(start);
  const std::clock_t used = std::clock();
  std::this_thread::sleep_for(std::chrono::seconds(1));
  absl::PrintF("stopped in %.2f s; %.3f CPU s in the second after\n", seconds,
               static_cast<double>(std::clock() - used) / CLOCKS_PER_SEC);
}

// By another workbench, so that the server's has read nothing yet.
void StoreTables(const std::string& data_dir) {
  const Workbench workbench(data_dir, MachineMemoryBytes() / 2);
  for (const std::uint64_t seed : {kIdleSeed, kSolvingSeed}) {
    for (const std::string& fen : Walks(seed)) {
      Job job({}, nullptr, {.unlimited = true});
      (void)workbench.Run(ExamineRequest{ParseFen(fen).value()}, job).value();
    }
  }
}

void Measure(const std::string& data_dir) {
  StoreTables(data_dir);
  const Workbench workbench(data_dir, MachineMemoryBytes() / 2);
  const std::unique_ptr<Server> server = Server::Listen(workbench, {}, 0).value();
  const std::jthread serving(
      [&](std::stop_token stop) { server->Run(std::move(stop)).IgnoreError(); });
  Visitor visitor(server->Address());
  const double idle = TimeMoves(visitor, "idle", kIdleSeed);
  TimeVerdicts(visitor);
  const std::string job = visitor.Start("family", kLongSolve);
  std::this_thread::sleep_for(std::chrono::seconds(2));
  absl::PrintF("a move during the solve takes %.1f times as long\n",
               TimeMoves(visitor, "solving", kSolvingSeed) / idle);
  TimeStop(visitor, job);
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: board_latency DATA_DIR");
  miner::Measure(argv[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
