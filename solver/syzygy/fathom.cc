#include "solver/syzygy/fathom.h"

#include <tbprobe.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <functional>
#include <mutex>
#include <numeric>
#include <random>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "chess/play/legal_moves.h"
#include "platform/files/draft.h"
#include "platform/files/file.h"
#include "platform/files/links.h"
#include "platform/files/paths.h"
#include "platform/memory/machine.h"
#include "platform/status.h"
#include "solver/syzygy/fault.h"

namespace miner {

namespace fs = std::filesystem;

namespace {

// Fathom ends the process if it cannot map a file.
absl::Status TryMapping(const SyzygyFile& file) {
  const absl::StatusOr<File> opened = File::Open(file.path);
  absl::Status status = opened.ok() ? opened->TryMapping() : opened.status();
  if (status.ok()) return status;
  return SyzygyFault(
      absl::StrCat("cannot map the Syzygy file ", file.path.string(),
                   " into memory: ", std::generic_category().message(ErrorNumberOf(status))));
}

absl::Status CannotLink(const std::error_code& cause) {
  return absl::UnavailableError(
      absl::StrCat("cannot link the Syzygy files in the temporary folder: ", cause.message(),
                   ". Set ", kTemporaryFolderVariable, " to another"));
}

// Fathom looks for its files once, by name and size, and opens each when a probe first needs it.
// Starting it again would race with probes. So it is started on stand-ins for every table there is,
// in a private folder that from then on exists only while a file is on show.
class FathomFolder {
 public:
  absl::Status Show(const SyzygyFile& file, absl::FunctionRef<void()> probe) {
    const std::lock_guard lock(mutex_);
    MINER_RETURN_IF_ERROR(TryMapping(file));
    try {
      if (!is_started_) path_ = AbsolutePath(fs::temp_directory_path()) / ("miner-" + UniqueName());
      // Fathom would take it for a list of folders.
      if (path_.string().find(kPathListSeparator) != std::string::npos)
        return CannotLink(std::make_error_code(std::errc::invalid_argument));
      const TemporaryPath folder(path_);
      if (const absl::Status made = folder.MakePrivateFolder(); !made.ok())
        return CannotLink({ErrorNumberOf(made), std::generic_category()});
      if (!is_started_) Start();
      MakeLink(file.path, path_ / file.table.FileName());
      probe();
      RemoveLink(path_ / file.table.FileName());
    } catch (const fs::filesystem_error& error) {
      return CannotLink(error.code());
    }
    return absl::OkStatus();
  }

 private:
  void Start() {
    const fs::path stand_in = path_ / "stand-in";
    std::ofstream(stand_in).close();
    fs::resize_file(stand_in, 16);
    for (const auto& [name, table] : AllSyzygyTables()) MakeLink(stand_in, path_ / name);
    tb_init(path_.string().c_str());
    for (const auto& [name, table] : AllSyzygyTables()) RemoveLink(path_ / name);
    is_started_ = true;
  }

  std::mutex mutex_;
  fs::path path_;
  bool is_started_ = false;
};

FathomFolder& TheFathomFolder() {
  static FathomFolder folder;
  return folder;
}

// A probe of it, with White to move, reads the material's own table and no other.
Board BoardWithoutCaptures(const Material& material) {
  std::array<std::size_t, 48> squares{};
  std::iota(squares.begin(), squares.end(), 8);
  for (std::minstd_rand random;; std::shuffle(squares.begin(), squares.end(), random)) {
    Board board;
    std::size_t placed = 0;
    for (const Color color : kColors) {
      for (const Role role : kRoles) {
        for (int left = material.Count(Piece{color, role}); left > 0; --left) {
          board.Put({color, role}, Square::FromIndex(squares[placed++]));
        }
      }
    }
    const std::optional<Position> position = Position::FromBoard(board, Color::kWhite);
    if (!position) continue;
    const MoveList moves = LegalMoves(*position);
    if (std::none_of(moves.begin(), moves.end(), std::mem_fn(&Move::IsCapture))) return board;
  }
}

absl::Status FathomFailed(const SyzygyFile& file) {
  return SyzygyFault(
      absl::StrCat("cannot read the Syzygy file ", file.path.string(), ". Has it been moved?"));
}

// Calls one of Fathom's probes, which all begin with the same eight sets of squares.
template <typename FathomProbe, typename... More>
unsigned AskFathom(FathomProbe probe, const Board& board, Color turn,
                   std::optional<Square> en_passant, More... more) {
  return probe(board.Of(Color::kWhite).bits(), board.Of(Color::kBlack).bits(),
               board.Of(Role::kKing).bits(), board.Of(Role::kQueen).bits(),
               board.Of(Role::kRook).bits(), board.Of(Role::kBishop).bits(),
               board.Of(Role::kKnight).bits(), board.Of(Role::kPawn).bits(), /*clock=*/0,
               /*castling=*/0, en_passant ? static_cast<unsigned>(en_passant->index()) : 0,
               turn == Color::kWhite, more...);
}

bool IsAnswerFor(const Move& move, unsigned answer) {
  static_assert(static_cast<int>(Role::kQueen) == TB_PROMOTES_QUEEN &&
                static_cast<int>(Role::kRook) == TB_PROMOTES_ROOK &&
                static_cast<int>(Role::kBishop) == TB_PROMOTES_BISHOP &&
                static_cast<int>(Role::kKnight) == TB_PROMOTES_KNIGHT);
  const unsigned promotion = move.promotion ? static_cast<unsigned>(*move.promotion) : 0;
  return TB_GET_FROM(answer) == move.from.index() && TB_GET_TO(answer) == move.to.index() &&
         TB_GET_PROMOTES(answer) == promotion;
}

RoundedDtz DepthOfAnswer(unsigned answer) {
  return RoundedDtz(static_cast<int>(TB_GET_DTZ(answer)));
}

}  // namespace

absl::Status CheckFathomIsBuiltIn() { return absl::OkStatus(); }

absl::Status LoadIntoFathom(const SyzygyFile& file) {
  const Board board = BoardWithoutCaptures(file.table.material);
  std::optional<Outcome> outcome;
  MINER_RETURN_IF_ERROR(
      TheFathomFolder().Show(file, [&] { outcome = FathomOutcome(board, Color::kWhite); }));
  return outcome ? absl::OkStatus() : FathomFailed(file);
}

std::optional<Outcome> FathomOutcome(const Board& board, Color turn,
                                     std::optional<Square> en_passant) {
  const unsigned answer = AskFathom(tb_probe_wdl, board, turn, en_passant);
  if (answer == TB_RESULT_FAILED) return std::nullopt;
  if (answer == TB_DRAW) return Outcome::kDraw;
  return answer > TB_DRAW ? Outcome::kWin : Outcome::kLoss;
}

absl::StatusOr<RoundedDepths> FathomDepths(const SyzygyFile& file, const Position& position) {
  std::array<unsigned, TB_MAX_MOVES> answers{};
  unsigned answer = TB_RESULT_FAILED;
  MINER_RETURN_IF_ERROR(TheFathomFolder().Show(file, [&] {
    answer = AskFathom(tb_probe_root, position.board(), position.turn(), position.en_passant(),
                       answers.data());
  }));
  if (answer == TB_RESULT_FAILED) return FathomFailed(file);

  RoundedDepths depths{DepthOfAnswer(answer), {}};
  for (const Move& move : LegalMoves(position)) {
    const auto found = std::find_if(answers.begin(), answers.end(),
                                    [&move](unsigned other) { return IsAnswerFor(move, other); });
    if (found == answers.end()) return FathomFailed(file);
    depths.moves.emplace_back(move, DepthOfAnswer(*found));
  }
  return depths;
}

}  // namespace miner
