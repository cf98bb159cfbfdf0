#include "cli/choices/slurm_choice.h"

#include <optional>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "platform/files/paths.h"
#include "platform/memory/machine.h"
#include "platform/status.h"
#include "reports/json/slurm_json.h"
#include "reports/text/slurm_text.h"
#include "workbench/cluster/shell.h"

namespace miner {
namespace {

// Spaces part the words, but not within quotes. Nothing else has a meaning.
absl::Status AddSiteOptions(const std::string& text, std::vector<std::string>& words) {
  std::optional<char> quote;
  bool is_in_word = false;
  for (const char letter : text) {
    if (!quote && absl::ascii_isspace(letter)) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (quote == letter) {
      quote.reset();
    } else if (!quote && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else {
      words.back() += letter;
    }
  }
  if (quote) return absl::InvalidArgumentError("a quotation is not closed");
  if (words.empty() || words.front().starts_with('-')) return absl::OkStatus();
  return absl::InvalidArgumentError("give options as sbatch takes them, such as --partition=long");
}

std::vector<std::string> WithoutOptions(const std::vector<std::string>& words,
                                        const std::set<std::string>& flags,
                                        const std::set<std::string>& with_values) {
  std::vector<std::string> rest;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string name = words[i].substr(0, words[i].find('='));
    if (with_values.contains(words[i])) ++i;
    if (!flags.contains(name) && !with_values.contains(name)) rest.push_back(words[i]);
  }
  return rest;
}

}  // namespace

void SlurmChoice::Declare(Options& options) {
  options.Flag("slurm", is_chosen_,
               "Submit the work to Slurm; --threads and --memory are then for each task");
  options
      .Custom("sbatch", "OPTIONS", "Your site's options for sbatch, such as \"--partition=long\"",
              [this](const std::string& text) { return AddSiteOptions(text, site_options_); })
      .Repeats();
  options.Flag("dry_run", is_dry_run_, "With --slurm: write the scripts, and submit nothing");
}

absl::StatusOr<bool> SlurmChoice::IsChosen() const {
  if (is_chosen_ || (!is_dry_run_ && site_options_.empty())) return is_chosen_;
  return absl::InvalidArgumentError("--sbatch and --dry-run need --slurm");
}

absl::Status SlurmChoice::Submit(Context& context,
                                 std::variant<SolveRequest, ZugzwangsRequest> work,
                                 bool only_estimates) const {
  using Extent = SubmitRequest::Extent;
  const Settings& settings = context.settings();
  const std::vector<std::string> words =
      WithoutOptions(settings.words, {"--slurm", "--dry-run"}, {"--sbatch"});
  const std::string program =
      absl::StrCat("MINER_DATA_DIR=", ShellWord(AbsolutePath(settings.data_dir.value()).string()),
                   " ", ShellWord(ThisProgram().string()));
  const std::string share_of_job = R"( --threads "$threads" --memory "$memory")";
  ScriptChoices scripts{
      .task_command = program + R"( slurm task "$submission" "$task")" + share_of_job,
      .tidying_command = program + R"( slurm tidy "$submission")",
      .site_options = site_options_,
      .threads = settings.threads.value_or(1),
      .most_memory_bytes = settings.memory_bytes};
  if (std::holds_alternative<ZugzwangsRequest>(work)) {
    scripts.final_command = absl::StrCat(
        "cd ", ShellWord(std::filesystem::current_path().string()), " && ", program, " ",
        ShellWords(WithoutOptions(words, {}, {"--threads", "--memory"})), share_of_job);
  }
  const Extent extent = only_estimates ? Extent::kEstimate
                        : is_dry_run_  ? Extent::kScripts
                                       : Extent::kSubmit;
  MINER_ASSIGN_OR_RETURN(
      const ClusterPlan plan,
      context.Run(
          SubmitRequest{std::move(work), "miner " + absl::StrJoin(words, " "), scripts, extent}));
  context.Print(context.json() ? JsonText(ClusterPlanJson(plan)) : ClusterPlanText(plan));
  return absl::OkStatus();
}

}  // namespace miner
