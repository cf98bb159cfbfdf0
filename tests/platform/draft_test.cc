#include "platform/files/draft.h"

#include <gtest/gtest.h>

#include "platform/status.h"
#include "tests/support/file_faults.h"
#include "tests/support/status.h"
#include "tests/support/temp_folder.h"

namespace miner {
namespace {

TEST(Draft, ReplacesItsTargetWhollyOrNotAtAllWhicheverCallFails) {
  int failures = 0;
  for (int nth = 1;; ++nth) {
    TempFolder folder;
    const std::string target = folder.Write("target", "old");
    const FailingCall fault(nth);
    const absl::Status status = WriteWholeFile(target, "new");
    if (!fault.has_failed()) break;
    EXPECT_EQ(folder.Read("target"), status.ok() ? "new" : "old") << nth;
    EXPECT_EQ(Unwrap(ListFolder(folder.path())).size(), 1) << nth;
    if (!status.ok()) ++failures;
  }
  EXPECT_EQ(failures, 5);  // The folder, the file, the write, the sync and the renaming.
}

}  // namespace
}  // namespace miner
