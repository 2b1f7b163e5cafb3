#pragma once

#include <atomic>
#include <memory>

#include "absl/status/statusor.h"
#include "service/access.h"
#include "service/address.h"
#include "service/backend.h"
#include "service/dispatcher.h"
#include "service/http/listener.h"
#include "service/http_calls.h"

namespace wend {

// The HTTP port: probes, metrics, calls and the viewer, and who may have which. It serves until it
// is destroyed.
class HttpServer {
 public:
  // `backend` and `dispatcher` must outlive the server.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(const Address& listen,
                                                           const AccessOptions& options,
                                                           Access access, Backend& backend,
                                                           Dispatcher& dispatcher);

  int port() const { return listener_->port(); }

  // What /readyz says, and whether calls are taken. It starts false.
  void set_ready(bool ready) { ready_ = ready; }

 private:
  HttpServer(const Address& listen, const AccessOptions& options, Access access, Backend& backend,
             Dispatcher& dispatcher);

  HttpReply Route(HttpRequest& request);
  absl::Status CheckSender(const HttpRequest& request) const;

  const bool on_loopback_;
  const bool has_tls_;
  const Access access_;
  Metrics& metrics_;
  HttpCalls calls_;
  std::atomic<bool> ready_ = false;
  std::unique_ptr<HttpListener> listener_;  // Last, so that requests end before the rest does.
};

}  // namespace wend
