#include "workbench/family/run_tables.h"

#include "chess/play/symmetry.h"
#include "heuristics/scoring/zugzwang.h"
#include "miner/mining/studies.h"
#include "platform/status.h"
#include "solver/values/refusal.h"
#include "solver/work/parallel.h"
#include "workbench/commands/corpus.h"

namespace miner {
namespace {

template <typename T>
absl::StatusOr<std::optional<T>> IfStored(absl::StatusOr<T> answer) {
  if (absl::IsFailedPrecondition(answer.status()) || IsOutOfReach(answer.status()))
    return std::optional<T>();
  if (!answer.ok()) return answer.status();
  return std::optional<T>(*std::move(answer));
}

std::optional<Position> FirstPositionIn(const Family& family, const Game& study) {
  std::vector<Game::Node> nodes = FirstSolutionLine(study).nodes;
  nodes.insert(nodes.begin(), Game::kRoot);
  for (const Game::Node node : nodes) {
    if (!ImagesIn(family, study.position(node)).empty()) return study.position(node);
  }
  return std::nullopt;
}

}  // namespace

template <typename Detail, typename Make>
absl::StatusOr<std::vector<std::optional<Detail>>> RunTables::Remembered(
    absl::flat_hash_map<Position, Detail>& known, const MiningResult& result,
    std::span<const std::size_t> indices, const char* task, Make make) {
  std::vector<std::optional<Detail>> details(indices.size());
  const auto find = [&](std::uint64_t i) -> absl::Status {
    const Candidate& candidate = result.candidates[indices[i]];
    if (const auto found = known.find(candidate.position); found != known.end()) {
      details[i] = found->second;
      return absl::OkStatus();
    }
    MINER_ASSIGN_OR_RETURN(details[i], IfStored(make(oracle_, request_.goal, candidate)));
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(oracle_.ForEach(indices.size(), find, &job_, task));
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::optional<Detail>& detail = details[i];
    if (detail) known.try_emplace(result.candidates[indices[i]].position, *detail);
    left_out_details_ |= !detail;
  }
  return details;
}

absl::StatusOr<std::vector<std::optional<Game>>> RunTables::Studies(
    const MiningResult& result, std::span<const std::size_t> indices) {
  return Remembered(details_.studies, result, indices, "writing out studies", CandidateStudy);
}

absl::StatusOr<std::vector<std::optional<Illustration>>> RunTables::Illustrations(
    const MiningResult& result, std::span<const std::size_t> indices) {
  return Remembered(details_.illustrations, result, indices, "drawing the page", Illustrate);
}

absl::StatusOr<bool> RunTables::IsZugzwang(const Position& position) {
  const bool for_white = request_.family.to_move == Color::kWhite;
  MINER_ASSIGN_OR_RETURN(const std::optional<bool> answer,
                         IfStored(IsReciprocalZugzwang(
                             oracle_, request_.goal, for_white ? position : SwapColors(position))));
  if (!answer) return details_.zugzwangs.contains(position);
  if (*answer) details_.zugzwangs.insert(position);
  return *answer;
}

absl::StatusOr<std::optional<Value>> RunTables::ValueOf(const Position& position) {
  if (details_.known_values.contains(position))
    return std::optional(details_.known_values.at(position));
  MINER_ASSIGN_OR_RETURN(const std::optional<Value> value,
                         IfStored(oracle_.Probe(position, Metric::kDtz)));
  if (value) details_.known_values.emplace(position, *value);
  left_out_details_ |= !value;
  return value;
}

absl::StatusOr<std::vector<FamilyMember>> RunTables::KnownMembers(Corpus& corpus) {
  SearchQuery query;
  query.kind = EntryKind::kStudy;
  query.in_play = true;
  MINER_ASSIGN_OR_RETURN(query.material, MaterialPattern::Parse(request_.family.material.Name()));
  std::vector<FamilyMember> members;
  const auto add = [&](const FoundEntry& study) -> absl::Status {
    const std::optional<Position> position = FirstPositionIn(request_.family, study.entry.game);
    if (!position) return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(const std::optional<Value> value, ValueOf(*position));
    if (value && value->outcome == Outcome::kWin) {
      members.push_back({HeadingOf(study.entry.game), position->move_number(), value->depth});
    }
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(ForEachEntry(corpus, query, job_, add));
  return members;
}

}  // namespace miner
