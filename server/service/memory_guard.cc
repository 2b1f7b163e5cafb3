#include "service/memory_guard.h"

#include <malloc.h>

#include "engine/limits.h"
#include "runtime/machine.h"

namespace wend {

void MemoryGuard::Measure() {
  if (held_mb_ > limit_mb_) malloc_trim(0);  // Or what deleted worlds freed would go on counting.
  held_mb_ = ResidentBytes() >> 20;
}

absl::Status MemoryGuard::CheckRoom() const {
  return CheckLimit(held_mb_, "MB of memory", limit_mb_, "--max_memory_mb");
}

}  // namespace wend
