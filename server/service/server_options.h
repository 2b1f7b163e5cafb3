#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>

#include "engine/limits.h"
#include "runtime/machine.h"
#include "service/access.h"
#include "service/log.h"

namespace wend {

// Each is the flag of the same name, which flags.cc describes.
struct ServerOptions {
  std::string listen = "127.0.0.1:7470";
  std::string http_listen = "127.0.0.1:7471";
  AccessOptions access;

  size_t threads = AllowedCores();
  size_t route_cache_mb = 64;
  size_t index_memory_mb = std::min<size_t>(2048, (AllowedMemoryBytes() >> 20) / 2);

  std::filesystem::path worlds_dir;
  std::string store = "sqlite";
  std::filesystem::path state_dir;

  Limits limits;
  size_t max_queued_calls = 4096;
  size_t max_queued_mb = std::min<size_t>(1024, (AllowedMemoryBytes() >> 20) / 8);
  size_t max_queue_ms = 1000;
  size_t max_memory_mb = (AllowedMemoryBytes() >> 20) * 9 / 10;

  size_t drain_seconds = 20;
  size_t slow_tick_ms = 100;
  LogFormat log_format = LogFormat::kText;
  LogLevel log_level = LogLevel::kInfo;
};

}  // namespace wend
