#pragma once

#include <cstddef>
#include <string_view>

#include "absl/status/status.h"

namespace wend {

// Each is the server flag of the same name. A megabyte is 2^20 bytes.
struct Limits {
  size_t max_worlds = 100'000;
  size_t max_named_movers = 64;  // Of one world.
  size_t max_cells = size_t{16384} * 16384;
  size_t max_polygons = 2'000'000;
  size_t max_batch = 1'000'000;  // Edits, queries and commands in one call.
  size_t max_formation_units = 20'000;
  size_t max_agents = 1'000'000;  // Of one world.
  size_t max_request_mb = 256;
  size_t max_unpacked_mb = 1088;  // A layer of the largest grid, and some to spare.
  size_t max_reply_mb = 1024;
};

// RESOURCE_EXHAUSTED, naming `flag`, if there are more `things` than `limit`.
absl::Status CheckLimit(size_t count, std::string_view things, size_t limit, std::string_view flag);

absl::Status CheckRequestSize(size_t bytes, const Limits& limits);
absl::Status CheckReplySize(size_t bytes, const Limits& limits);

}  // namespace wend
