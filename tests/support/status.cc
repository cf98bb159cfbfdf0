#include "tests/support/status.h"

#include <string>

namespace miner {

testing::AssertionResult IsOk(const absl::Status& status) {
  return testing::AssertionResult(status.ok()) << status.ToString();
}

testing::AssertionResult FailsWith(const absl::Status& status, std::string_view message_part,
                                   absl::StatusCode code) {
  if (status.code() != code) return testing::AssertionFailure() << "got " << status.ToString();
  return Contains(std::string(status.message()), message_part);
}

testing::AssertionResult Contains(std::string_view text, std::string_view part) {
  return testing::AssertionResult(text.find(part) != std::string_view::npos)
         << "looked for \"" << part << "\" in:\n"
         << text;
}

}  // namespace miner
