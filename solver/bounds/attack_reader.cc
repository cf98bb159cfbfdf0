#include "solver/bounds/attack_reader.h"

#include "solver/kernels/tile_sets.h"

namespace miner {

AttackReader::AttackReader(BoundStore& store, const Slice& slice, SeenSlice seen, Color attacker,
                           Metric metric, absl::Status& status)
    : attacker_(attacker),
      sure_(store, slice, seen, Claim::SureWins(attacker), status),
      possible_(store, slice, seen, Claim::PossibleWins(attacker), status) {
  if (metric == Metric::kResult) return;
  for (const Claim claim : {Claim::SureWins(attacker), Claim::PossibleWins(attacker)})
    depths_.emplace_back(store, slice, seen, claim, status, ClaimReader::Look::kTablesOnly, metric);
}

Tile AttackReader::Won(ClaimReader& reader, const Board& men, Color to_move) const {
  if (to_move != attacker_) return reader.Gained(men, to_move);
  return LegalKings(men, to_move) - reader.Gained(men, to_move);
}

ClaimReader* AttackReader::DepthsOf(Aim aim) {
  if (depths_.empty()) return nullptr;
  ClaimReader& reader = depths_[static_cast<std::size_t>(aim)];
  return reader.has_table() ? &reader : nullptr;
}

Tile AttackReader::Open(const Board& men, Color to_move) {
  if (depths_.empty()) {
    Tile open = sure_.Gained(men, to_move);
    Flip(open, possible_.Gained(men, to_move));
    return open;
  }
  Tile possible = Possible(men, to_move);
  ClaimReader* const longest = DepthsOf(Aim::kWin);
  ClaimReader* const shortest = DepthsOf(Aim::kHold);
  if (longest == nullptr || shortest == nullptr || !possible.Any()) return possible;
  Tile known = Won(*longest, men, to_move);
  std::array<DepthPlanes, 2> depths;
  longest->ReadDepths(men, to_move, depths[0]);
  shortest->ReadDepths(men, to_move, depths[1]);
  depths[0].Widen(depths[1].digits());
  depths[1].Widen(depths[0].digits());
  for (std::size_t digit = 0; digit < depths[0].digits(); ++digit) {
    Flip(depths[0][digit], depths[1][digit]);
    known -= depths[0][digit];
  }
  return possible -= known;
}

Tile AttackReader::VisitDepths(Aim aim, const Board& men, Color to_move, const Tile& kings,
                               DepthVisit visit) {
  ClaimReader* const reader = DepthsOf(aim);
  if (reader == nullptr) return kings;
  const Tile won = Won(*reader, men, to_move) & kings;
  if (!won.Any()) return kings;
  DepthPlanes depths;
  reader->ReadDepths(men, to_move, depths);
  depths.ForEachDepth(won, [&](int code, const Tile& part) {
    visit(Plies(code ^ DepthMask(Metric::kDtz, to_move == attacker_)), part);
  });
  return kings - won;
}

std::optional<Plies> AttackReader::DepthAt(Aim aim, const Position& position) {
  ClaimReader* const reader = DepthsOf(aim);
  if (reader == nullptr || !IsWon(*reader, position)) return std::nullopt;
  return reader->DepthAt(position);
}

}  // namespace miner
