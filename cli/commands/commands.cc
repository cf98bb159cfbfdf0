#include "cli/commands/commands.h"

namespace miner {

std::vector<std::unique_ptr<Command>> AllCommands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(MakeServeCommand());
  commands.push_back(MakeFamilyCommand());
  commands.push_back(MakeCheckCommand());
  commands.push_back(MakeOverlapCommand());
  commands.push_back(MakeComposeCommand());
  commands.push_back(MakeNeighboursCommand());
  commands.push_back(MakeIntroduceCommand());
  commands.push_back(MakeProbeCommand());
  commands.push_back(MakeStatsCommand());
  commands.push_back(MakeCompareCommand());
  commands.push_back(MakeZugzwangsCommand());
  commands.push_back(MakeCorpusImportCommand());
  commands.push_back(MakeCorpusListCommand());
  commands.push_back(MakeCorpusShowCommand());
  commands.push_back(MakeCorpusSearchCommand());
  commands.push_back(MakeCorpusExportCommand());
  commands.push_back(MakeCorpusRemoveCommand());
  commands.push_back(MakeCorpusStatsCommand());
  commands.push_back(MakeCorpusVerifyCommand());
  commands.push_back(MakeSolveCommand());
  AddTablesCommands(commands);
  AddSlurmCommands(commands);
  commands.push_back(MakeReportCommand());
  commands.push_back(MakeRunsCommand());
  commands.push_back(MakeRunsListCommand());
  commands.push_back(MakeRunsShowCommand());
  commands.push_back(MakeRunsRemoveCommand());
  commands.push_back(MakeReferenceCommand());
  commands.push_back(MakeManualCommand());
  return commands;
}

std::string GroupSummary(const std::string& group) {
  if (group == "corpus") return "Keep and search known studies and zugzwangs";
  return "";
}

}  // namespace miner
