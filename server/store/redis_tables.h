#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "store/redis_address.h"
#include "store/tables.h"

namespace wend {

// Tables in Valkey or Redis, under keys that start with `wend:`. A table is a hash, with a sorted
// set of its keys for order. A lease is a key that expires. A commit is one script, so it is
// atomic, and as durable as the server's settings make it. Fails unless the server answers, and has
// no store of another format.
absl::StatusOr<std::unique_ptr<Tables>> OpenRedisTables(const RedisAddress& address);

}  // namespace wend
