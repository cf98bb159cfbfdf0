// The oracle for what lies past the tables. It takes each position from the first source that has
// it: a stored table, Syzygy files, remote tables, bounds, and last a search into the small tables.
#pragma once

#include <optional>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "solver/bounds/bounds.h"
#include "solver/proofs/proof_search.h"
#include "solver/proofs/remote_tables.h"

namespace miner {

// With more, so few searches succeed that they are tried only on over twice the usual budget.
inline constexpr int kMostMenSearchedUnasked = kMostMenOfSearchTables + 3;

// For one thread, but within ForEach. It proves results and DTZ, under rules with no lesser
// outcomes. Until it is given a budget it only reads.
class Prover final : public Oracle {
 public:
  explicit Prover(Tablebase& tablebase);

  // As Bounds::ChargeTo. The search gets its own budget, in proportion to `search_tiles`.
  void ChargeTo(const Purpose& purpose, std::uint64_t bounds_tiles, std::uint64_t search_tiles);
  void ChargeTo(const Purpose& purpose, std::uint64_t tiles) { ChargeTo(purpose, tiles, tiles); }
  // One question usually takes at most this part of what is left of the budget.
  void AllowOnePartIn(std::uint64_t parts) { parts_ = parts; }
  // From now on these are asked first about what is open. They must outlive it.
  void Consult(RemoteTables& remote) { remote_ = &remote; }
  // The positions of which they have said anything.
  [[nodiscard]] std::size_t remote_results() const { return told_.size(); }
  // As Bounds::Save.
  absl::Status Save() { return bounds_ ? bounds_->Save() : absl::OkStatus(); }

  // For questions about whole tiles, which only they settle. The rules must have bounds.
  [[nodiscard]] Bounds& bounds() { return bounds_.value(); }

  [[nodiscard]] Rules rules() const override { return tablebase_.rules(); }
  [[nodiscard]] Source SourceOf(const Position& position) override;
  absl::StatusOr<Knowledge> Look(const Position& position, Metric metric) override;
  absl::Status LookAtTile(const Board& men, Color to_move, Metric metric,
                          TileVisit visit) override {
    return bounds().VisitTile(men, to_move, metric, visit);
  }
  absl::StatusOr<Settlement> Settle(std::span<const Position> positions,
                                    const Question& question) override;
  [[nodiscard]] std::uint64_t spent() const override { return bounds_ ? bounds_->spent() : 0; }
  absl::StatusOr<Value> Probe(const Position& position, Metric metric) override;
  absl::StatusOr<bool> Gets(const Position& position, Color side, Outcome least) override;

  // All threads go as far as they can with what is known. Then the steps that have met an open
  // question take turns, in their order, since what a budget buys depends on that.
  absl::Status ForEach(std::uint64_t count, Step step, Progress* progress,
                       std::string_view task) override;

 private:
  // What becomes of an open question.
  enum class Asking : std::uint8_t { kSettles, kWaits, kIsRefused };

  absl::StatusOr<Knowledge> LookAtBounds(const Position& position, Metric metric);
  absl::StatusOr<Knowledge> LookWithEnPassant(const Position& position, Metric metric);
  // What remote tables and the search have said.
  [[nodiscard]] Knowledge Recall(const Position& position) const;
  absl::Status AskRemote(std::span<const Position> positions, const Question& question);
  absl::StatusOr<Settlement> Refine(std::span<const Position> positions, const Question& question);
  // These two say whether they have left nothing open.
  absl::StatusOr<bool> Search(std::span<const Position> positions, std::optional<Color> winner);
  absl::StatusOr<bool> Search(const Position& position, Color winner);
  // Settles the question, unless that has failed before, and refuses if it is still open.
  absl::StatusOr<Knowledge> Ask(const Position& position, const Question& question);

  Tablebase& tablebase_;
  std::optional<Bounds> bounds_;
  ProofSearch search_;
  RemoteTables* remote_ = nullptr;
  absl::flat_hash_set<Position> asked_of_remote_;
  absl::flat_hash_map<Position, Knowledge> told_;
  std::uint64_t parts_ = 3;
  std::uint64_t positions_of_one_search_ = 0;
  std::uint64_t positions_left_ = 0;
  int most_men_searched_ = 0;
  std::uint64_t proofs_by_search_ = 0;
  absl::flat_hash_map<std::pair<Position, Color>, std::uint64_t> proofs_when_searched_;
  Asking asking_ = Asking::kSettles;
  absl::flat_hash_map<std::tuple<Position, std::optional<Color>, Metric>, Settlement> failures_;
};

}  // namespace miner
