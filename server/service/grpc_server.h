#pragma once

#include <chrono>
#include <memory>

#include "absl/status/statusor.h"
#include "service/access.h"
#include "service/address.h"
#include "service/backend.h"
#include "service/dispatcher.h"

namespace wend {

// Serves the API, health and reflection over gRPC.
class GrpcServer {
 public:
  // The three references must outlive the server.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(const Address& listen,
                                                           const AccessOptions& options,
                                                           const Access& access, Backend& backend,
                                                           Dispatcher& dispatcher);
  virtual ~GrpcServer() = default;

  virtual int port() const = 0;

  // What the health service says. Calls are taken either way.
  virtual void SetServing(bool serving) = 0;

  // The threads of gRPC's callback API sleep for 100 ms after each second without an event, and a
  // call that comes then has to wait. This gives them an event. Call it a few times a second.
  virtual void KeepAwake() = 0;

  // Takes no more calls, and returns when those under way have ended. After `patience` it cancels
  // them.
  virtual void Drain(std::chrono::seconds patience) = 0;
};

}  // namespace wend
