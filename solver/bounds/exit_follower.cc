#include "solver/bounds/exit_follower.h"

#include <algorithm>

#include "solver/bounds/worth_solving.h"
#include "solver/kernels/tile_sets.h"

namespace miner {
namespace {

// An under-promotion seldom changes a guess. Nor does the pawn move of a prover who is far ahead,
// who nearly always has one that is likely to work. Any other move counts so many times as much.
constexpr std::uint64_t kPartsOfNeededMove = 20;

// The placements that a move leads to from `origins`.
Tile AfterMove(const ExitMove& move, const Tile& origins) {
  const Piece mover = move.exit->mover;
  if (mover.role != Role::kKing) return origins;
  ByColor<Bitboard> kings;
  kings[mover.color] = Bitboard::Of(move.to);
  for (const Square from : KingAttacks(move.to))
    kings[Opposite(mover.color)] |= OtherKings(origins, mover.color, from);
  return Tile::WithKingsOn(kings[Color::kWhite], kings[Color::kBlack]);
}

}  // namespace

ExitFollower::ExitFollower(BoundStore& store, const Doubt& doubt, std::span<const LinkedExit> exits,
                           DoubtStack& below, absl::Status& status)
    : store_(store),
      material_(doubt.known->slice().material),
      is_large_(IsLarge(doubt.known->slice())),
      exits_(exits),
      below_(below),
      status_(status),
      likely_(store, exits, Claim::LikelyWins(doubt.claim.attacker()), status) {
  for (const Claim claim : {doubt.claim, doubt.claim.Contrary()}) {
    pursuits_.push_back({claim, ClaimExits(store, exits, claim, status),
                         std::vector<std::optional<BeyondExit>>(exits.size())});
    if (doubt.metric == Metric::kResult) break;
  }
}

void ExitFollower::Follow(const Board& men, Color mover, const Tile& reached) {
  for (Pursuit& pursuit : pursuits_) Follow(pursuit, men, mover, reached);
}

// An under-promotion waits for as long as the queening may work.
void ExitFollower::Follow(Pursuit& pursuit, const Board& men, Color mover, const Tile& reached) {
  const Claim claim = pursuit.claim;
  ClaimExits& wider = mover == claim.prover ? likely_ : pursuit.proved;
  ClaimExits& narrower = mover == claim.prover ? pursuit.proved : likely_;
  Tile queenings{};
  for (std::size_t number = 0; number < exits_.size(); ++number) {
    const LinkedExit& link = exits_[number];
    if (link.exit.mover.color != mover) continue;
    const bool is_queening = link.exit.promotion == Role::kQueen;
    if (is_queening) queenings = kEmptyTile;
    if (!is_queening && link.after_en_passant.empty() &&
        link.child.known->IsSettled(link.child.orientation(claim.attacker()), Metric::kResult)) {
      continue;
    }
    ForEachExitMove(link.exit, men, [&](const ExitMove& move) {
      Tile open{};
      wider.AddOrigins(open, number, move);
      open &= reached;
      if (link.exit.promotion) open -= queenings;
      if (!open.Any()) return;
      if (is_queening) queenings = open;
      Tile agreed{};
      narrower.AddOrigins(agreed, number, move);
      if (!(open -= agreed).Any()) return;
      std::optional<BeyondExit>& beyond = pursuit.beyond_exits[number];
      if (!beyond) beyond = LookBeyond(link, claim);
      Carry(*beyond, claim, move, open);
    });
  }
}

ExitFollower::BeyondExit ExitFollower::LookBeyond(const LinkedExit& link, Claim claim) const {
  BeyondExit beyond{{link.child}};
  for (const SeenSlice seen : link.after_en_passant) beyond.after_en_passant.push_back({seen});
  if (link.exit.mover.color == claim.prover ||
      link.child.known->Has(claim.Turned(link.child.orientation), Metric::kResult)) {
    return beyond;
  }
  for (Exit& exit : ExitsOf(link.exit.child, claim.prover, store_.rules())) {
    if (exit.captured.value_or(Role::kPawn) == Role::kPawn) continue;
    const SeenSlice seen = store_.Find(exit.child);
    ClaimReader likely(store_, exit.child, seen, Claim::LikelyWins(claim.attacker()), status_,
                       ClaimReader::Look::kTablesOnly);
    beyond.retorts.push_back({std::move(exit), std::move(likely), {seen}});
  }
  return beyond;
}

void ExitFollower::Carry(BeyondExit& beyond, Claim claim, const ExitMove& move,
                         const Tile& origins) {
  const Exit& exit = *move.exit;
  const bool is_own_step = exit.mover == Piece{claim.prover, Role::kPawn} && !exit.promotion;
  const bool is_needless = exit.promotion.value_or(Role::kQueen) != Role::kQueen ||
                           (is_own_step && !NeedsOwnPawnMoves(material_, claim));
  const std::uint64_t part = is_needless ? 1 : kPartsOfNeededMove;
  Tile kings = AfterMove(move, origins);
  for (std::size_t reply = 0; reply < beyond.after_en_passant.size(); ++reply) {
    Raise(beyond.after_en_passant[reply], claim,
          AfterEnPassant(move, exit.en_passant_replies[reply]), exit.mover.color, kings,
          part / 4 + 1);
  }
  // Where the prover can take a piece at once, the slice in between is not needed.
  for (Retort& retort : beyond.retorts) {
    ForEachExitMove(retort.exit, move.after, [&](const ExitMove& capture) {
      Tile works{};
      retort.likely.AddOrigins(works, capture);
      if (!(works &= kings).Any()) return;
      kings -= works;
      Raise(retort.target, claim, capture.after, exit.mover.color, AfterMove(capture, works), part);
    });
  }
  if (!kings.Any()) return;
  Raise(beyond.child, claim, move.after, Opposite(exit.mover.color), kings, part);
  if (is_own_step) beyond.child.doubt->follows_own_pawn_move = true;
}

void ExitFollower::Raise(Target& target, Claim claim, const Board& men, Color to_move,
                         const Tile& kings, std::uint64_t part) {
  const Orientation orientation = target.seen.orientation;
  if (target.doubt == nullptr) {
    target.doubt = &below_.About(*target.seen.known, claim.Turned(orientation), Metric::kResult);
    const bool is_below_large = is_large_ && !IsLarge(target.seen.known->slice());
    if (is_below_large) target.doubt->is_below_large = true;
    target.takes_positions = is_below_large || target.doubt->HasTables();
    target.is_large = IsLarge(target.seen.known->slice());
  }
  if (const Colourings seen = target.is_large ? Colourings::Of(men) : Colourings();
      !target.colourings.Includes(seen)) {
    target.colourings = target.colourings | seen;
    target.doubt->colourings |= seen.Stored(Material::Of(men), orientation).bits();
  }
  target.part += part * static_cast<std::uint64_t>(kings.Count());
  if (target.takes_positions) target.doubt->Add(orientation, men, to_move, kings);
}

void ExitFollower::AddParts(Parts& parts) const {
  const auto add = [&parts](const Target& target) {
    if (target.doubt == nullptr) return;
    const auto found = std::find_if(parts.begin(), parts.end(),
                                    [&](const auto& entry) { return entry.first == target.doubt; });
    (found == parts.end() ? parts.emplace_back(target.doubt, 0) : *found).second += target.part;
  };
  for (const Pursuit& pursuit : pursuits_) {
    for (const std::optional<BeyondExit>& beyond : pursuit.beyond_exits) {
      if (!beyond) continue;
      add(beyond->child);
      std::for_each(beyond->after_en_passant.begin(), beyond->after_en_passant.end(), add);
      for (const Retort& retort : beyond->retorts) add(retort.target);
    }
  }
}

}  // namespace miner
