#include "solver/syzygy/files.h"

#include <algorithm>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "solver/store/reservations.h"
#include "solver/syzygy/fault.h"
#include "solver/syzygy/file_check.h"
#include "tbb/concurrent_map.h"

namespace miner {
namespace {

// A file holds no true value where a capture is best, so a probe plays out the captures.
void AddWithCaptures(const Material& material, std::set<SyzygyTable>& tables) {
  if (material.MenCount() == 2 || !tables.insert(SyzygyTable::Of(material)).second) return;
  for (const Color color : kColors) {
    const Piece pawn{color, Role::kPawn};
    for (const Role role : std::span(kRoles).subspan(1)) {
      const Piece victim{Opposite(color), role};
      if (material.Count(victim) == 0) continue;
      const Material rest = material.Without(victim);
      AddWithCaptures(rest, tables);
      if (role == Role::kPawn || material.Count(pawn) == 0) continue;
      for (const Role promotion : kPieceRoles) {
        AddWithCaptures(rest.Without(pawn).With({color, promotion}), tables);
      }
    }
  }
}

absl::Status ProbeFailed(const Material& material) {
  return absl::InternalError("Fathom lacks a table that " + material.Name() + " needs");
}

}  // namespace

class SyzygyFiles::State {
 public:
  State(SyzygyCatalogue files, std::filesystem::path data_dir, Progress* progress)
      : catalogue(std::move(files)),
        data_dir_(std::move(data_dir)),
        progress_(progress != nullptr ? *progress : silence_) {
    for (const auto& [table, file] : catalogue) {
      if (table.kind != SyzygyTable::Kind::kResults) continue;
      most_men = std::max(most_men, table.material.MenCount());
    }
  }

  absl::Status Prepare(const Material& material, Progress* progress) {
    if (const auto known = prepared_.find(material); known != prepared_.end()) return known->second;
    std::set<SyzygyTable> tables;
    AddWithCaptures(material, tables);
    absl::Status status = Admit(tables, material, progress);
    if (!absl::IsCancelled(status)) prepared_.emplace(material, status);
    return status;
  }

  // All are looked for before any is verified, which may take long.
  absl::Status Admit(const std::set<SyzygyTable>& tables, const Material& user,
                     Progress* progress = nullptr) {
    MINER_RETURN_IF_ERROR(FindAll(tables, user));
    for (const SyzygyTable& table : tables) {
      MINER_RETURN_IF_ERROR(AdmitOnce(table, progress != nullptr ? *progress : progress_));
    }
    return absl::OkStatus();
  }

  const SyzygyCatalogue catalogue;
  int most_men = 0;

 private:
  absl::Status AdmitOnce(const SyzygyTable& table, Progress& progress) {
    MINER_ASSIGN_OR_RETURN(const auto reservation, checking_.Await(table, progress));
    if (const auto known = verdicts_.find(table); known != verdicts_.end()) return known->second;
    absl::Status verdict = CheckAndLoad(catalogue.at(table), progress);
    if (!absl::IsCancelled(verdict)) verdicts_.emplace(table, verdict);
    return verdict;
  }

  absl::Status CheckAndLoad(const SyzygyFile& file, Progress& progress) {
    MINER_RETURN_IF_ERROR(CheckSyzygyFile(file, data_dir_, progress));
    return file.table.kind == SyzygyTable::Kind::kResults ? LoadIntoFathom(file) : absl::OkStatus();
  }

  [[nodiscard]] absl::Status FindAll(const std::set<SyzygyTable>& tables,
                                     const Material& user) const {
    constexpr std::size_t kMostNamed = 8;
    std::string names;
    std::size_t missing = 0;
    for (const SyzygyTable& table : tables) {
      if (catalogue.contains(table) || ++missing > kMostNamed) continue;
      absl::StrAppend(&names, missing > 1 ? ", " : "", table.FileName());
    }
    if (missing == 0) return absl::OkStatus();
    if (missing > kMostNamed) absl::StrAppend(&names, " and ", missing - kMostNamed, " more");
    return SyzygyFault(absl::StrCat("the Syzygy folders lack ", names, ", which ",
                                    SyzygyTable::Of(user).material.Name(), " needs. Download ",
                                    missing > 1 ? "them" : "it", ", or name that folder too"));
  }

  std::filesystem::path data_dir_;
  Progress silence_;
  Progress& progress_;
  tbb::concurrent_map<Material, absl::Status> prepared_;
  Reservations<SyzygyTable> checking_;
  tbb::concurrent_map<SyzygyTable, absl::Status> verdicts_;
};

absl::StatusOr<std::shared_ptr<SyzygyFiles>> SyzygyFiles::Open(
    std::span<const std::filesystem::path> folders, const std::filesystem::path& data_dir,
    Progress* progress) {
  MINER_RETURN_IF_ERROR(CheckFathomIsBuiltIn());
  MINER_ASSIGN_OR_RETURN(SyzygyCatalogue catalogue, ListSyzygyFiles(folders));
  return std::make_shared<SyzygyFiles>(
      std::make_unique<State>(std::move(catalogue), data_dir, progress));
}

SyzygyFiles::SyzygyFiles(std::unique_ptr<State> state) : state_(std::move(state)) {}

SyzygyFiles::~SyzygyFiles() = default;

bool SyzygyFiles::Cover(const Material& material) const {
  return state_->catalogue.contains(SyzygyTable::Of(material));
}

int SyzygyFiles::most_men() const { return state_->most_men; }

absl::Status SyzygyFiles::Prepare(const Material& material, Progress* progress) {
  return state_->Prepare(material, progress);
}

absl::StatusOr<Outcome> SyzygyFiles::Probe(const Position& position, Progress* progress) {
  if (position.castling_rooks().Any()) {
    return absl::InvalidArgumentError("Syzygy files hold no castling rights");
  }
  const Material material = Material::Of(position.board());
  MINER_RETURN_IF_ERROR(Prepare(material, progress));
  const auto outcome = FathomOutcome(position.board(), position.turn(), position.en_passant());
  if (!outcome) return ProbeFailed(material);
  return *outcome;
}

absl::StatusOr<TileOutcomes> SyzygyFiles::ProbeTile(const Board& men, Color to_move,
                                                    Progress* progress) {
  MINER_RETURN_IF_ERROR(Prepare(Material::Of(men), progress));
  TileOutcomes tile;
  const Tile legal = LegalKings(men, to_move);
  for (const Square white : legal.WhiteKings()) {
    for (const Square black : legal.BlackKings(white)) {
      Board board = men;
      board.Put({Color::kWhite, Role::kKing}, white);
      board.Put({Color::kBlack, Role::kKing}, black);
      const std::optional<Outcome> outcome = FathomOutcome(board, to_move);
      if (!outcome) return ProbeFailed(Material::Of(men));
      Tile& decided = *outcome == Outcome::kWin ? tile.wins : tile.losses;
      (*outcome == Outcome::kDraw ? tile.draws : decided).Add(white, Bitboard::Of(black));
    }
  }
  return tile;
}

absl::StatusOr<std::optional<RoundedDepths>> SyzygyFiles::ProbeDepths(const Position& position) {
  const Material material = Material::Of(position.board());
  const SyzygyTable dtz = SyzygyTable::Of(material, SyzygyTable::Kind::kDtz);
  if (position.castling_rooks().Any() || !state_->catalogue.contains(dtz)) return std::nullopt;

  // A file holds one side to move, so the probe of a move may try every pawn move two plies later.
  std::set<SyzygyTable> tables = {dtz};
  AddWithCaptures(material, tables);
  for (const Color color : kColors) {
    const Piece pawn{color, Role::kPawn};
    for (const Square square : position.board().Of(pawn)) {
      if (square.rank() != RelativeRank(color, 6)) continue;
      for (const Role role : kPieceRoles) {
        AddWithCaptures(material.Without(pawn).With({color, role}), tables);
      }
    }
  }
  MINER_RETURN_IF_ERROR(state_->Admit(tables, material));
  MINER_ASSIGN_OR_RETURN(RoundedDepths depths, FathomDepths(state_->catalogue.at(dtz), position));
  return depths;
}

}  // namespace miner
