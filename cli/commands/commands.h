// The maker of each command, defined in that command's file.
#pragma once

#include <memory>

#include "cli/commands/command.h"

namespace miner {

std::unique_ptr<Command> MakeCheckCommand();
std::unique_ptr<Command> MakeCompareCommand();
std::unique_ptr<Command> MakeCorpusExportCommand();
std::unique_ptr<Command> MakeCorpusImportCommand();
std::unique_ptr<Command> MakeCorpusListCommand();
std::unique_ptr<Command> MakeCorpusRemoveCommand();
std::unique_ptr<Command> MakeCorpusSearchCommand();
std::unique_ptr<Command> MakeCorpusShowCommand();
std::unique_ptr<Command> MakeCorpusStatsCommand();
std::unique_ptr<Command> MakeCorpusVerifyCommand();
std::unique_ptr<Command> MakeFamilyCommand();
std::unique_ptr<Command> MakeManualCommand();
std::unique_ptr<Command> MakeOverlapCommand();
std::unique_ptr<Command> MakeIntroduceCommand();
std::unique_ptr<Command> MakeComposeCommand();
std::unique_ptr<Command> MakeNeighboursCommand();
std::unique_ptr<Command> MakeProbeCommand();
std::unique_ptr<Command> MakeReferenceCommand();
std::unique_ptr<Command> MakeServeCommand();
std::unique_ptr<Command> MakeSolveCommand();
std::unique_ptr<Command> MakeReportCommand();
std::unique_ptr<Command> MakeRunsCommand();
std::unique_ptr<Command> MakeRunsListCommand();
std::unique_ptr<Command> MakeRunsRemoveCommand();
std::unique_ptr<Command> MakeRunsShowCommand();
std::unique_ptr<Command> MakeStatsCommand();
std::unique_ptr<Command> MakeZugzwangsCommand();
void AddTablesCommands(std::vector<std::unique_ptr<Command>>& commands);
void AddSlurmCommands(std::vector<std::unique_ptr<Command>>& commands);

}  // namespace miner
