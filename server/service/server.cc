#include "service/server.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/file.h"
#include "runtime/machine.h"
#include "service/local_files.h"
#include "service/log.h"
#include "service/restore.h"
#include "service/store_journal.h"
#include "service/templates.h"
#include "service/world_calls.h"

namespace wend {
namespace {

absl::StatusOr<std::unique_ptr<Store>> OpenStore(const ServerOptions& options) {
  if (options.store == StoreKind::kNone) return nullptr;
  if (const absl::Status status = MakePrivateFolder(options.state_dir); !status.ok()) {
    return absl::Status(status.code(), absl::StrCat(status.message(), " (--state_dir)"));
  }
  return Store::Open(options.state_dir);
}

std::unique_ptr<Journal> JournalFor(Store* store, Metrics& metrics) {
  if (store == nullptr) return std::make_unique<Journal>();
  return std::make_unique<StoreJournal>(*store, metrics);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options) {
  absl::StatusOr<std::unique_ptr<Store>> store = OpenStore(options);
  if (!store.ok()) return store.status();
  std::unique_ptr<Server> server(new Server(options, *std::move(store)));
  if (absl::Status status = server->Serve(); !status.ok()) return status;
  return server;
}

Server::Server(const ServerOptions& options, std::unique_ptr<Store> store)
    : options_(options),
      routing_({.route_cache_bytes = options.route_cache_mb << 20,
                .index_memory_bytes = options.index_memory_mb << 20}),
      metrics_(routing_.counters()),
      memory_(options.max_memory_mb),
      store_(std::move(store)),
      journal_(JournalFor(store_.get(), metrics_)),
      engine_(routing_, *journal_, options.limits),
      backend_{.engine = engine_,
               .metrics = metrics_,
               .memory = memory_,
               .keeps_records = store_ != nullptr,
               .slow_tick = std::chrono::milliseconds(options.slow_tick_ms)},
      workers_(options.threads, {.calls = options.max_queued_calls,
                                 .bytes = options.max_queued_mb << 20,
                                 .wait = std::chrono::milliseconds(options.max_queue_ms)}) {
  metrics_.AddGauge("wend_worlds", "Worlds, copies included.", [this] { return engine_.size(); });
  metrics_.AddGauge("wend_calls_in_flight", "Requests running or queued.",
                    [this] { return workers_.calls(); });
  metrics_.AddGauge("wend_threads", "Threads that answer queries.",
                    [this] { return options_.threads; });
  metrics_.AddGauge("wend_memory_limit_bytes", "Memory past which worlds may not grow.",
                    [this] { return options_.max_memory_mb << 20; });
  metrics_.AddGauge("wend_index_limit_bytes", "Memory past which indexes are dropped.",
                    [this] { return options_.index_memory_mb << 20; });
  metrics_.AddGauge("process_resident_memory_bytes", "Memory that the process holds.",
                    ResidentBytes);
}

Server::~Server() {
  if (http_) http_->set_ready(false);
  if (grpc_) grpc_->Drain(std::chrono::seconds(options_.drain_seconds));
}

void Server::Upkeep() {
  for (const std::string& name : engine_.ExpireLeases(LiveWorld::Clock::now())) {
    LogInfo("lease expired", {{"world", name}});
  }
  memory_.Measure();
  grpc_->KeepAwake();
  if (const absl::Status status = store_ ? store_->Flush() : absl::OkStatus(); !status.ok()) {
    LogError("store not flushed", {{"cause", std::string{status.message()}}});
  }
}

absl::Status Server::Serve() {
  absl::StatusOr<Address> listen = Address::Parse(options_.listen);
  if (!listen.ok()) return listen.status();
  absl::StatusOr<Access> access = Access::Create(options_.access, *listen, options_.state_dir);
  if (!access.ok()) return access.status();
  access_ = *std::move(access);
  dispatcher_.emplace(backend_, workers_, *access_);

  const absl::StatusOr<std::string> http_address = ServeHttp();
  if (!http_address.ok()) return http_address.status();
  if (absl::Status status = LoadWorlds(); !status.ok()) return status;
  memory_.Measure();

  auto grpc = GrpcServer::Start(*listen, options_.access, *access_, backend_, *dispatcher_);
  if (!grpc.ok()) return grpc.status();
  grpc_ = *std::move(grpc);
  listen->port = grpc_->port();
  if (http_) http_->set_ready(true);
  LogInfo("listening", {{"grpc", listen->ToString()},
                        {"http", *http_address},
                        {"worlds", static_cast<int64_t>(engine_.size())},
                        {"state_dir", store_ ? options_.state_dir.string() : ""}});
  return absl::OkStatus();
}

absl::StatusOr<std::string> Server::ServeHttp() {
  if (options_.http_listen == "none") return "";
  absl::StatusOr<Address> address = Address::Parse(options_.http_listen);
  if (!address.ok()) return address.status();
  // Calls off loopback need a token, even if only this port is opened, for the sake of its metrics.
  absl::StatusOr<Access> access =
      access_->open() ? Access::Create(options_.access, *address, options_.state_dir) : *access_;
  if (!access.ok()) return access.status();
  auto http =
      HttpServer::Start(*address, options_.access, *std::move(access), backend_, *dispatcher_);
  if (!http.ok()) return http.status();
  http_ = *std::move(http);
  address->port = http_->port();
  return address->ToString();
}

absl::Status Server::LoadWorlds() {
  absl::StatusOr<Templates> templates =
      options_.worlds_dir.empty() ? Templates() : ReadTemplates(options_.worlds_dir);
  if (!templates.ok()) return templates.status();
  if (store_) {
    if (absl::Status status = RestoreWorlds(*store_, engine_, *templates); !status.ok())
      return status;
  }
  for (const auto& [name, request] : *templates) {
    if (const absl::Status status = CreateTemplate(backend_, request); !status.ok()) {
      return {status.code(), absl::StrCat("template ", QuotedExcerpt(name),
                                          " of --worlds_dir: ", status.message())};
    }
  }
  return absl::OkStatus();
}

}  // namespace wend
