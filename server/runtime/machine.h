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

// Asks the kernel for short time slices, for the calling thread and those that it starts. A thread
// that wakes with a request then need not wait milliseconds for a busy core. It takes no greater
// share of the processor, and before Linux 6.12 it does nothing.
void AskForShortSlices();

// Puts the calling thread behind those that serve calls. A busy server still gives it a tenth.
void LowerThreadPriority();

}  // namespace wend
