#include "runtime/machine.h"

#include <gtest/gtest.h>

#include "tests/temporary_folder.h"

namespace wend {
namespace {

Cgroups In(const TemporaryFolder& folder) { return {folder.path(), folder.path() / "own"}; }

TEST(Machine, ObeysCgroupsOfVersion2) {
  const TemporaryFolder cgroup;
  cgroup.Write("cpu.max", "50000 100000\n");
  cgroup.Write("memory.max", "1048576\n");
  EXPECT_EQ(AllowedCores(In(cgroup)), 1);
  EXPECT_EQ(AllowedMemoryBytes(In(cgroup)), 1048576);
}

TEST(Machine, ObeysCgroupsOfVersion1) {
  const TemporaryFolder cgroup;
  cgroup.Write("own", "4:memory:/docker/unseen\n1:cpu:/docker/unseen\n");
  cgroup.Write("cpu/cpu.cfs_quota_us", "100000\n");
  cgroup.Write("cpu/cpu.cfs_period_us", "100000\n");
  cgroup.Write("memory/memory.limit_in_bytes", "4096\n");
  EXPECT_EQ(AllowedCores(In(cgroup)), 1);
  EXPECT_EQ(AllowedMemoryBytes(In(cgroup)), 4096);
}

TEST(Machine, ObeysTheLeastLimitOnTheWayToItsOwnCgroup) {
  const TemporaryFolder cgroup;
  cgroup.Write("own", "0::/games.slice/wend.service\n");
  cgroup.Write("games.slice/memory.max", "4096\n");
  cgroup.Write("games.slice/wend.service/memory.max", "8192\n");
  cgroup.Write("games.slice/wend.service/cpu.max", "50000 100000\n");
  cgroup.Write("games.slice/other.service/memory.max", "1024\n");
  EXPECT_EQ(AllowedCores(In(cgroup)), 1);
  EXPECT_EQ(AllowedMemoryBytes(In(cgroup)), 4096);
}

TEST(Machine, NoLimitIsTheSameAsNoCgroup) {
  const TemporaryFolder none;
  const TemporaryFolder cgroup;
  cgroup.Write("own", "4:memory:/\n1:cpu:/\n0::/\n");
  cgroup.Write("cpu.max", "max 100000\n");
  cgroup.Write("cpu/cpu.cfs_quota_us", "-1\n");
  cgroup.Write("cpu/cpu.cfs_period_us", "100000\n");
  cgroup.Write("memory.max", "max\n");
  cgroup.Write("memory/memory.limit_in_bytes", "9223372036854771712\n");
  EXPECT_EQ(AllowedCores(In(cgroup)), AllowedCores(In(none)));
  EXPECT_EQ(AllowedMemoryBytes(In(cgroup)), AllowedMemoryBytes(In(none)));
  EXPECT_GT(ResidentBytes(), 0);
  EXPECT_LT(ResidentBytes(), AllowedMemoryBytes(In(none)));
}

}  // namespace
}  // namespace wend
