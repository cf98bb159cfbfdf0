#include "runs/run_command.h"

#include "absl/strings/str_cat.h"
#include "miner/family/family_options.h"
#include "platform/processes/shell_word.h"

namespace miner {

namespace {

std::string IdeaArguments(const MiningRequest& request) {
  const IdeaRequest& idea = request.idea;
  std::string text;
  for (const std::string& end : idea.ends) text += " --ends " + ShellWord(end);
  if (idea.flip) text += " --flip";
  if (idea.shift) text += " --shift";
  if (!idea.line.empty()) text += " --line " + ShellWord(idea.line);
  if (!idea.needs.empty()) text += " --needs " + ShellWord(idea.needs);
  if (idea.echo) text += " --echo";
  if (request.max_moves) absl::StrAppend(&text, " --max-moves ", *request.max_moves);
  if (request.ends_clearly) text += " --ends-clearly";
  if (request.no_queen_ending) text += " --no-queen-ending";
  return text;
}

}  // namespace

std::string MiningCommand(const MiningRequest& request, Rules rules) {
  std::string command = "miner family " + FamilyArguments(request.family);
  if (request.goal == Goal::kDraw) {
    command += " --goal draw";
  } else if (request.ranking != DefaultRanking(request)) {
    absl::StrAppend(&command, " --rank ", RankingName(request.ranking));
  }
  if (request.min_dtz) absl::StrAppend(&command, " --min-dtz ", *request.min_dtz);
  if (request.pool) absl::StrAppend(&command, " --pool ", *request.pool);
  if (request.budget) absl::StrAppend(&command, " --budget ", *request.budget);
  if (request.tolerance) command += " --tolerate " + ToleranceText(*request.tolerance);
  if (request.keep_cooked) command += " --keep-cooked";
  if (request.keep_unreachable) command += " --keep-unreachable";
  for (const Theme theme : request.themes) absl::StrAppend(&command, " --theme ", ThemeName(theme));
  command += IdeaArguments(request);
  if (rules != Rules::kCodex) absl::StrAppend(&command, " --rules ", RulesName(rules));
  return command;
}

std::string RunCommand(const FamilyRun& run) {
  std::string command = MiningCommand(run.result.request, run.result.rules);
  if (run.selection.novel) command += " --novel";
  if (run.selection.top) absl::StrAppend(&command, " --top ", *run.selection.top);
  if (run.selection.ungrouped) command += " --no-group";
  return command;
}

}  // namespace miner
