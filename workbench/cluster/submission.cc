#include "workbench/cluster/submission.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "chess/notation/gbr.h"
#include "platform/files/draft.h"
#include "platform/files/paths.h"
#include "platform/processes/shell_word.h"
#include "platform/status.h"

namespace miner {

namespace fs = std::filesystem;

namespace {

using nlohmann::json;

constexpr int kSubmissionVersion = 1;
constexpr const char* kPlanFile = "plan.json";
constexpr std::array kActionNames = {"solve", "search", "drop"};

fs::path FolderOfSubmission(const fs::path& data_dir, int number) {
  return AbsolutePath(data_dir) / "slurm" / absl::StrCat(number);
}

std::string TaskFile(std::size_t task) { return absl::StrCat("tasks/", task, ".json"); }

absl::Status SaveJson(const fs::path& path, json object) {
  object["version"] = kSubmissionVersion;
  return WriteWholeFile(path, object.dump(-1, ' ', false, json::error_handler_t::replace) + "\n");
}

// `read` may throw if the file is not as it should be.
template <typename Read>
auto LoadJson(const fs::path& path, Read read) -> absl::StatusOr<decltype(read(json()))> {
  MINER_ASSIGN_OR_RETURN(const std::string text, ReadWholeFile(path));
  try {
    const json object = json::parse(text);
    if (object.at("version") == kSubmissionVersion) return read(object);
    return absl::InvalidArgumentError(path.string() + " is from a later release of miner");
  } catch (const std::exception&) {
    return absl::InvalidArgumentError(path.string() + " is damaged; submit again");
  }
}

template <typename Values, typename NameOf>
auto ValueNamed(const json& name, const Values& values, NameOf name_of) {
  for (const auto value : values) {
    if (name == name_of(value)) return value;
  }
  throw std::invalid_argument("unknown name");
}

TaskAction ActionFrom(const json& object) {
  using Kind = TaskAction::Kind;
  const auto kind_name = [](Kind kind) { return kActionNames[static_cast<std::size_t>(kind)]; };
  TaskAction action{
      ValueNamed(object.at("do"), std::array{Kind::kSolve, Kind::kSearch, Kind::kDrop}, kind_name),
      ParseMaterial(object.at("material").get<std::string>()).value(),
      ValueNamed(object.at("metric"), kAllMetrics, MetricName)};
  for (const json& pair : object.at("pawns")) {
    const ByColor<Bitboard> pawns = {
        {Bitboard(pair.at(0).get<std::uint64_t>()), Bitboard(pair.at(1).get<std::uint64_t>())}};
    if (!Slice{action.material, pawns}.IsWellFormed()) throw std::invalid_argument("pawns");
    action.pawns.push_back(pawns);
  }
  return action;
}

}  // namespace

std::size_t Submission::TaskCount() const {
  return arrays.empty() ? 0 : arrays.back().first_task + arrays.back().seconds.size();
}

bool Submission::Has(const std::string& file) const {
  std::error_code ignored;
  return fs::exists(folder / file, ignored);
}

std::string Submission::ClusterOption() const {
  return "$(sed 's/^/--clusters=/' " + ShellWord((folder / kSubmittedMark).string()) + ")";
}

std::string Submission::DoneMark(std::size_t task) { return absl::StrCat("done/", task, ".json"); }

std::string Submission::Script(std::size_t array) { return absl::StrCat("array-", array, ".sh"); }

std::string Submission::Log(std::size_t array, const std::string& index) {
  return absl::StrCat("logs/", array, "-", index, ".log");
}

absl::Status Submission::Save() const {
  json list = json::array();
  for (const JobArray& array : arrays) {
    list.push_back(
        {{"round", array.round}, {"seconds", array.seconds}, {"memory_bytes", array.memory_bytes}});
  }
  return SaveJson(
      folder / kPlanFile,
      {{"job_name", job_name}, {"title", title}, {"rules", RulesName(rules)}, {"arrays", list}});
}

absl::Status Submission::SaveTask(std::size_t task, const ClusterTask& work) const {
  json actions = json::array();
  for (const TaskAction& action : work.actions) {
    json pawns = json::array();
    for (const ByColor<Bitboard>& squares : action.pawns)
      pawns.push_back({squares[Color::kWhite].bits(), squares[Color::kBlack].bits()});
    actions.push_back({{"do", kActionNames[static_cast<std::size_t>(action.kind)]},
                       {"material", action.material.Name()},
                       {"metric", MetricName(action.metric)},
                       {"pawns", std::move(pawns)}});
  }
  return SaveJson(folder / TaskFile(task), {{"actions", std::move(actions)}});
}

absl::StatusOr<std::vector<TaskAction>> Submission::LoadTask(std::size_t task) const {
  if (task >= TaskCount())
    return absl::InvalidArgumentError(absl::StrCat("submission ", number, " has no task ", task));
  return LoadJson(folder / TaskFile(task), [](const json& object) {
    std::vector<TaskAction> actions;
    for (const json& action : object.at("actions")) actions.push_back(ActionFrom(action));
    return actions;
  });
}

absl::Status Submission::MarkDone(std::size_t task, std::uint64_t solved_slices,
                                  double seconds) const {
  return SaveJson(folder / DoneMark(task),
                  {{"solved_slices", solved_slices}, {"seconds", seconds}});
}

std::vector<int> SubmissionNumbers(const fs::path& data_dir) {
  std::vector<int> numbers;
  for (const fs::path& path : ListFolder(data_dir / "slurm").value_or(std::vector<fs::path>())) {
    if (int number = 0; absl::SimpleAtoi(path.filename().string(), &number))
      numbers.push_back(number);
  }
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

absl::StatusOr<Submission> NewSubmission(const fs::path& data_dir) {
  const std::vector<int> numbers = SubmissionNumbers(data_dir);
  const int number = numbers.empty() ? 1 : numbers.back() + 1;
  const fs::path folder = FolderOfSubmission(data_dir, number);
  MINER_RETURN_IF_ERROR(MakeFolder(folder.parent_path()));
  if (std::error_code error; !fs::create_directory(folder, error))
    return FileError("create the folder", folder, error ? error.value() : EEXIST);
  MINER_RETURN_IF_ERROR(MakeFolder(folder / "logs"));
  return Submission{number, folder, "miner-" + UniqueName().substr(0, 8), ""};
}

absl::StatusOr<Submission> OpenSubmission(const fs::path& data_dir, std::optional<int> number) {
  if (!number) {
    std::pair<bool, int> best;
    for (const int other : SubmissionNumbers(data_dir)) {
      const Submission bare{other, FolderOfSubmission(data_dir, other), "", ""};
      if (bare.Has(kPlanFile)) best = std::max(best, {bare.Has(Submission::kSubmittedMark), other});
    }
    if (best.second == 0)
      return absl::InvalidArgumentError("nothing has been submitted from " + data_dir.string());
    number = best.second;
  }
  Submission submission{*number, FolderOfSubmission(data_dir, *number), "", ""};
  if (!submission.Has(kPlanFile))
    return absl::InvalidArgumentError(absl::StrCat("there is no submission ", *number));
  return LoadJson(submission.folder / kPlanFile, [&](const json& object) {
    submission.job_name = object.at("job_name");
    submission.title = object.at("title");
    submission.rules = ValueNamed(object.at("rules"), kAllRules, RulesName);
    for (const json& array : object.at("arrays")) {
      submission.arrays.push_back({array.at("round"), submission.TaskCount(),
                                   array.at("seconds").get<std::vector<double>>(),
                                   array.at("memory_bytes")});
    }
    return submission;
  });
}

}  // namespace miner
