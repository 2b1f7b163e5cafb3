#include "runtime/machine.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <optional>

namespace wend {
namespace {

// The number at `place` in a file of numbers. Cgroups write "max" or -1 for no limit.
std::optional<size_t> PositiveNumberIn(const std::filesystem::path& path, int place = 0) {
  std::ifstream file(path);
  int64_t number = 0;
  for (int i = 0; i <= place; ++i) file >> number;
  if (!file || number <= 0) return std::nullopt;
  return number;
}

size_t PagesToBytes(size_t pages) { return pages * sysconf(_SC_PAGESIZE); }

}  // namespace

size_t AllowedCores(const std::filesystem::path& cgroup) {
  cpu_set_t mask;
  size_t cores = sched_getaffinity(0, sizeof(mask), &mask) == 0 ? CPU_COUNT(&mask)
                                                                : sysconf(_SC_NPROCESSORS_ONLN);
  const auto obey = [&cores](std::optional<size_t> quota, std::optional<size_t> period) {
    if (quota && period) cores = std::min(cores, (*quota + *period - 1) / *period);
  };
  obey(PositiveNumberIn(cgroup / "cpu.max"), PositiveNumberIn(cgroup / "cpu.max", 1));
  obey(PositiveNumberIn(cgroup / "cpu/cpu.cfs_quota_us"),
       PositiveNumberIn(cgroup / "cpu/cpu.cfs_period_us"));
  return cores;
}

size_t AllowedMemoryBytes(const std::filesystem::path& cgroup) {
  size_t bytes = PagesToBytes(sysconf(_SC_PHYS_PAGES));
  for (const char* name : {"memory.max", "memory/memory.limit_in_bytes"}) {
    bytes = std::min(bytes, PositiveNumberIn(cgroup / name).value_or(bytes));
  }
  return bytes;
}

size_t ResidentBytes() { return PagesToBytes(PositiveNumberIn("/proc/self/statm", 1).value_or(0)); }

}  // namespace wend
