// The maker of each command, defined in that command's file.
#pragma once

#include <memory>

#include "cli/command.h"

namespace miner {

// std::unique_ptr<Command> MakeNameCommand();

}  // namespace miner
