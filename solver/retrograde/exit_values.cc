#include "solver/retrograde/exit_values.h"

#include "solver/kernels/tile_sets.h"
#include "solver/tiles/exit_origins.h"

namespace miner {
namespace {

Tile Origins(const ExitMove& move, const Tile& targets, Orientation orientation) {
  Tile origins{};
  AddOrigins(origins, move, targets, orientation);
  return origins;
}

}  // namespace

ExitValues::ExitValues(std::span<const Exit> exits, Rules rules, Metric metric, Grade grade,
                       BlockSource& source, std::size_t most_held)
    : exits_(exits), rules_(rules), metric_(metric), grade_(grade) {
  children_.reserve(exits.size());
  for (const Exit& exit : exits) {
    const Metric below = MetricBelow(metric, !exit.captured && !exit.promotion);
    const std::size_t held = std::min(exit.SharesTargets() ? most_held : SliceReader::kUsuallyHeld,
                                      BlockCount(TileIndex::TileCount(exit.child.material)));
    const bool only_peeks =
        !exit.SharesTargets() && exit.en_passant_replies.empty() && !SpansPawnMoves(metric);
    children_.push_back({SliceReader(source, Orient(exit.child), below, held, only_peeks),
                         {},
                         below != Metric::kResult});
    for (const EnPassantReply& reply : exit.en_passant_replies) {
      children_.back().after_en_passant.emplace_back(source, Orient(reply.child),
                                                     MetricBelow(metric));
    }
  }
}

void ExitValues::Sum(const Board& men, ExitSums& sums) {
  sums.winning = sums.saving = kEmptyTile;
  sums.least.Reset();
  sums.greatest.Reset();
  for (std::size_t number = 0; number < exits_.size(); ++number) {
    ForEachExitMove(exits_[number], men, [&](const ExitMove& move) {
      Child& child = children_[number];
      const std::optional<StoredTile> stored = Find(child.after, move.after);
      if (!stored) return;
      if (child.after.only_peeks()) return AddInPassing(move, *stored, sums);
      Add(move, *stored, child, Plane::Kind::kLost, sums.winning,
          SpansPawnMoves(metric_) ? &sums.least : nullptr);
      Add(move, *stored, child, Plane::Kind::kUnwon, sums.saving,
          child.has_depths ? &sums.greatest : nullptr);
    });
  }
}

void ExitValues::AddInPassing(const ExitMove& move, const StoredTile& stored,
                              ExitSums& sums) const {
  const Color to_move = stored.orientation(Opposite(move.exit->mover.color));
  const BlockResults& results = stored.block->results();
  std::optional<Tile> legal;
  for (const Plane plane : {Plane::Lost(to_move, grade_), Plane::Unwon(to_move, grade_)}) {
    if (results.IsKnownEmpty(stored.offset, plane)) continue;
    if (!legal) legal = results.Legal(stored.offset, to_move);
    Tile spare;
    AddOrigins(plane.kind == Plane::Kind::kLost ? sums.winning : sums.saving, move,
               results.Peek(stored.offset, plane, *legal, spare), stored.orientation);
  }
}

std::optional<StoredTile> ExitValues::Find(SliceReader& reader, const Board& men) {
  if (!status_.ok()) return std::nullopt;
  const absl::StatusOr<StoredTile> stored = reader.Find(men);
  if (stored.ok()) return *stored;
  status_ = stored.status();
  return std::nullopt;
}

template <typename Restore>
void ExitValues::ReadDepths(const StoredTile& stored, Color to_move, DepthPlanes& depths,
                            Restore restore) const {
  stored.block->ReadDepths(stored.offset, stored.orientation(to_move), depths);
  if (grade_ == Grade::kLesser) {
    depths.Restrict(stored.Raw(Plane::Unwon(to_move, Grade::kFull)) -
                    stored.Raw(Plane::Lost(to_move, Grade::kFull)));
  }
  for (std::size_t digit = 0; digit < depths.digits(); ++digit)
    depths[digit] = restore(depths[digit]);
}

void ExitValues::Add(const ExitMove& move, const StoredTile& stored, Child& child, Plane::Kind kind,
                     Tile& sum, DepthPlanes* depths) {
  const Plane plane{kind, Opposite(move.exit->mover.color), grade_};
  const bool allows_en_passant = !move.exit->en_passant_replies.empty();
  if (depths == nullptr && !allows_en_passant) return AddOrigins(sum, move, stored, plane);
  DepthPlanes offered;
  Tile origins;
  if (allows_en_passant) {
    origins = WithEnPassant(move, stored, child, plane, depths == nullptr ? nullptr : &offered);
    origins = AvoidingSquares(origins, move.path);
    offered.Restrict(Tile::WithKingsOn(~move.path, ~move.path));
  } else {
    const auto back = [&](const Tile& tile) { return Origins(move, tile, stored.orientation); };
    origins = back(stored.Raw(plane));
    if (kind == Plane::Kind::kLost && !origins.Any()) return;
    if (child.has_depths) ReadDepths(stored, plane.to_move, offered, back);
  }
  if (depths != nullptr && kind == Plane::Kind::kLost) depths->TakeLesser(sum, offered, origins);
  if (depths != nullptr && kind == Plane::Kind::kUnwon) depths->TakeGreater(offered);
  sum |= origins;
}

// The replier has lost only if each capture loses too, and then at the greatest depth on offer. It
// has won if any capture wins, and then at the least.
Tile ExitValues::WithEnPassant(const ExitMove& move, const StoredTile& stored, Child& child,
                               Plane plane, DepthPlanes* depths) {
  const Color stepper = move.exit->mover.color;
  const bool asks_lost = plane.kind == Plane::Kind::kLost;
  const Tile legal = LegalKings(move.after, plane.to_move);
  const Tile forced = MustCaptureEnPassant(move, rules_);
  Tile kings = stored.Read(plane) | forced;
  Tile not_fully_won = stored.Read(Plane::Unwon(plane.to_move, Grade::kFull)) | forced;
  if (depths != nullptr) {
    ReadDepths(stored, plane.to_move, *depths,
               [&](const Tile& tile) { return stored.orientation.Restore(tile) - forced; });
  }
  for (std::size_t number = 0; number < child.after_en_passant.size(); ++number) {
    const std::optional<StoredTile> taken =
        Find(child.after_en_passant[number],
             AfterEnPassant(move, move.exit->en_passant_replies[number]));
    if (!taken) return kings;
    const Tile refuted =
        taken->Read(asks_lost ? Plane::Unwon(stepper, grade_) : Plane::Lost(stepper, grade_));
    if (depths != nullptr) {
      DepthPlanes offered;
      if (metric_ == Metric::kDtm) {
        ReadDepths(*taken, stepper, offered,
                   [&](const Tile& tile) { return taken->orientation.Restore(tile); });
      }
      if (asks_lost) {
        // Any loss but by this capture alone takes a ply or more already.
        offered.Increment(metric_ == Metric::kDtm ? offered.NonZero() : forced);
        depths->TakeGreater(offered);
      } else {
        offered.Increment(refuted);
        depths->TakeLesser(legal - kings, offered, refuted);
        not_fully_won -= taken->Read(Plane::Lost(stepper, Grade::kFull));
      }
    }
    kings -= refuted;
  }
  if (depths != nullptr) {
    depths->Restrict(grade_ == Grade::kLesser && !asks_lost ? not_fully_won : legal);
  }
  return kings;
}

}  // namespace miner
