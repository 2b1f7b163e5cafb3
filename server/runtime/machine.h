#pragma once

#include <cstddef>
#include <filesystem>

namespace wend {

// Where a process finds the limits of its container or service, in cgroups of version 1 or 2.
struct Cgroups {
  std::filesystem::path root = "/sys/fs/cgroup";
  std::filesystem::path membership = "/proc/self/cgroup";
};

// The cores that this process may use: those of its affinity mask, and no more than its cgroups'
// quotas, rounded up.
size_t AllowedCores(const Cgroups& cgroups = {});

// The machine's memory or its cgroups' limits, whichever is least.
size_t AllowedMemoryBytes(const Cgroups& cgroups = {});

// The memory that this process holds now.
size_t ResidentBytes();

}  // namespace wend
