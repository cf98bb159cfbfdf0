#include "chess/version.h"

namespace miner {

const char* Version() { return MINER_VERSION; }

}  // namespace miner
