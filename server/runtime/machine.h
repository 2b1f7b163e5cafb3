#pragma once

#include <cstddef>
#include <filesystem>

namespace wend {

// The cores that this process may use: those of its affinity mask, and no more than its container's
// quota, rounded up. `cgroup` is the container's cgroup folder, of version 1 or 2.
size_t AllowedCores(const std::filesystem::path& cgroup = "/sys/fs/cgroup");

// The machine's memory or its container's limit, whichever is less.
size_t AllowedMemoryBytes(const std::filesystem::path& cgroup = "/sys/fs/cgroup");

// The memory that this process holds now.
size_t ResidentBytes();

}  // namespace wend
