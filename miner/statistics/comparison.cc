#include "miner/statistics/comparison.h"

#include <cstdlib>
#include <functional>
#include <map>
#include <tuple>

#include "miner/statistics/extremes.h"
#include "platform/status.h"
#include "tbb/enumerable_thread_specific.h"

namespace miner {
namespace {

enum class ChangeKind : std::uint8_t { kNone, kOutcome, kShorter, kLonger };

struct ChangeTally {
  Histogram plies;
  Extremes extremes;
};

// By the outcomes before and after, the best first.
using ChangeTallies =
    std::map<std::tuple<Outcome, Outcome, ChangeKind>, ChangeTally, std::greater<>>;

std::pair<ChangeKind, int> ChangeOf(Value before, Value after) {
  if (before.outcome != after.outcome) {
    return {ChangeKind::kOutcome, (after.outcome == Outcome::kDraw ? before : after).depth.count()};
  }
  const int added = after.depth.count() - before.depth.count();
  if (added == 0) return {ChangeKind::kNone, 0};
  return {added < 0 ? ChangeKind::kShorter : ChangeKind::kLonger, std::abs(added)};
}

class SideComparer {
 public:
  SideComparer(Tablebase& codex, Tablebase& variant, const StatisticsRequest& request,
               Color to_move)
      : codex_(codex), variant_(variant), request_(request), family_(request.family) {
    family_.to_move = to_move;
  }

  absl::StatusOr<std::vector<Transition>> Compare(Progress* progress) {
    MINER_ASSIGN_OR_RETURN(const FamilyTiles tiles, FamilyTiles::Of(family_));
    MINER_RETURN_IF_ERROR(tiles.Solve(variant_, request_.metric));
    MINER_RETURN_IF_ERROR(tiles.Solve(codex_, request_.metric));
    MINER_RETURN_IF_ERROR(TakeCensus(
        tiles, request_.counting, Rules::kCodex,
        [this](const CensusTile& tile) { return Tally(tile); }, progress));

    ChangeTallies sum;
    for (const ChangeTallies& part : tallies_) {
      for (const auto& [key, tally] : part) {
        AddHistogram(Entry(sum, key).plies, tally.plies);
        Entry(sum, key).extremes.Merge(tally.extremes);
      }
    }
    return Transitions(sum);
  }

 private:
  ChangeTally& Entry(ChangeTallies& tallies, const ChangeTallies::key_type& key) const {
    return tallies.try_emplace(key, ChangeTally{{}, Extremes(request_.examples)}).first->second;
  }

  absl::Status Tally(const CensusTile& tile) {
    MINER_ASSIGN_OR_RETURN(const std::vector<ValuedTile> old_parts,
                           codex_.ProbeTile(tile.men, family_.to_move, request_.metric));
    MINER_ASSIGN_OR_RETURN(const std::vector<ValuedTile> new_parts,
                           variant_.ProbeTile(tile.men, family_.to_move, request_.metric));
    ChangeTallies& tallies = tallies_.local();
    for (const ValuedTile& before : old_parts) {
      for (const ValuedTile& after : new_parts) {
        const Tile kings = before.kings & after.kings;
        const std::uint64_t count = kings.Any() ? tile.Count(kings) : 0;
        if (count == 0) continue;
        const auto [kind, plies] = ChangeOf(before.value, after.value);
        ChangeTally& tally = Entry(tallies, {before.value.outcome, after.value.outcome, kind});
        tally.plies[plies] += count;
        if (kind != ChangeKind::kNone) tally.extremes.Offer(plies, tile, kings);
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<ChangeProfile> Profile(const ChangeTally& tally) {
    ChangeProfile profile{tally.plies, {}};
    for (const Position& position :
         tally.extremes.Positions(family_, request_.counting, Rules::kCodex)) {
      MINER_ASSIGN_OR_RETURN(const Value before, codex_.Probe(position, request_.metric));
      MINER_ASSIGN_OR_RETURN(const Value after, variant_.Probe(position, request_.metric));
      profile.extremes.push_back({position, before, after});
    }
    return profile;
  }

  absl::StatusOr<std::vector<Transition>> Transitions(const ChangeTallies& tallies) {
    std::vector<Transition> transitions;
    for (const auto& [key, tally] : tallies) {
      const auto [before, after, kind] = key;
      if (transitions.empty() || transitions.back().before != before ||
          transitions.back().after != after) {
        transitions.push_back({.before = before, .after = after});
      }
      Transition& transition = transitions.back();
      transition.positions += Total(tally.plies);
      MINER_ASSIGN_OR_RETURN(ChangeProfile profile, Profile(tally));
      if (kind == ChangeKind::kOutcome) {
        transition.depth = std::move(profile);
      } else if (kind != ChangeKind::kNone) {
        (kind == ChangeKind::kShorter ? transition.shorter : transition.longer) =
            std::move(profile);
      }
    }
    return transitions;
  }

  Tablebase& codex_;
  Tablebase& variant_;
  const StatisticsRequest& request_;
  Family family_;
  tbb::enumerable_thread_specific<ChangeTallies> tallies_;
};

}  // namespace

absl::StatusOr<Comparison> CompareRules(Tablebase& codex, Tablebase& variant,
                                        const StatisticsRequest& request, Progress* progress) {
  Comparison comparison{.request = request, .rules = variant.rules()};
  for (const Color color : kColors) {
    MINER_ASSIGN_OR_RETURN(comparison.to_move[color],
                           SideComparer(codex, variant, request, color).Compare(progress));
  }
  return comparison;
}

}  // namespace miner
