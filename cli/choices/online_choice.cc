#include "cli/choices/online_choice.h"

#include "absl/strings/str_cat.h"
#include "workbench/online/online_tablebase.h"

namespace miner {

void OnlineChoice::Declare(Options& options) {
  options
      .Parsed("online", "[URL]", address_, ParseOnlineAddress,
              "Ask a tablebase server about positions of up to eight men. It then sees them, "
              "though they may be unpublished (default URL: that of Lichess)")
      .usual_address = kLichessTablebase;
}

std::optional<std::string> OnlineChoice::Get(Context& context) const {
  if (!address_) return std::nullopt;
  if (context.rules() != Rules::kCodex) {
    context.progress().Warn(absl::StrCat("the online tablebase is not used under --rules ",
                                         RulesName(context.rules())));
    return std::nullopt;
  }
  context.progress().Say("Positions past the tables will be shown to " + *address_ + ".");
  return address_;
}

}  // namespace miner
