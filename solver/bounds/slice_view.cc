#include "solver/bounds/slice_view.h"

#include "platform/status.h"

namespace miner {

SliceView::SliceView(BoundStore& store, const Slice& slice, Metric metric)
    : slice_(slice), metric_(metric) {
  const SeenSlice seen = store.Find(slice);
  for (const Color attacker : kColors)
    attacks_.emplace_back(store, slice, seen, attacker, metric, status_);
}

absl::StatusOr<Knowledge> SliceView::Look(const Position& position) {
  AttackReader& own = attacks_[static_cast<std::size_t>(position.turn())];
  AttackReader& other = attacks_[static_cast<std::size_t>(Opposite(position.turn()))];
  Knowledge enclosure;
  if (const bool wins = own.IsSure(position); wins || other.IsSure(position)) {
    AttackReader& winner = wins ? own : other;
    enclosure = Knowledge::Of(wins ? Outcome::kWin : Outcome::kLoss);
    enclosure.most = winner.DepthAt(Aim::kWin, position);
    enclosure.fewest = winner.DepthAt(Aim::kHold, position).value_or(Plies());
  } else {
    if (!own.IsPossible(position)) enclosure.at_most = Outcome::kDraw;
    if (!other.IsPossible(position)) enclosure.at_least = Outcome::kDraw;
  }
  MINER_RETURN_IF_ERROR(status_);
  return enclosure;
}

absl::Status SliceView::VisitTile(const Board& men, Color to_move, Oracle::TileVisit visit) {
  std::vector<std::pair<Knowledge, Tile>> parts;
  const auto add = [&parts](const Knowledge& enclosure, const Tile& kings) {
    if (kings.Any()) parts.emplace_back(enclosure, kings);
  };
  Tile rest = LegalKings(men, to_move);
  ByColor<Tile> possible;
  for (const Color attacker : kColors) {
    AttackReader& attack = attacks_[static_cast<std::size_t>(attacker)];
    const Outcome outcome = attacker == to_move ? Outcome::kWin : Outcome::kLoss;
    const auto divide = [&](std::optional<Plies> most, const Tile& kings) {
      const auto show = [&](Plies fewest, const Tile& part) {
        add({outcome, outcome, fewest, most}, part);
      };
      show(Plies(), attack.VisitDepths(Aim::kHold, men, to_move, kings, show));
    };
    const Tile sure = attack.Sure(men, to_move);
    const Tile open = attack.Open(men, to_move);
    const auto show_exact = [&](Plies depth, const Tile& part) {
      add(Knowledge::WithDepth({outcome, depth}), part - open);
      if (const Tile doubtful = part & open; doubtful.Any()) divide(depth, doubtful);
    };
    divide(std::nullopt, attack.VisitDepths(Aim::kWin, men, to_move, sure, show_exact));
    possible[attacker] = attack.Possible(men, to_move);
    rest -= sure;
  }
  const Tile may_win = rest & possible[to_move];
  const Tile may_lose = rest & possible[Opposite(to_move)];
  add(Knowledge::Of(Outcome::kDraw), rest - may_win - may_lose);
  add({Outcome::kDraw, Outcome::kWin}, may_win - may_lose);
  add({Outcome::kLoss, Outcome::kDraw}, may_lose - may_win);
  add({}, may_win & may_lose);
  MINER_RETURN_IF_ERROR(status_);
  for (const auto& [enclosure, kings] : parts) visit(enclosure, kings);
  return absl::OkStatus();
}

}  // namespace miner
