#include "solver/syzygy/file_play.h"

#include <algorithm>
#include <map>

#include "platform/status.h"
#include "solver/probing/castling_search.h"

namespace miner {
namespace {

class FileProber final : public Prober {
 public:
  explicit FileProber(SyzygyFiles& files) : files_(files) {}

  [[nodiscard]] Rules rules() const override { return Rules::kCodex; }

  absl::StatusOr<Value> Probe(const Position& position, Metric metric) override {
    if (metric != Metric::kResult) return absl::InternalError("Syzygy files have no exact depths");
    if (position.castling_rooks().Any()) return castling_.Probe(*this, position, metric);
    MINER_ASSIGN_OR_RETURN(const Outcome outcome, files_.Probe(position));
    return Value{outcome};
  }

 private:
  SyzygyFiles& files_;
  CastlingSearch castling_;
};

Depths RoundedDepthsOf(Value result, std::optional<RoundedDtz> dtz) {
  return {result, std::nullopt, result.outcome == Outcome::kDraw ? std::nullopt : dtz};
}

bool SeemsBetter(const ProbedMove& a, const ProbedMove& b) {
  const Outcome outcome = a.depths.dtz.outcome;
  if (outcome != b.depths.dtz.outcome) return outcome > b.depths.dtz.outcome;
  return outcome == Outcome::kWin ? a.depths.rounded_dtz < b.depths.rounded_dtz
                                  : a.depths.rounded_dtz > b.depths.rounded_dtz;
}

}  // namespace

absl::StatusOr<ProbedPosition> ProbeInFiles(SyzygyFiles& files, const Position& position) {
  FileProber prober(files);
  MINER_ASSIGN_OR_RETURN(const Value result, prober.Probe(position, Metric::kResult));
  MINER_ASSIGN_OR_RETURN(const auto ranked, RankMoves(prober, position, Metric::kResult));
  MINER_ASSIGN_OR_RETURN(const std::optional<RoundedDepths> depths, files.ProbeDepths(position));

  std::optional<RoundedDtz> own;
  std::map<Move, std::optional<RoundedDtz>> of_move;
  if (depths) {
    own = depths->position;
    of_move.insert(depths->moves.begin(), depths->moves.end());
  }
  ProbedPosition probed{position, Rules::kCodex, RoundedDepthsOf(result, own), {}, {}};
  probed.has_exact_depths = false;
  probed.line_is_cut = result.outcome != Outcome::kDraw && !ranked.empty();
  for (const RankedMove& move : ranked) {
    probed.moves.push_back({move.move, RoundedDepthsOf(move.value, of_move[move.move])});
  }
  std::stable_sort(probed.moves.begin(), probed.moves.end(), SeemsBetter);
  if (ranked.size() > 1) probed.moves.front().is_only_move = ranked[0].value != ranked[1].value;
  return probed;
}

}  // namespace miner
