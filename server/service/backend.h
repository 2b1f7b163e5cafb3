#pragma once

#include <chrono>

#include "engine/engine.h"
#include "runtime/turnstile.h"
#include "service/directory.h"
#include "service/memory_guard.h"
#include "service/metrics.h"

namespace wend {

// What handlers work with.
struct Backend {
  Engine& engine;
  Directory& worlds;  // The way to the engine's worlds.
  Metrics& metrics;
  const MemoryGuard& memory;
  bool keeps_records = false;             // Whether the engine's journal reads sources and edits.
  std::chrono::milliseconds slow_tick{};  // A tick that takes longer is logged.
  Turnstile loads{8};  // Maps are read beside the workers, so this bounds their threads and memory.
};

}  // namespace wend
