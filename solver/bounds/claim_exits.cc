#include "solver/bounds/claim_exits.h"

#include "solver/kernels/tile_sets.h"
#include "solver/tiles/exit_origins.h"

namespace miner {

std::vector<LinkedExit> LinkExits(BoundStore& store, KnownSlice& known) {
  ByColor<std::vector<Exit>> exits;
  for (const Color mover : kColors) exits[mover] = ExitsOf(known.slice(), mover, store.rules());
  std::span<const SeenSlice> children = store.ChildrenOf(known, exits);
  std::vector<LinkedExit> linked;
  linked.reserve(children.size());
  for (const Color mover : kColors) {
    for (Exit& exit : exits[mover]) {
      const std::size_t replies = exit.en_passant_replies.size();
      linked.push_back({std::move(exit), children.front(), children.subspan(1, replies)});
      children = children.subspan(1 + replies);
    }
  }
  return linked;
}

ClaimExits::ClaimExits(BoundStore& store, std::span<const LinkedExit> exits, Claim claim,
                       absl::Status& status)
    : exits_(exits), rules_(store.rules()) {
  const auto read = [&](const Slice& slice, SeenSlice seen, Color to_move) {
    ClaimReader reader(store, slice, seen, claim, status, ClaimReader::LookFor(to_move));
    version_ = Digested(version_, reader.version());
    is_exact_ = is_exact_ && reader.is_exact();
    return reader;
  };
  children_.reserve(exits.size());
  for (const LinkedExit& link : exits) {
    const Color mover = link.exit.mover.color;
    children_.push_back({read(link.exit.child, link.child, Opposite(mover)), {}});
    for (std::size_t reply = 0; reply < link.after_en_passant.size(); ++reply) {
      children_.back().after_en_passant.push_back(
          read(link.exit.en_passant_replies[reply].child, link.after_en_passant[reply], mover));
    }
  }
}

void ClaimExits::AddOrigins(Tile& origins, std::size_t number, const ExitMove& move) {
  Child& child = children_[number];
  if (child.after_en_passant.empty()) return child.after.AddOrigins(origins, move);
  const Color stepper = move.exit->mover.color;
  Tile gained =
      child.after.Gained(move.after, Opposite(stepper)) | MustCaptureEnPassant(move, rules_);
  for (std::size_t reply = 0; reply < child.after_en_passant.size(); ++reply) {
    gained -= child.after_en_passant[reply].Gained(
        AfterEnPassant(move, move.exit->en_passant_replies[reply]), stepper);
  }
  AddAvoiding(origins, gained, move.path);
}

void ClaimExits::Sum(const Board& men, Color mover, Tile& origins) {
  origins = kEmptyTile;
  for (std::size_t number = 0; number < exits_.size(); ++number) {
    if (exits_[number].exit.mover.color != mover) continue;
    ForEachExitMove(exits_[number].exit, men,
                    [&](const ExitMove& move) { AddOrigins(origins, number, move); });
  }
}

}  // namespace miner
