// Early returns for absl::Status. Bad usage or input is kInvalidArgument, a request too large to
// solve is kResourceExhausted, and any other code is a failure of the machine or of the program.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace miner {

// The same error in other words. It keeps its code, and what it carries besides, such as a refusal.
[[nodiscard]] absl::Status Reworded(const absl::Status& status, std::string_view message);

// A library that speaks of a field of its request writes the name in angle brackets, as in
// "⟨min_dtz⟩ contradicts ⟨goal⟩ draw". Each front end puts its own words there with this.
[[nodiscard]] std::string WithFieldsNamed(
    std::string_view message, absl::FunctionRef<std::string(std::string_view)> words_for);

}  // namespace miner

#define MINER_RETURN_IF_ERROR(expression)                               \
  do {                                                                  \
    if (absl::Status miner_status = (expression); !miner_status.ok()) { \
      return miner_status;                                              \
    }                                                                   \
  } while (false)

#define MINER_JOIN_TOKENS(a, b) a##b
#define MINER_JOIN(a, b) MINER_JOIN_TOKENS(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): the target may be a declaration.
#define MINER_ASSIGN_OR_RETURN(target, expression)                  \
  auto MINER_JOIN(miner_result_, __LINE__) = (expression);          \
  if (!MINER_JOIN(miner_result_, __LINE__).ok()) {                  \
    return std::move(MINER_JOIN(miner_result_, __LINE__)).status(); \
  }                                                                 \
  target = *std::move(MINER_JOIN(miner_result_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)
