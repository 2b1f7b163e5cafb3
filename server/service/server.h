#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "engine/engine.h"
#include "routing/routing.h"
#include "runtime/workers.h"
#include "service/access.h"
#include "service/backend.h"
#include "service/grpc_server.h"
#include "service/http_server.h"
#include "service/memory_guard.h"
#include "service/metrics.h"
#include "service/server_options.h"
#include "service/storage/archive.h"

namespace wend {

// The whole server, put together.
class Server {
 public:
  // Returns once it has loaded its worlds and is listening. Probes answer meanwhile.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options);

  // Drains the calls under way, and then saves the agents.
  ~Server();

  // Does the chores that go by the clock, such as leases. Call it a few times a second.
  void Upkeep();

 private:
  Server(const ServerOptions& options, std::unique_ptr<Tables> tables);

  absl::Status Serve();
  // Tells /readyz, gRPC's health service and the metrics.
  void SetReady(bool ready);
  // Returns the address that it listens on.
  absl::StatusOr<std::string> ServeHttp();
  absl::Status LoadWorlds();
  absl::Status LoadTemplate(const v1::CreateWorldRequest& request);

  // Each uses only those before it.
  const ServerOptions options_;
  std::atomic<bool> ready_ = false;
  bool sync_failing_ = false;
  Routing routing_;
  Metrics metrics_;
  MemoryGuard memory_;
  const std::unique_ptr<Storage> storage_;  // Null with --store=none.
  const std::unique_ptr<Journal> journal_;
  Engine engine_;
  const std::unique_ptr<Archive> archive_;  // Null with --store=none.
  const std::unique_ptr<Directory> directory_;
  Backend backend_;
  Workers workers_;
  std::optional<Access> access_;
  std::optional<Dispatcher> dispatcher_;
  std::unique_ptr<HttpServer> http_;
  std::unique_ptr<GrpcServer> grpc_;
};

}  // namespace wend
