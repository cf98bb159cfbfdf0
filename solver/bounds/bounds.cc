#include "solver/bounds.h"

#include <chrono>

#include "platform/status.h"
#include "platform/thread_shares.h"
#include "solver/bounds/refinement.h"
#include "solver/bounds/slice_view.h"

namespace miner {
namespace {

// A killed run loses about this much, or one round.
constexpr std::chrono::seconds kSaveInterval{60};

}  // namespace

class Bounds::State {
 public:
  explicit State(const TablebaseOptions& options)
      : store(*options.shared, options.rules,
              options.progress != nullptr ? *options.progress : silence),
        usable_views_(options.memory_bytes < (std::uint64_t{512} << 20) ? 1 : Views().size()) {}

  // A table that is lost is forgotten, so a new view does without it.
  template <typename Read>
  auto WithView(const Slice& slice, Metric metric, Read read) {
    std::unique_ptr<SliceView>& view =
        views.local()[absl::Hash<std::pair<Slice, Metric>>()({slice, metric}) % usable_views_];
    while (true) {
      if (!view || !view->Shows(slice, metric))
        view = std::make_unique<SliceView>(store, slice, metric);
      auto answer = read(*view);
      if (view->Shows(slice, metric)) return answer;
    }
  }

  absl::Status Save() {
    saved_at = std::chrono::steady_clock::now();
    return store.Save();
  }

  using Views = std::array<std::unique_ptr<SliceView>, 32>;

  Progress silence;
  BoundStore store;
  std::uint64_t purpose = 0;
  std::uint64_t budget = 0;
  std::chrono::steady_clock::time_point saved_at = std::chrono::steady_clock::now();
  ThreadShares<Views> views;

 private:
  std::size_t usable_views_;  // They hold blocks that the cache cannot free.
};

Bounds::Bounds(const Tablebase& tablebase) : state_(std::make_unique<State>(tablebase.options())) {
  assert(HasBounds(tablebase.rules()));
}

Bounds::~Bounds() { Save().IgnoreError(); }

Rules Bounds::rules() const { return state_->store.rules(); }

void Bounds::ChargeTo(std::string_view purpose, std::uint64_t budget) {
  state_->purpose = Checksum(std::as_bytes(std::span(purpose)));
  state_->budget = budget;
}

std::vector<Spending> Bounds::History() const { return state_->store.SpendingOn(state_->purpose); }

std::uint64_t Bounds::spent() const {
  std::uint64_t tiles = 0;
  for (const Spending& round : History()) tiles += round.tiles;
  return tiles;
}

bool Bounds::IsStored(const Slice& slice) {
  return state_->store.Find(slice).known->IsStored(Metric::kResult);
}

std::uint64_t Bounds::left() const { return state_->budget - std::min(state_->budget, spent()); }

absl::StatusOr<Refined> Bounds::Refine(const Query& query, std::uint64_t most_tiles) {
  State& state = *state_;
  state.views.clear();
  const auto charge = [&](Spending round) {
    if (query.task.empty()) round.doubts = 0;
    if (round.tiles > 0) state.store.Spend(state.purpose, round);
    const bool is_due = std::chrono::steady_clock::now() - state.saved_at > kSaveInterval;
    return is_due ? state.Save() : absl::OkStatus();
  };
  return miner::Refine(state.store, query, std::min(most_tiles, left()), charge);
}

absl::StatusOr<Enclosure> Bounds::Enclose(const Position& position, Metric metric) {
  assert(position.castling_rooks().Empty() && !position.en_passant());
  return state_->WithView(Slice::Of(position.board()), metric,
                          [&](SliceView& view) { return view.Enclose(position); });
}

absl::Status Bounds::VisitTile(const Board& men, Color to_move, Metric metric, PartVisit visit) {
  return state_->WithView(Slice::Of(men), metric,
                          [&](SliceView& view) { return view.VisitTile(men, to_move, visit); });
}

absl::Status Bounds::Save() { return state_->Save(); }

}  // namespace miner
