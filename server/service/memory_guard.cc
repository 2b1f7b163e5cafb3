#include "service/memory_guard.h"

#include <malloc.h>

#include "engine/limits.h"

namespace wend {

void MemoryGuard::Measure() const {
  constexpr size_t kMegabyte = size_t{1} << 20;
  const auto read_mb = [this] { return (read_bytes_() + kMegabyte - 1) / kMegabyte; };
  size_t held_mb = read_mb();
  if (held_mb > limit_mb_) {
    malloc_trim(0);  // Or memory that is free would count.
    held_mb = read_mb();
  }
  held_mb_ = held_mb;
}

absl::Status MemoryGuard::CheckRoom() const {
  return CheckLimit(held_mb_, "MB of memory", limit_mb_, "--max_memory_mb");
}

}  // namespace wend
