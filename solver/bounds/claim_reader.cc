#include "solver/bounds/claim_reader.h"

#include "platform/threads/threads.h"
#include "solver/bounds/worth_solving.h"
#include "solver/kernels/tile_sets.h"
#include "solver/tiles/exit_origins.h"

namespace miner {
namespace {

constexpr std::uint64_t kAmpleBytesPerThread = std::uint64_t{1} << 30;

}  // namespace

// A capture leads from one block into every block of a slice with two pieces.
std::size_t ClaimReader::Source::BlocksToHold() const {
  const bool has_room = store_->shared().memory_bytes() / ThreadCount() >= kAmpleBytesPerThread;
  return has_room && TileIndex::PieceCount(slice().material) == 2
             ? BlockCount(TileIndex::For(slice().material).size())
             : SliceReader::kUsuallyHeld;
}

ClaimReader::ClaimReader(BoundStore& store, const Slice& slice, SeenSlice seen, Claim claim,
                         absl::Status& status, Look look, Metric metric)
    : orientation_(seen.orientation),
      claim_(claim),
      metric_(metric),
      attacker_(claim.attacker()),
      status_(&status) {
  KnownSlice& known = *seen.known;
  const Claim stored = claim.Turned(orientation_);
  if (known.IsStored(metric)) {
    source_.emplace(store, known, nullptr);
    is_exact_ = true;
    version_ = 1;
    return;
  }
  const bool is_settled = known.IsSettled(stored.attacker(), metric);
  const BoundTable* table =
      is_settled && claim.aim == Aim::kGuess ? nullptr : known.Table(stored, metric);
  if (table == nullptr && claim.aim == Aim::kGuess) {
    claim_ =
        SeemsWon(slice, attacker_) ? Claim::PossibleWins(attacker_) : Claim::SureWins(attacker_);
    table = known.Table(claim_.Turned(orientation_), metric);
  }
  const bool has_own = table != nullptr;
  is_exact_ = is_settled;
  if (!has_own && metric == Metric::kResult) {
    table = known.Table(Claim::SureWins(orientation_(claim_.prover)), metric);
    attacker_ = claim_.prover;
  }
  if (table != nullptr) {
    source_.emplace(store, known, table);
    // Guesses come and go, so that two may have the same success.
    version_ = Digested(has_own ? 2 : 3, table->claim.aim == Aim::kGuess
                                             ? table->serial
                                             : static_cast<std::uint64_t>(table->success));
  }
  const bool looks = look == Look::kAhead || look == LookFor(claim_.prover);
  if (!has_own && looks) ListCaptures(store, slice, claim);
}

void ClaimReader::ListCaptures(BoundStore& store, const Slice& slice, Claim asked) {
  for (Exit& exit : ExitsOf(slice, claim_.prover, store.rules())) {
    if (!exit.captured) continue;
    ClaimReader after(store, exit.child, store.Find(exit.child), asked, *status_,
                      Look::kTablesOnly);
    if (!after.has_table() && after.claim_.prover == claim_.prover) continue;
    version_ = Digested(version_, after.version());
    captures_.push_back(std::move(exit));
    after_captures_.push_back(std::move(after));
  }
}

std::optional<StoredTile> ClaimReader::Find(const Board& men) {
  if (!source_ || !status_->ok()) return std::nullopt;
  if (!reading_) {
    reading_ = std::make_unique<Reading>(Reading{*source_});
    reading_->reader.emplace(reading_->source, OrientedSlice{source_->slice(), orientation_},
                             metric_, source_->BlocksToHold());
  }
  const absl::StatusOr<StoredTile> stored = reading_->reader.value().Find(men);
  if (stored.ok()) return *stored;
  *status_ = stored.status();
  return std::nullopt;
}

Tile ClaimReader::Gained(const Board& men, Color to_move) {
  Tile gained;
  if (const std::optional<StoredTile> stored = Find(men)) {
    const Plane plane =
        Plane::OfAttack(stored->orientation(attacker_), stored->orientation(to_move));
    Tile spare;
    gained =
        stored->orientation.Restore(stored->block->results().Peek(stored->offset, plane, spare));
  } else {
    gained = to_move == claim_.prover ? LegalKings(men, to_move) : kEmptyTile;
  }
  if (!LooksAhead(to_move)) return gained;
  Tile proved{};
  for (std::size_t number = 0; number < captures_.size(); ++number) {
    ForEachExitMove(captures_[number], men, [&](const ExitMove& move) {
      after_captures_[number].AddOrigins(proved, move);
    });
  }
  return gained -= proved;
}

bool ClaimReader::IsGained(const Position& position) {
  const Board& board = position.board();
  if (LooksAhead(position.turn())) {
    return Gained(board.WithoutKings(), position.turn())
        .Has(board.King(Color::kWhite), board.King(Color::kBlack));
  }
  const std::optional<StoredTile> stored = Find(board);
  if (!stored) return position.turn() == claim_.prover;
  const ByColor<Square> kings = stored->KingsOf(board);
  return stored->Raw(Plane::OfAttack(attacker_, position.turn()))
      .Has(kings[Color::kWhite], kings[Color::kBlack]);
}

void ClaimReader::AddOrigins(Tile& origins, const ExitMove& move) {
  const Color to_move = Opposite(move.exit->mover.color);
  if (has_table() && !LooksAhead(to_move)) {
    const std::optional<StoredTile> stored = Find(move.after);
    if (stored) miner::AddOrigins(origins, move, *stored, Plane::OfAttack(attacker_, to_move));
  } else if (to_move == claim_.prover) {
    miner::AddOrigins(origins, move, Gained(move.after, to_move), {});
  }
}

void ClaimReader::ReadDepths(const Board& men, Color to_move, DepthPlanes& depths) {
  depths.Reset();
  const std::optional<StoredTile> stored = Find(men);
  if (!stored) return;
  stored->block->ReadDepths(stored->offset, stored->orientation(to_move), depths);
  for (std::size_t digit = 0; digit < depths.digits(); ++digit)
    depths[digit] = stored->orientation.Restore(depths[digit]);
}

Plies ClaimReader::DepthAt(const Position& position) {
  const std::optional<StoredTile> stored = Find(position.board());
  if (!stored) return {};
  return stored->block->DepthAt(stored->offset, stored->orientation(position.turn()),
                                stored->KingsOf(position.board()), position.turn() == attacker_);
}

}  // namespace miner
