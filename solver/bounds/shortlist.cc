#include "solver/bounds/shortlist.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "platform/status.h"
#include "solver/bounds/claim_exits.h"
#include "solver/bounds/pass.h"
#include "solver/bounds/thread_space.h"

namespace miner {
namespace {

constexpr std::uint64_t kPartsOfLightWants = 8;

// Most doubts end with the claim's own table, so its counterpart waits unless it costs next to
// nothing.
absl::InlinedVector<Claim, 2> ClaimsToTry(const Want& want) {
  const KnownSlice& known = *want.known;
  const Claim counterpart = Doubt::Counterpart(want.claim, want.metric);
  if (known.Has(want.claim, want.metric)) return {counterpart};
  const Material& material = known.slice().material;
  if (want.metric != Metric::kResult || TileIndex::PieceCount(material) == 0)
    return {want.claim, counterpart};
  return {want.claim};
}

// Whoever wins also holds, so a table that is wanted anyway may answer both doubts.
void PreferWins(std::vector<Want>& wants) {
  absl::flat_hash_set<std::pair<const KnownSlice*, Color>> wins;
  for (const Want& want : wants) {
    if (want.claim.aim == Aim::kWin && !want.known->Has(want.claim, Metric::kResult))
      wins.emplace(want.known, want.claim.prover);
  }
  for (Want& want : wants) {
    if (TileIndex::PieceCount(want.known->slice().material) > 0 &&
        !want.known->Has(want.claim, Metric::kResult) &&
        wins.contains({want.known, want.claim.prover})) {
      want.claim.aim = Aim::kWin;
    }
  }
}

class Shortlister {
 public:
  Shortlister(BoundStore& store, const ShortlistLimits& limits) : store_(store), limits_(limits) {}

  absl::StatusOr<Shortlist> Make(std::vector<Want> wants) && {
    std::erase_if(wants, [this](const Want& want) {
      return !Fits(want.known->slice(), want.metric) ||
             (want.known->Has(want.claim, want.metric) &&
              want.known->Has(Doubt::Counterpart(want.claim, want.metric), want.metric));
    });
    PreferWins(wants);
    std::vector<std::pair<double, const Want*>> ranked;
    ranked.reserve(wants.size());
    for (const Want& want : wants) {
      ranked.emplace_back(
          static_cast<double>(want.weight) / static_cast<double>(PriceOfPass(store_, *want.known)),
          &want);
    }
    std::sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) {
      if (a.first != b.first) return a.first > b.first;
      return std::tie(a.second->known->slice(), a.second->claim, a.second->metric) <
             std::tie(b.second->known->slice(), b.second->claim, b.second->metric);
    });
    // A few positions may all turn on one wrong guess, so for them what weighs little waits.
    std::uint64_t light = 0;
    for (const Want& want : wants) light += limits_.is_broad ? 0 : want.weight / kPartsOfLightWants;
    std::size_t heavy = ranked.size();
    for (; heavy > 1 && ranked[heavy - 1].second->weight < light; --heavy)
      light -= ranked[heavy - 1].second->weight;
    for (std::size_t place = 0; place < ranked.size(); ++place) {
      const Want* const want = ranked[place].second;
      MINER_RETURN_IF_ERROR(CheckNotStopped(&store_.progress()));
      const bool has_allowance =
          list_.price <
          (place < heavy ? limits_.allowance : limits_.allowance / kPartsOfLightWants);
      for (const Claim claim : ClaimsToTry(*want)) {
        if (has_allowance) Enter(*want, claim);
        if (!IsProvided(*want->known, claim, want->metric))
          list_.price_of_rest += PriceOfPass(store_, *want->known);
      }
    }
    return std::move(list_);
  }

 private:
  struct Entry {
    KnownSlice* known;
    Claim claim;
    Metric metric;
    Scope scope;
    Claim served;  // Whose scope it is: a guess goes as far as the claim that it guides.
  };

  [[nodiscard]] bool Fits(const Slice& slice, Metric metric) {
    const auto [entry, is_new] = fits_.try_emplace({slice.material, metric});
    if (is_new)
      entry->second = (limits_.allows_large || !IsLarge(slice)) &&
                      CanPass(slice, metric, store_.rules(), limits_.memory_bytes);
    return entry->second;
  }

  [[nodiscard]] bool IsProvided(KnownSlice& known, Claim claim, Metric metric) const {
    if (known.Has(claim, metric)) return true;
    const auto listed = list_.tables.find(&known);
    return listed != list_.tables.end() &&
           (listed->second.Has(claim, metric) ||
            (claim.aim != Aim::kGuess && listed->second.Has(claim, Metric::kDtz)));
  }

  void Enter(const Want& want, Claim claim) {
    KnownSlice& known = *want.known;
    const Metric metric = want.metric;
    const std::uint64_t own = PriceOfPass(store_, known);
    if (IsProvided(known, claim, metric) || own > limits_.most - list_.price) return;
    // No one doubt may take most of what is left, unless the table alone does.
    const std::uint64_t room = std::max(own, (limits_.most - list_.price) / 3);
    for (const Scope scope :
         {Scope::kWithOwnPawnMoves, Scope::kUsual, Scope::kFewerPieces, Scope::kAlone}) {
      if (scope == Scope::kWithOwnPawnMoves && !want.follows_own_pawn_move) continue;
      if (TryToEnter({&known, claim, metric, scope, claim.aim == Aim::kGuess ? want.claim : claim},
                     room))
        return;
    }
  }

  // A capture en passant takes no bishop.
  static void NeedBelow(const KnownSlice& known, const LinkedExit& link) {
    const Colourings after = known.needed().After(known.slice().material, link.exit);
    const auto need = [&](SeenSlice seen) {
      seen.known->Need(after.Stored(link.exit.child.material, seen.orientation));
    };
    need(link.child);
    std::ranges::for_each(link.after_en_passant, need);
  }

  bool TryToEnter(const Entry& first, std::uint64_t room) {
    std::vector<Entry> entered;
    std::uint64_t price = 0;
    const auto enter = [&](const Entry& entry) {
      if (IsProvided(*entry.known, entry.claim, entry.metric) ||
          !Fits(entry.known->slice(), entry.metric)) {
        return;
      }
      list_.tables[entry.known].Add(entry.claim, entry.metric);
      entered.push_back(entry);
      price += PriceOfPass(store_, *entry.known);
    };
    enter(first);
    for (std::size_t next = 0; next < entered.size() && price <= room; ++next) {
      const Entry entry = entered[next];
      const Slice& slice = entry.known->slice();
      const auto enter_below = [&](SeenSlice seen) {
        const bool is_alike = TileIndex::PieceCount(seen.known->slice().material) ==
                              TileIndex::PieceCount(slice.material);
        enter({seen.known, entry.claim.Turned(seen.orientation), Metric::kResult,
               is_alike ? entry.scope : Scope::kUsual, entry.served.Turned(seen.orientation)});
      };
      for (const LinkedExit& link : LinkExits(store_, *entry.known)) {
        const bool is_queening = limits_.is_broad && entry.claim.aim == Aim::kWin &&
                                 IsFirstQueening(slice, link.exit, entry.claim.prover);
        if (!is_queening && !IsInScope(slice, link.exit, entry.served, entry.scope)) continue;
        if (IsLarge(link.exit.child)) NeedBelow(*entry.known, link);
        enter_below(link.child);
        std::for_each(link.after_en_passant.begin(), link.after_en_passant.end(), enter_below);
      }
    }
    if (price <= room) {
      list_.price += price;
      return true;
    }
    for (const Entry& entry : entered) list_.tables[entry.known].Remove(entry.claim, entry.metric);
    return false;
  }

  BoundStore& store_;
  ShortlistLimits limits_;
  Shortlist list_;
  absl::flat_hash_map<std::pair<Material, Metric>, bool> fits_;
};

}  // namespace

absl::StatusOr<Shortlist> MakeShortlist(BoundStore& store, std::vector<Want> wants,
                                        const ShortlistLimits& limits) {
  return Shortlister(store, limits).Make(std::move(wants));
}

}  // namespace miner
