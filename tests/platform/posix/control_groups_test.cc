#include "platform/memory/posix/control_groups.h"

#include <gtest/gtest.h>

#include "tests/support/temp_folder.h"

namespace miner {
namespace {

// A folder that stands for "/".
class ControlGroups : public testing::Test {
 protected:
  void Write(const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root_.path() / name).parent_path());
    root_.Write(name, text + "\n");
  }
  [[nodiscard]] std::optional<std::uint64_t> Limit() const {
    return ControlGroupMemoryBytes(root_.path());
  }

 private:
  TempFolder root_;
};

TEST_F(ControlGroups, OfVersionTwoGiveTheLeastLimitFromTheProcessUp) {
  EXPECT_EQ(Limit(), std::nullopt);
  Write("proc/self/mountinfo", "35 24 0:30 / /sys/fs/cgroup rw shared:9 - cgroup2 cgroup2 rw");
  Write("proc/self/cgroup", "0::/user.slice/job.scope");
  Write("sys/fs/cgroup/other.slice/memory.max", "1000");
  Write("sys/fs/cgroup/user.slice/job.scope/memory.max", "max");
  EXPECT_EQ(Limit(), std::nullopt);
  Write("sys/fs/cgroup/user.slice/memory.max", "3000");
  EXPECT_EQ(Limit(), 3000);
  Write("sys/fs/cgroup/user.slice/job.scope/memory.max", "4000");
  EXPECT_EQ(Limit(), 3000);
  Write("sys/fs/cgroup/user.slice/job.scope/memory.max", "2000");
  EXPECT_EQ(Limit(), 2000);
}

TEST_F(ControlGroups, OfVersionOneAreThoseOfTheMemoryController) {
  Write("proc/self/mountinfo",
        "30 25 0:26 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
        "31 25 0:27 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
        "32 25 0:28 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory");
  Write("proc/self/cgroup", "5:cpu,cpuacct:/elsewhere\n4:memory:/slurm/job_7/step_0\n0::/");
  Write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712");
  Write("sys/fs/cgroup/memory/elsewhere/memory.limit_in_bytes", "1000");
  Write("sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes", "5000");
  Write("sys/fs/cgroup/memory/slurm/job_7/step_0/memory.limit_in_bytes", "6000");
  EXPECT_EQ(Limit(), 5000);
}

TEST_F(ControlGroups, InAContainerBeginAtItsOwnGroup) {
  Write("proc/self/mountinfo", "32 25 0:28 /docker/ab /my\\040groups ro - cgroup cgroup rw,memory");
  Write("proc/self/cgroup", "4:memory:/docker/ab/inner");
  Write("my groups/memory.limit_in_bytes", "8000");
  EXPECT_EQ(Limit(), 8000);
  Write("my groups/inner/memory.limit_in_bytes", "7000");
  EXPECT_EQ(Limit(), 7000);
}

}  // namespace
}  // namespace miner
