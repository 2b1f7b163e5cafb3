#pragma once

#include <atomic>
#include <memory>
#include <thread>

#include "absl/status/statusor.h"
#include "service/address.h"
#include "service/metrics.h"

namespace httplib {
class Server;
}

namespace wend {

// Serves /metrics, /healthz and /readyz until it is destroyed.
class HttpServer {
 public:
  // `metrics` must outlive the server.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(const Address& listen, Metrics& metrics);
  ~HttpServer();

  int port() const { return port_; }

  // What /readyz says. It starts false.
  void set_ready(bool ready) { ready_ = ready; }

 private:
  explicit HttpServer(Metrics& metrics);

  std::atomic<bool> ready_ = false;
  int port_ = 0;
  std::unique_ptr<httplib::Server> server_;
  std::thread listener_;
};

}  // namespace wend
