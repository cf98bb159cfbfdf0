// board_memory DATA_DIR
// Asks the server for the verdicts of 200 changes of an eight-man pawn study, and gives the memory
// of the process as a share of its limit. It reads that from Linux.
#include <fstream>
#include <iostream>
#include <random>
#include <thread>

#include "absl/strings/str_format.h"
#include "benchmarks/board/visitor.h"
#include "chess/notation/fen.h"
#include "platform/memory/pages.h"
#include "server/server.h"

namespace miner {
namespace {

constexpr std::uint64_t kLimitBytes = std::uint64_t{512} << 20;
constexpr int kChanges = 200;
constexpr const char* kStudy = "8/pp6/8/1PP1k3/6p1/4P1K1/8/8 w";

// `name` is that of a line of the process's status.
double ShareOfLimit(const std::string& name) {
  std::ifstream status("/proc/self/status");
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == name) status >> kibibytes;
  }
  return 1024 * kibibytes / kLimitBytes;
}

Position WithOneManMoved(const Position& study, std::mt19937_64& random) {
  const auto any_line = [&] { return static_cast<int>(random() % 8); };
  const auto any_square = [&] { return Square::At(any_line(), any_line()); };
  while (true) {
    Board board = study.board();
    const Square from = any_square();
    const Square to = any_square();
    if (!board.At(from) || board.At(to)) continue;
    board.Put(*board.At(from), to);
    board.Clear(from);
    if (const auto changed = Position::FromBoard(board, Color::kWhite)) return *changed;
  }
}

void Measure(const std::string& data_dir) {
  FitAllocatorTo(kLimitBytes);
  const Workbench workbench(data_dir, kLimitBytes);
  const std::unique_ptr<Server> server = Server::Listen(workbench, {}, 0).value();
  const std::jthread serving(
      [&](std::stop_token stop) { server->Run(std::move(stop)).IgnoreError(); });
  Visitor visitor(server->Address());
  std::mt19937_64 random(kChanges);
  for (int change = 1; change <= kChanges; ++change) {
    const std::string fen = ToFen(WithOneManMoved(ParseFen(kStudy).value(), random));
    const std::string job = visitor.Start("verdict", CompactJson({{"study", {{"fen", fen}}}}));
    while (visitor.IsRunning(job)) {
    }
    if (change % 20 > 0) continue;
    absl::PrintF("after %3d changes: %.2f of the limit, and at most %.2f\n", change,
                 ShareOfLimit("VmRSS:"), ShareOfLimit("VmHWM:"));
  }
}

}  // namespace
}  // namespace miner

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: board_memory DATA_DIR");
  miner::Measure(argv[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
