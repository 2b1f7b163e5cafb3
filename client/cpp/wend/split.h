#pragma once

#include <cstddef>
#include <vector>

#include "wend/arena_message.h"
#include "wend/v1/tick.pb.h"

namespace wend::client {

// Moves the queries that do not fit in `max_bytes` out of `tick`, into further ticks that only ask,
// keeping their order. All that changes the world stays in `tick`, whatever its size, so that it
// still applies as one. A single query larger than `max_bytes` gets a tick to itself.
std::vector<ArenaMessage<v1::TickRequest>> SplitOffQueries(v1::TickRequest& tick, size_t max_bytes);

}  // namespace wend::client
