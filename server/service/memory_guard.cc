#include "service/memory_guard.h"

#include <malloc.h>

#include "engine/limits.h"
#include "runtime/machine.h"

namespace wend {

void MemoryGuard::Measure() const {
  size_t held_mb = ResidentBytes() >> 20;
  if (held_mb > limit_mb_) {
    malloc_trim(0);  // Or memory that is free would count.
    held_mb = ResidentBytes() >> 20;
  }
  held_mb_ = held_mb;
}

absl::Status MemoryGuard::CheckRoom() const {
  return CheckLimit(held_mb_, "MB of memory", limit_mb_, "--max_memory_mb");
}

}  // namespace wend
