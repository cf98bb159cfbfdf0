#include "solver/tiles/workspace.h"

#include "platform/status.h"

namespace miner {

absl::Status Workspace::Prepare(std::size_t tiles, PlaneSet planes) {
  // An odd stride keeps the same tile of different planes in different cache sets.
  stride_ = tiles | 1;
  MINER_RETURN_IF_ERROR(MakeRoom(planes));
  HandOut(planes);
  return absl::OkStatus();
}

absl::Status Workspace::MakeRoom(PlaneSet planes) {
  const std::uint64_t plane_bytes = stride_ * sizeof(Tile);
  const std::uint64_t list_bytes = stride_ * ListBytesPerTile(planes);
  const std::uint64_t least = list_bytes + LeastWindowBytes(stride_);
  on_disk_.reset();
  in_memory_ = planes.Count();

  if (stride_ * BytesPerTile(planes) > std::max(most_bytes_, least))
    in_memory_ = (most_bytes_ - std::min(most_bytes_, least)) / plane_bytes;
  const bool is_paged = in_memory_ < planes.Count();
  const std::uint64_t needed = in_memory_ * plane_bytes + list_bytes;
  if (needed > memory_.size() || (is_paged && needed + kHugePageBytes < memory_.size())) {
    memory_ = Pages();
    memory_ = Pages(needed);
  }
  if (!is_paged) return absl::OkStatus();
  const std::uint64_t spare = most_bytes_ - std::min(most_bytes_, needed);
  MINER_ASSIGN_OR_RETURN(on_disk_,
                         PagedMemory::Create(folder_, (planes.Count() - in_memory_) * plane_bytes,
                                             std::max(spare / 4, LeastWindowBytes(stride_))));
  return absl::OkStatus();
}

// The busiest come first. White's attack is nearly always the longer, and the planes of lost
// positions are written when an attack begins and ends, and not between.
void Workspace::HandOut(PlaneSet planes) {
  results_ = {};
  pending_ = stalemates_ = {};
  std::size_t handed_out = 0;
  const auto hand_out = [&](Tile*& plane) { plane = AnyPlane(handed_out++); };
  const auto for_attacks = [&](auto visit) {
    for (const Color attacker : kColors) {
      if (planes.only_attacker.value_or(attacker) == attacker) visit(attacker);
    }
  };
  const auto hand_out_results = [&](Plane::Kind kind, Color to_move) {
    hand_out(results_[Plane{kind, to_move, Grade::kFull}.index()]);
    if (HasLesserOutcomes(planes.rules))
      hand_out(results_[Plane{kind, to_move, Grade::kLesser}.index()]);
  };
  for (std::size_t ply = 0; ply < PliesInHand(planes.rules, planes.metric); ++ply)
    hand_out(losses_[ply]);
  for_attacks([&](Color attacker) {
    hand_out(pending_[Opposite(attacker)]);
    hand_out_results(Plane::Kind::kUnwon, attacker);
  });
  for (const Color color : kColors) {
    if (planes.rules == Rules::kNullMove) hand_out(stalemates_[color]);
  }
  for_attacks([&](Color attacker) { hand_out_results(Plane::Kind::kLost, Opposite(attacker)); });
}

}  // namespace miner
