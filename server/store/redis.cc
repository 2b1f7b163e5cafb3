#include "store/redis.h"

#include <hiredis.h>
#include <poll.h>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace wend {
namespace {

constexpr timeval kConnectTimeout = {.tv_sec = 1};
constexpr timeval kReplyTimeout = {.tv_sec = 5};

absl::Status RedisFailure(const std::string& cause) {
  if (absl::StrContains(cause, "OOM command not allowed")) {
    return absl::ResourceExhaustedError("the store is full (its maxmemory)");
  }
  return absl::UnavailableError("the store failed: " + cause);
}

void Flatten(const redisReply& reply, std::vector<std::string>& words) {
  if (reply.type == REDIS_REPLY_ARRAY) {
    for (const redisReply* part : std::span(reply.element, reply.elements)) Flatten(*part, words);
  } else if (reply.type == REDIS_REPLY_INTEGER) {
    words.push_back(std::to_string(reply.integer));
  } else {
    words.emplace_back(reply.str, reply.str + reply.len);
  }
}

absl::StatusOr<std::vector<std::string>> Exchange(redisContext& context,
                                                  std::span<const std::string_view> words) {
  std::vector<const char*> starts;
  std::vector<size_t> sizes;
  for (const std::string_view word : words) {
    starts.push_back(word.data());
    sizes.push_back(word.size());
  }
  const std::unique_ptr<redisReply, void (*)(void*)> reply(
      static_cast<redisReply*>(
          redisCommandArgv(&context, static_cast<int>(words.size()), starts.data(), sizes.data())),
      freeReplyObject);
  if (reply == nullptr) return RedisFailure(context.errstr);
  if (reply->type == REDIS_REPLY_ERROR) return RedisFailure(reply->str);
  std::vector<std::string> flat;
  Flatten(*reply, flat);
  return flat;
}

absl::Status LogIn(redisContext& context, const RedisAddress& address) {
  if (!address.password.empty()) {
    const std::string user = address.user.empty() ? "default" : address.user;
    // The server's own words are left out: they may quote the password.
    if (!Exchange(context, {{"AUTH", user, address.password}}).ok()) {
      return RedisFailure(context.err != 0 ? context.errstr
                                           : "it refused the user or the password");
    }
  }
  return Exchange(context, {{"SELECT", std::to_string(address.database)}}).status();
}

// An idle connection has nothing to read unless the server has closed it.
bool WasClosed(const redisContext& context) {
  pollfd socket = {.fd = context.fd, .events = POLLIN};
  return poll(&socket, 1, 0) != 0;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> Redis::Call(std::span<const std::string_view> words) {
  const std::lock_guard place(room_);
  absl::StatusOr<Connection> connection = Borrow();
  if (!connection.ok()) return connection.status();
  absl::StatusOr<std::vector<std::string>> reply = Exchange(**connection, words);
  if ((*connection)->err == 0) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(*std::move(connection));
  }
  return reply;
}

absl::StatusOr<Redis::Connection> Redis::Borrow() {
  for (std::unique_lock lock(mutex_); !idle_.empty();) {
    Connection connection = std::move(idle_.back());
    idle_.pop_back();
    if (!WasClosed(*connection)) return connection;
  }
  Connection connection(
      redisConnectWithTimeout(address_.host.c_str(), address_.port, kConnectTimeout), redisFree);
  if (connection == nullptr) return RedisFailure("there is no memory for a connection");
  if (connection->err != 0 || redisSetTimeout(connection.get(), kReplyTimeout) != REDIS_OK) {
    return RedisFailure(connection->errstr);
  }
  if (absl::Status status = LogIn(*connection, address_); !status.ok()) return status;
  return connection;
}

}  // namespace wend
