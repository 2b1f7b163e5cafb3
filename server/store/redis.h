#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "runtime/turnstile.h"
#include "store/redis_address.h"

struct redisContext;

namespace wend {

// A client of Valkey or Redis, which connects when it has to. Thread-safe.
class Redis {
 public:
  // Calls beyond `most_connections` wait for one.
  Redis(RedisAddress address, size_t most_connections)
      : address_(std::move(address)), room_(most_connections) {}

  // Sends a command once. The reply is flattened: a number is its digits, and nil is empty.
  // RESOURCE_EXHAUSTED if the server is out of memory, and otherwise UNAVAILABLE.
  absl::StatusOr<std::vector<std::string>> Call(std::span<const std::string_view> words);

 private:
  using Connection = std::unique_ptr<redisContext, void (*)(redisContext*)>;

  absl::StatusOr<Connection> Borrow();

  const RedisAddress address_;
  Turnstile room_;
  std::mutex mutex_;
  std::vector<Connection> idle_;
};

}  // namespace wend
