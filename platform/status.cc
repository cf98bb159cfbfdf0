#include "platform/status.h"

#include <string>

namespace miner {

absl::Status Reworded(const absl::Status& status, std::string_view message) {
  absl::Status reworded(status.code(), std::string(message));
  status.ForEachPayload([&reworded](absl::string_view mark, const absl::Cord& payload) {
    reworded.SetPayload(mark, payload);
  });
  return reworded;
}

std::string WithFieldsNamed(std::string_view message,
                            absl::FunctionRef<std::string(std::string_view)> words_for) {
  constexpr std::string_view kOpening = "⟨";
  constexpr std::string_view kClosing = "⟩";
  std::string text;
  for (std::size_t at = 0; (at = message.find(kOpening)) != std::string_view::npos;) {
    text += message.substr(0, at);
    message.remove_prefix(at + kOpening.size());
    const std::string_view name =
        message.substr(0, message.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
    const bool is_field = !name.empty() && message.substr(name.size()).starts_with(kClosing);
    text += is_field ? words_for(name) : std::string(kOpening);
    if (is_field) message.remove_prefix(name.size() + kClosing.size());
  }
  return text += message;
}

}  // namespace miner
