#include "runtime/machine.h"

#include <gtest/gtest.h>

#include "tests/temporary_folder.h"

namespace wend {
namespace {

TEST(Machine, ObeysCgroupsOfVersion2) {
  const TemporaryFolder cgroup;
  cgroup.Write("cpu.max", "50000 100000\n");
  cgroup.Write("memory.max", "1048576\n");
  EXPECT_EQ(AllowedCores(cgroup.path()), 1);
  EXPECT_EQ(AllowedMemoryBytes(cgroup.path()), 1048576);
}

TEST(Machine, ObeysCgroupsOfVersion1) {
  const TemporaryFolder cgroup;
  cgroup.Write("cpu/cpu.cfs_quota_us", "100000\n");
  cgroup.Write("cpu/cpu.cfs_period_us", "100000\n");
  cgroup.Write("memory/memory.limit_in_bytes", "4096\n");
  EXPECT_EQ(AllowedCores(cgroup.path()), 1);
  EXPECT_EQ(AllowedMemoryBytes(cgroup.path()), 4096);
}

TEST(Machine, NoLimitIsTheSameAsNoCgroup) {
  const TemporaryFolder none;
  const TemporaryFolder cgroup;
  cgroup.Write("cpu.max", "max 100000\n");
  cgroup.Write("cpu/cpu.cfs_quota_us", "-1\n");
  cgroup.Write("cpu/cpu.cfs_period_us", "100000\n");
  cgroup.Write("memory.max", "max\n");
  cgroup.Write("memory/memory.limit_in_bytes", "9223372036854771712\n");
  EXPECT_EQ(AllowedCores(cgroup.path()), AllowedCores(none.path()));
  EXPECT_EQ(AllowedMemoryBytes(cgroup.path()), AllowedMemoryBytes(none.path()));
  EXPECT_GT(ResidentBytes(), 0);
  EXPECT_LT(ResidentBytes(), AllowedMemoryBytes(none.path()));
}

}  // namespace
}  // namespace wend
