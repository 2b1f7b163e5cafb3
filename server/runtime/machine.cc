#include "runtime/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"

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

// The folders of the process's own cgroups and of those above them, whose limits all bind it. In a
// container the root is usually its own, and the rest do not exist.
std::vector<std::filesystem::path> FoldersOf(const Cgroups& cgroups) {
  std::vector<std::filesystem::path> folders = {cgroups.root};
  std::ifstream membership(cgroups.membership);
  for (std::string line; std::getline(membership, line);) {  // ID:CONTROLLERS:PATH
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() < 3) continue;
    folders.push_back(cgroups.root / parts[1]);
    for (const auto& name : std::filesystem::path(parts[2]).relative_path()) {
      folders.push_back(folders.back() / name);
    }
  }
  return folders;
}

size_t PagesToBytes(size_t pages) { return pages * sysconf(_SC_PAGESIZE); }

}  // namespace

size_t AllowedCores(const Cgroups& cgroups) {
  cpu_set_t mask;
  size_t cores = sched_getaffinity(0, sizeof(mask), &mask) == 0 ? CPU_COUNT(&mask)
                                                                : sysconf(_SC_NPROCESSORS_ONLN);
  const auto obey = [&cores](std::optional<size_t> quota, std::optional<size_t> period) {
    if (quota && period) cores = std::min(cores, (*quota + *period - 1) / *period);
  };
  for (const std::filesystem::path& folder : FoldersOf(cgroups)) {
    obey(PositiveNumberIn(folder / "cpu.max"), PositiveNumberIn(folder / "cpu.max", 1));
    obey(PositiveNumberIn(folder / "cpu.cfs_quota_us"),
         PositiveNumberIn(folder / "cpu.cfs_period_us"));
  }
  return cores;
}

size_t AllowedMemoryBytes(const Cgroups& cgroups) {
  size_t bytes = PagesToBytes(sysconf(_SC_PHYS_PAGES));
  for (const std::filesystem::path& folder : FoldersOf(cgroups)) {
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
      bytes = std::min(bytes, PositiveNumberIn(folder / name).value_or(bytes));
    }
  }
  return bytes;
}

size_t ResidentBytes() { return PagesToBytes(PositiveNumberIn("/proc/self/statm", 1).value_or(0)); }

void AskForShortSlices() {
  constexpr uint64_t kKeepPolicy = 0x08;
  struct {  // The kernel's sched_attr, which glibc does not declare.
    uint32_t size = 48;
    uint32_t policy = 0;
    uint64_t flags = kKeepPolicy;
    int32_t nice = getpriority(PRIO_PROCESS, 0);
    uint32_t priority = 0;
    uint64_t slice_nanoseconds = 100'000;
    uint64_t deadline = 0;
    uint64_t period = 0;
  } attributes;
  syscall(SYS_sched_setattr, 0, &attributes, 0);
}

// On Linux a priority belongs to one thread.
void LowerThreadPriority() {
  constexpr int kNiceness = 10;
  setpriority(PRIO_PROCESS, gettid(), kNiceness);
}

}  // namespace wend
