// Assertions on absl::Status and absl::StatusOr. See also Unwrap.
#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "absl/status/statusor.h"
#include "tests/support/unwrap.h"

namespace miner {

testing::AssertionResult IsOk(const absl::Status& status);
template <typename T>
testing::AssertionResult IsOk(const absl::StatusOr<T>& result) {
  return IsOk(result.status());
}

// As in EXPECT_TRUE(FailsWith(ParseFen(""), "empty")).
testing::AssertionResult FailsWith(const absl::Status& status, std::string_view message_part,
                                   absl::StatusCode code = absl::StatusCode::kInvalidArgument);
template <typename T>
testing::AssertionResult FailsWith(const absl::StatusOr<T>& result, std::string_view message_part,
                                   absl::StatusCode code = absl::StatusCode::kInvalidArgument) {
  return FailsWith(result.status(), message_part, code);
}

// As in EXPECT_TRUE(Contains(output, "White wins")), with no need for gmock.
testing::AssertionResult Contains(std::string_view text, std::string_view part);

}  // namespace miner

#define ASSERT_OK(expression) ASSERT_TRUE(::miner::IsOk(expression))
#define EXPECT_OK(expression) EXPECT_TRUE(::miner::IsOk(expression))
