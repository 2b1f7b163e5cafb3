#pragma once

#include <map>
#include <string>

#include "absl/status/status.h"
#include "service/access.h"
#include "service/backend.h"
#include "service/dispatcher.h"
#include "service/http/exchange.h"

namespace wend {

inline constexpr const char* kCallsPath = "/v1/";

// The unary calls as POST /v1/NAME, with bodies in JSON or in protobuf's binary form. They take the
// same way to the workers as gRPC's, and count in the same metrics. Thread-safe.
class HttpCalls {
 public:
  // All three must outlive it.
  HttpCalls(Backend& backend, Dispatcher& dispatcher, const Access& access);

  // Blocks until the call has ended. It cancels the call if the caller hangs up.
  HttpReply Answer(HttpRequest& request);

 private:
  absl::Status Run(const ServedMethod& route, HttpRequest& request, HttpReply& reply);

  const Limits& limits_;
  Dispatcher& dispatcher_;
  const Access& access_;
  std::map<std::string, ServedMethod> routes_;  // By path.
};

// The status as a Refusal in JSON, under the HTTP status that google.rpc.Code gives it.
HttpReply RefusalReply(const absl::Status& status);

}  // namespace wend
