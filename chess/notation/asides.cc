#include "chess/notation/asides.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "platform/text/strings.h"

namespace miner {

std::string AsAside(std::string_view text) {
  return absl::StrCat(
      "[",
      absl::StrReplaceAll(ToAbsl(text),
                          {{"[", "("}, {"]", ")"}, {"{", "("}, {"}", ")"}, {"<", "‹"}}),
      "]");
}

std::vector<std::string> AsidesIn(std::string_view comment) {
  std::vector<std::string> asides;
  while (true) {
    const std::size_t open = comment.find('[');
    const std::size_t close = comment.find(']', open);
    if (close == std::string_view::npos) return asides;
    asides.push_back(
        absl::StrReplaceAll(ToAbsl(comment.substr(open + 1, close - open - 1)), {{"‹", "<"}}));
    comment.remove_prefix(close + 1);
  }
}

std::string WithoutAsides(std::string_view comment) {
  std::string rest;
  while (true) {
    const std::size_t open = comment.find('[');
    const std::size_t close = comment.find(']', open);
    if (close == std::string_view::npos) return rest.append(comment);
    rest.append(comment.substr(0, open));
    comment.remove_prefix(close + 1);
  }
}

}  // namespace miner
