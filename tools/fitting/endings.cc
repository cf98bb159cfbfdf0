#include "tools/fitting/endings.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "chess/notation/study.h"
#include "chess/notation/study_reader.h"
#include "heuristics/study/soundness.h"
#include "platform/status.h"

namespace miner {
namespace {

constexpr int kMostMenOfEnding = 5;
// The ending of a larger study is often just its proof.
constexpr double kWeightOfEnding = 0.5;

// Every name in the text must agree, since a composer is spelt in many ways and shares studies.
std::optional<Sample> SampleOf(const std::string& composers) {
  constexpr std::array kSamples = {Sample::kTuning,  Sample::kFitting,   Sample::kReporting,
                                   Sample::kFitting, Sample::kReporting, Sample::kReporting,
                                   Sample::kFitting};
  std::set<Sample> samples;
  const std::string names = absl::AsciiStrToLower(composers.substr(0, composers.find('(')));
  for (const absl::string_view name : absl::StrSplit(names, absl::ByAnyChar(" ,.&-;"))) {
    if (name.size() < 3) continue;
    std::uint32_t hash = 2166136261;  // FNV-1a.
    for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619;
    samples.insert(kSamples[hash % kSamples.size()]);
  }
  return samples.size() == 1 ? std::optional(*samples.begin()) : std::nullopt;
}

}  // namespace

absl::StatusOr<Sample> ParseSample(const std::string& name) {
  if (name == "fitting") return Sample::kFitting;
  if (name == "tuning") return Sample::kTuning;
  if (name == "reporting") return Sample::kReporting;
  return absl::InvalidArgumentError("the sample is fitting, tuning or reporting");
}

absl::StatusOr<std::vector<Example>> ReadExamples(const std::filesystem::path& path,
                                                  std::optional<Sample> sample) {
  MINER_ASSIGN_OR_RETURN(StudyReader reader, StudyReader::Open(path.string()));
  std::vector<Example> examples;
  std::map<std::string, int> counts;
  while (const std::optional<GameRecord> record = reader.Next()) {
    if (!record->game || !record->fault.ok()) continue;
    const Game& game = *record->game;
    const StudyHeading heading = HeadingOf(game);
    const bool wins = heading.stipulation == Stipulation::kWin;
    const std::vector<Move> line = game.MovesOf(FirstSolutionLine(game).nodes);
    if ((!wins && heading.stipulation != Stipulation::kDraw) || heading.side != Color::kWhite ||
        heading.IsFlaggedUnsound() || game.TagValue("Cook") == "1" || line.empty() ||
        (sample && SampleOf(heading.ComposerText()) != sample))
      continue;
    examples.push_back({heading.ComposerText(), heading.year, wins ? Goal::kWin : Goal::kDraw,
                        game.start(), line, SampleOf(heading.ComposerText())});
    ++counts[examples.back().composer];
  }
  MINER_RETURN_IF_ERROR(reader.status());
  constexpr double kStudiesOfUsualComposer = 200;
  for (Example& example : examples)
    example.weight = std::min(1.0, std::sqrt(kStudiesOfUsualComposer / counts[example.composer]));
  return examples;
}

std::optional<Example> EndingOfExample(Example study, bool for_white) {
  while (study.start.MenCount() > kMostMenOfEnding ||
         (for_white && study.start.turn() != Color::kWhite)) {
    if (study.line.empty()) return std::nullopt;
    study.start = study.start.After(study.line.front());
    study.line.erase(study.line.begin());
    if (std::exchange(study.is_whole, false)) study.weight *= kWeightOfEnding;
  }
  return study;
}

std::vector<Position> FirstPositions(const Example& study) {
  constexpr std::size_t kPliesOfGrace = 4;
  const std::vector<Position> line = PositionsAlong(study.start, study.line);
  std::vector<Position> first;
  for (std::size_t ply = 0; ply <= kPliesOfGrace && ply < line.size(); ply += 2)
    first.push_back(line[ply]);
  return first;
}

absl::StatusOr<std::vector<Example>> SoundSmallStudies(Oracle& oracle,
                                                       std::span<const Example> studies) {
  std::vector<std::uint8_t> is_sound(studies.size());
  const auto judge = [&](std::uint64_t i) -> absl::Status {
    const Example& study = studies[i];
    if (study.start.MenCount() > kMostMenOfEnding || study.start.turn() != Color::kWhite)
      return absl::OkStatus();
    MINER_ASSIGN_OR_RETURN(const StudyJudgement judgement,
                           JudgeStudy(oracle, study.start, study.line,
                                      {.goal = study.goal, .extend = false, .remarks = false}));
    is_sound[i] = judgement.verdict == Verdict::kSound ? 1 : 0;
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(oracle.ForEach(studies.size(), judge, nullptr, {}));
  std::vector<Example> sound;
  for (std::size_t i = 0; i < studies.size(); ++i) {
    if (is_sound[i] != 0) sound.push_back(studies[i]);
  }
  return sound;
}

bool HoldsLine(std::span<const Move> line, std::span<const Move> composers) {
  composers = composers.first(composers.size() - (composers.size() + 1) % 2);
  return std::ranges::mismatch(composers, line).in1 == composers.end();
}

int ExitCodeOf(const absl::Status& status) {
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}

}  // namespace miner
