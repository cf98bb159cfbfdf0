// The console, which this process shares with the shell that started it.
#pragma once

namespace miner::native {

// Leaves it as PrepareTerminal found it.
void RestoreConsole();

}  // namespace miner::native
