#include "service/server.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/file.h"
#include "runtime/machine.h"
#include "service/local_files.h"
#include "service/log.h"
#include "service/storage/replica.h"
#include "service/storage/store_journal.h"
#include "service/templates.h"
#include "service/world_calls.h"
#include "store/redis_tables.h"
#include "store/sqlite_tables.h"
#include "worlds/mesh/mesh_map.h"

namespace wend {
namespace {

absl::StatusOr<std::unique_ptr<Tables>> OpenTables(const ServerOptions& options) {
  const auto naming = [](const char* flag, const absl::Status& status) {
    return absl::Status(status.code(), absl::StrCat(status.message(), " (", flag, ")"));
  };
  if (options.store == "none") return nullptr;
  if (options.store == "sqlite") {
    const absl::Status status = MakePrivateFolder(options.state_dir);
    return status.ok() ? OpenSqliteTables(options.state_dir) : naming("--state_dir", status);
  }
  const absl::StatusOr<RedisAddress> address = RedisAddress::Parse(options.store);
  return address.ok() ? OpenRedisTables(*address) : naming("--store", address.status());
}

std::unique_ptr<Journal> JournalFor(Storage* storage, Metrics& metrics) {
  if (storage == nullptr) return std::make_unique<Journal>();
  return std::make_unique<StoreJournal>(*storage, metrics);
}

std::unique_ptr<Directory> DirectoryFor(Storage* storage, Archive* archive, Engine& engine,
                                        const MemoryGuard& memory) {
  if (storage == nullptr || !storage->shared()) return std::make_unique<Directory>(engine);
  return std::make_unique<Replica>(*storage, *archive, engine, memory);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options) {
  absl::StatusOr<std::unique_ptr<Tables>> tables = OpenTables(options);
  if (!tables.ok()) return tables.status();
  std::unique_ptr<Server> server(new Server(options, *std::move(tables)));
  if (absl::Status status = server->Serve(); !status.ok()) return status;
  return server;
}

Server::Server(const ServerOptions& options, std::unique_ptr<Tables> tables)
    : options_(options),
      routing_({.route_cache_bytes = options.route_cache_mb << 20,
                .index_memory_bytes = options.index_memory_mb << 20}),
      metrics_(routing_.counters()),
      memory_(options.max_memory_mb, ResidentBytes),
      storage_(tables ? std::make_unique<Storage>(std::move(tables), routing_) : nullptr),
      journal_(JournalFor(storage_.get(), metrics_)),
      engine_(routing_, *journal_, options.limits),
      archive_(storage_ ? std::make_unique<Archive>(*storage_, engine_) : nullptr),
      directory_(DirectoryFor(storage_.get(), archive_.get(), engine_, memory_)),
      backend_{.engine = engine_,
               .worlds = *directory_,
               .metrics = metrics_,
               .memory = memory_,
               .keeps_records = storage_ != nullptr,
               .slow_tick = std::chrono::milliseconds(options.slow_tick_ms)},
      workers_(options.threads, {.calls = options.max_queued_calls,
                                 .bytes = options.max_queued_mb << 20,
                                 .wait = std::chrono::milliseconds(options.max_queue_ms)}) {
  metrics_.AddGauge("wend_ready", "Whether /readyz answers 200.", [this] { return ready_.load(); });
  metrics_.AddGauge("wend_worlds", "Worlds, copies included.", [this] { return engine_.size(); });
  metrics_.AddGauge("wend_agents", "Agents of all worlds.",
                    [this] { return engine_.CountAgents(); });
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
  SetReady(false);
  if (grpc_) grpc_->Drain(std::chrono::seconds(options_.drain_seconds));
}

void Server::Upkeep() {
  // A replica that is cut off from the store has the balancer send its worlds to the others. No
  // call then reaches it, which must not be taken for the end of its matches.
  SetReady(!storage_ || !storage_->CutOff());
  if (!ready_) engine_.RenewLeases(LiveWorld::Clock::now());
  for (const std::string& name : engine_.ExpireLeases(LiveWorld::Clock::now())) {
    LogInfo("lease expired", {{"world", name}});
  }
  memory_.Measure();
  grpc_->KeepAwake();
  const absl::Status synced = storage_ ? storage_->store.tables().Flush() : absl::OkStatus();
  if (!synced.ok()) metrics_.CountStoreFailure();
  LogChore("syncing the store", synced, sync_failing_);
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
  SetReady(true);
  LogInfo("listening",
          {{"grpc", listen->ToString()},
           {"http", *http_address},
           {"worlds", static_cast<int64_t>(engine_.size())},
           {"state_dir", options_.store == "sqlite" ? options_.state_dir.string() : ""}});
  return absl::OkStatus();
}

void Server::SetReady(bool ready) {
  if (ready_.exchange(ready) == ready) return;
  grpc_->SetServing(ready);
  if (http_) http_->set_ready(ready);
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
  // Templates come first, so that stored copies share their maps and indexes.
  for (const auto& [name, request] : *templates) {
    if (const absl::Status status = LoadTemplate(request); !status.ok()) {
      return {status.code(), absl::StrCat("template ", QuotedExcerpt(name),
                                          " of --worlds_dir: ", status.message())};
    }
  }
  if (!archive_) return absl::OkStatus();
  absl::Status status = archive_->DropOtherTemplates();
  return !status.ok() || storage_->shared() ? status : archive_->LoadAll();
}

absl::Status Server::LoadTemplate(const v1::CreateWorldRequest& request) {
  absl::StatusOr<std::vector<MeshFace>> baked =
      archive_ ? archive_->PrepareTemplate(request) : std::vector<MeshFace>();
  return baked.ok() ? CreateTemplate(backend_, request, *std::move(baked)) : baked.status();
}

}  // namespace wend
