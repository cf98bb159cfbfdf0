#include "cli/choices/search_choice.h"

#include "cli/choices/reading_choice.h"
#include "platform/status.h"

namespace miner {
namespace {

absl::Status CheckSearchQuery(const SearchQuery& query) {
  const PatternFreedom& freedom = query.freedom;
  if (query.pattern || query.position) return absl::OkStatus();
  if (freedom.flip) return absl::InvalidArgumentError("--flip needs --pattern");
  if (freedom.shift) return absl::InvalidArgumentError("--shift needs --pattern or --position");
  if (freedom.flip_colors && !query.material) {
    return absl::InvalidArgumentError("--flip-colors needs --pattern or --material");
  }
  return absl::OkStatus();
}

}  // namespace

void SearchChoice::Declare(Options& options) {
  form_.Declare(options);
  options.Text("position", "FEN", position_,
               "Just this position, in any orientation and with either colours");
  DeclareReading(options, reading_);
}

absl::StatusOr<SearchQuery> SearchChoice::Get(Context& context) const {
  MINER_ASSIGN_OR_RETURN(SearchQuery query, form_.Get(reading_.language));
  if (position_) {
    MINER_ASSIGN_OR_RETURN(query.position,
                           context.ReadPosition("--position", {*position_, reading_}));
  }
  MINER_RETURN_IF_ERROR(CheckSearchQuery(query));
  return query;
}

}  // namespace miner
