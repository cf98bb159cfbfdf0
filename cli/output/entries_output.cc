#include "cli/output/entries_output.h"

#include "platform/status.h"

namespace miner {

absl::Status PrintEntries(Context& context, SearchRequest request, EntriesView& view) {
  request.counted = [&](std::size_t total) {
    context.Print(view.Begin(total));
    return absl::OkStatus();
  };
  request.found = [&](const FoundEntry& found) {
    context.Print(view.Add(found));
    return absl::OkStatus();
  };
  MINER_RETURN_IF_ERROR(context.Run(request).status());
  context.Print(view.End());
  return absl::OkStatus();
}

}  // namespace miner
