#pragma once

#include <chrono>

#include "engine/engine.h"
#include "service/memory_guard.h"
#include "service/metrics.h"

namespace wend {

// What handlers work with.
struct Backend {
  Engine& engine;
  Metrics& metrics;
  const MemoryGuard& memory;
  bool keeps_records = false;             // Whether the engine's journal reads sources and edits.
  std::chrono::milliseconds slow_tick{};  // A tick that takes longer is logged.
};

}  // namespace wend
