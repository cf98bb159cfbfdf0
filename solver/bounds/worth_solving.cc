#include "solver/bounds/worth_solving.h"

#include "solver/tiles/tile_index.h"

namespace miner {
namespace {

// A rook ahead wins by itself.
constexpr int kDecisiveLead = 4;

int WorthOfPieces(const Material& material, Color color) {
  int worth = 0;
  for (const Role role : kPieceRoles) worth += Worth(role) * material.Count(Piece{color, role});
  return worth;
}

int LeadInPieces(const Material& material, Color color) {
  return WorthOfPieces(material, color) - WorthOfPieces(material, Opposite(color));
}

}  // namespace

bool HasDecisiveLead(const Material& material, Color color) {
  return LeadInPieces(material, color) >= kDecisiveLead;
}

bool SeemsWon(const Slice& slice, Color attacker) {
  const int pawns = slice.pawns[attacker].Count() - slice.pawns[Opposite(attacker)].Count();
  const int lead = LeadInPieces(slice.material, attacker);
  return lead >= kDecisiveLead ||
         (lead + pawns >= kDecisiveLead - 1 && slice.pawns[attacker].Any());
}

bool NeedsOwnPawnMoves(const Material& material, Claim claim) {
  if (claim.aim == Aim::kHold) return WorthOfPieces(material, claim.prover) == 0;
  return !HasDecisiveLead(material, claim.prover);
}

bool IsFirstQueening(const Slice& slice, const Exit& exit, Color color) {
  return exit.promotion == Role::kQueen && exit.mover.color == color &&
         TileIndex::PieceCount(slice.material) == 0;
}

bool IsInScope(const Slice& slice, const Exit& exit, Claim claim, Scope scope) {
  if (scope == Scope::kAlone || exit.promotion) return false;
  const bool is_own = exit.mover.color == claim.prover;
  const bool by_pawn = exit.mover.role == Role::kPawn;
  if (exit.captured.value_or(Role::kPawn) != Role::kPawn) {
    // A pawn that changes its file opens many placements, and a prover who loses his last piece
    // seldom succeeds.
    const int pieces = TileIndex::PieceCount(slice.material);
    return pieces > 2 || (!by_pawn && (is_own || pieces > 1));
  }
  if (scope == Scope::kFewerPieces) return false;
  return !is_own || !by_pawn || scope == Scope::kWithOwnPawnMoves ||
         NeedsOwnPawnMoves(slice.material, claim);
}

}  // namespace miner
