#include "solver/bounds/refinement.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "platform/status.h"
#include "solver/bounds/claim_solver.h"
#include "solver/bounds/doubt_tracer.h"
#include "solver/bounds/pass.h"

namespace miner {
namespace {

// A round's new tables may cost the most of: this much, so many passes over the query's own slices
// or over what was carried, and half of all that went before.
constexpr std::uint64_t kLeastAllowance = 2000;
constexpr std::uint64_t kPassesOverQuery = 24;
constexpr std::uint64_t kPassesOverCarried = 3;
constexpr std::uint64_t kLeastBroadDoubts = 100'000;
// How often a round is begun again because tables were found damaged or gone.
constexpr int kMostLostRounds = 50;

class Refiner {
 public:
  // An errand is the part of another query that lies in small slices.
  Refiner(BoundStore& store, SliceWorkers& workers, const Query& query, std::uint64_t most_tiles,
          bool is_errand = false)
      : store_(store), workers_(workers), query_(query), most_(most_tiles), is_errand_(is_errand) {}

  absl::StatusOr<Settlement> Run(absl::FunctionRef<absl::Status(Spending)> charge) {
    for (int lost_rounds = 0, rounds = 0; rounds != query_.most_rounds; ++rounds) {
      const std::uint64_t before = spent_;
      const absl::StatusOr<std::optional<Settlement>> end = Round();
      MINER_RETURN_IF_ERROR(charge({doubts_, spent_ - before}));
      if (absl::IsNotFound(end.status())) {
        if (++lost_rounds == kMostLostRounds) return absl::UnavailableError(end.status().message());
        continue;
      }
      MINER_RETURN_IF_ERROR(end.status());
      if (const std::optional<Settlement> ending = *end) return *ending;
    }
    return Settlement::kOverBudget;
  }

 private:
  [[nodiscard]] std::uint64_t Left() const { return most_ - std::min(most_, spent_); }

  // Doubts fall by a like factor in each round.
  void Report() const {
    if (query_.task.empty()) return;
    const double settled = 1 - std::log1p(static_cast<double>(doubts_)) /
                                   std::log1p(static_cast<double>(first_doubts_));
    const double used = static_cast<double>(spent_) / static_cast<double>(most_);
    store_.progress().Advance(query_.task, std::min(0.999, std::max(settled, used)));
  }

  // Nothing if another round is due.
  absl::StatusOr<std::optional<Settlement>> Round() {
    MINER_ASSIGN_OR_RETURN(DoubtTrace found,
                           tracer_.Trace(2 * last_price_ > Left() ? 0 : Left(), spent_));
    doubts_ = found.doubts;
    first_doubts_ = std::max(first_doubts_, doubts_);
    if (doubts_ == 0)
      return tracer_.is_beyond_solver() ? Settlement::kBeyondSolver : Settlement::kSettled;
    // Whatever was carried may have to be solved again: under DTZ, for both bounds.
    const std::uint64_t reserve = found.price * (query_.metric == Metric::kResult ? 1 : 2);
    if (found.is_cut_short || reserve >= Left()) return Settlement::kOverBudget;
    last_price_ = found.price;

    const std::uint64_t before = spent_;
    const bool is_broad = !is_errand_ && first_doubts_ >= kLeastBroadDoubts;
    if (!is_broad && 2 * found.large_price > found.price)
      MINER_RETURN_IF_ERROR(
          RunErrands(found, std::min(2 * found.large_price, (Left() - reserve) / 2)));
    const bool awaits_errands = spent_ - before > found.large_price / 2;
    const std::uint64_t allowance =
        std::max({kLeastAllowance, kPassesOverQuery * tracer_.own_price(),
                  kPassesOverCarried * found.price, spent_ / 2});
    MINER_ASSIGN_OR_RETURN(Shortlist list,
                           MakeShortlist(store_, std::move(found.lacking),
                                         {awaits_errands ? 0 : allowance, Left() - reserve,
                                          store_.shared().memory_bytes(), is_broad, !is_errand_}));
    //  Guesses serve only the next round.
    const bool is_last = Left() - list.price < 4 * found.price;
    for (const Want& want : found.carried) {
      TableSet& tables = list.tables[want.known];
      tables.Add(want.claim, want.metric);
      if (!is_last || want.metric != Metric::kResult)
        tables.Add(Doubt::Counterpart(want.claim, want.metric), want.metric);
    }
    MINER_RETURN_IF_ERROR(Solve(list));
    if (spent_ > before) return std::nullopt;
    return list.price_of_rest == 0 && !is_last ? Settlement::kBeyondSolver
                                               : Settlement::kOverBudget;
  }

  // Each round costs several passes over the large slices, so what they lead to gets rounds of its
  // own.
  absl::Status RunErrands(const DoubtTrace& found, std::uint64_t most_tiles) {
    const std::uint64_t limit = spent_ + most_tiles;
    for (const Color attacker : kColors) {
      const auto& by_slice = found.below_large[attacker];
      std::vector<Slice> slices;
      for (const auto& [slice, tiles] : by_slice) slices.push_back(slice);
      const auto list = [&by_slice](const Slice& slice, Query::TileVisit visit) {
        for (const OpenTile& tile : by_slice.at(slice)) visit(tile.men, tile.to_move, tile.kings);
      };
      const Query errand{.slices = slices,
                         .positions = list,
                         .attackers = {{attacker == Color::kWhite, attacker == Color::kBlack}}};
      const bool shares = attacker == Color::kWhite && !found.below_large[Color::kBlack].empty();
      const auto charge = [this](Spending round) {
        spent_ += round.tiles;
        return absl::OkStatus();
      };
      MINER_RETURN_IF_ERROR(Refiner(store_, workers_, errand,
                                    (limit - std::min(limit, spent_)) / (shares ? 2 : 1),
                                    /*is_errand=*/true)
                                .Run(charge)
                                .status());
    }
    return absl::OkStatus();
  }

  absl::Status Solve(const Shortlist& list) {
    std::map<std::size_t, std::vector<KnownSlice*>> layers;
    for (const auto& [known, tables] : list.tables)
      layers[HeightOf(known->slice())].push_back(known);
    for (const auto& [height, layer] : layers) {
      std::atomic<std::uint64_t> price = 0;
      const auto solve = [&, &slices = layer](ThreadSpace& space, std::size_t number) {
        return SolveTables(space, *slices[number], list.tables.at(slices[number]), price);
      };
      absl::Status status = workers_.Run({layer.data(), layer.size()}, solve);
      spent_ += price;
      MINER_RETURN_IF_ERROR(status);
      Report();
    }
    return absl::OkStatus();
  }

  // Depths come first, since they bring the results with them.
  absl::Status SolveTables(ThreadSpace& space, KnownSlice& known, TableSet tables,
                           std::atomic<std::uint64_t>& price) {
    std::optional<std::vector<LinkedExit>> exits;
    for (const Claim claim : kClaims) {
      for (const Metric metric : {Metric::kDtz, Metric::kResult}) {
        if (!tables.Has(claim, metric)) continue;
        if (!exits) exits = LinkExits(store_, known);
        MINER_ASSIGN_OR_RETURN(const bool solved, SolveClaim(space, known, *exits, claim, metric));
        if (solved) price += PriceOfPass(store_, known);
      }
    }
    return absl::OkStatus();
  }

  BoundStore& store_;
  SliceWorkers& workers_;
  const Query& query_;
  std::uint64_t most_;
  bool is_errand_;
  DoubtTracer tracer_{store_, workers_, query_};
  std::uint64_t spent_ = 0;
  std::uint64_t last_price_ = 0;  // Of carrying, in the round before.
  std::uint64_t doubts_ = 0;
  std::uint64_t first_doubts_ = 0;
};

}  // namespace

absl::StatusOr<Settlement> Refine(BoundStore& store, const Query& query, std::uint64_t most_tiles,
                                  absl::FunctionRef<absl::Status(Spending)> charge) {
  SliceWorkers workers(store, query);
  return Refiner(store, workers, query, most_tiles).Run(charge);
}

}  // namespace miner
