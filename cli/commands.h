// The maker of each command, defined in that command's file.
#pragma once

#include <memory>

#include "cli/command.h"

namespace miner {

std::unique_ptr<Command> MakeCompareCommand();
std::unique_ptr<Command> MakeFamilyCommand();
std::unique_ptr<Command> MakeReferenceCommand();
std::unique_ptr<Command> MakeStatsCommand();

}  // namespace miner
