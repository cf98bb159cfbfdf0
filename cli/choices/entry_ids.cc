#include "cli/choices/entry_ids.h"

#include <algorithm>

#include "platform/status.h"

namespace miner {

Field& DeclareEntryIds(Options& options, std::vector<EntryId>& ids) {
  const auto add = [&ids](const std::string& text) -> absl::Status {
    MINER_ASSIGN_OR_RETURN(const std::int64_t number,
                           ParseWholeNumber(text, 1, std::numeric_limits<std::uint32_t>::max()));
    const auto id = static_cast<EntryId>(number);
    if (std::find(ids.begin(), ids.end(), id) == ids.end()) ids.push_back(id);
    return absl::OkStatus();
  };
  return options.Custom("ENTRY", "", "Entries, by the numbers that `corpus list` shows", add)
      .Repeats();
}

void DeclareAddingDepths(Options& options, bool& adds_depths) {
  options.Flag(
      "dtm", adds_depths,
      "Work out the depths to mate of the zugzwangs shown; with six men that can take hours");
}

}  // namespace miner
