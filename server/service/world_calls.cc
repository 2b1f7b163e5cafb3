#include "service/world_calls.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "routing/route_store.h"
#include "service/axes.h"
#include "service/log.h"
#include "service/movers.h"
#include "service/records.h"
#include "service/sources.h"

namespace wend {
namespace {

v1::WorldKind KindMessage(WorldKind kind) {
  switch (kind) {
    case WorldKind::kGrid:
      return v1::WORLD_KIND_GRID;
    case WorldKind::kMesh:
      return v1::WORLD_KIND_MESH;
    case WorldKind::kGraph:
      return v1::WORLD_KIND_GRAPH;
  }
  return v1::WORLD_KIND_UNSPECIFIED;
}

void Describe(const std::string& name, const Snapshot& snapshot, v1::World& message) {
  const World& world = snapshot.world();
  const Axes axes(world);
  message.set_name(name);
  message.set_version(snapshot.version);
  message.set_settled(snapshot.navigator->settled());
  message.set_walkable_area(world.walkable_area());
  message.set_kind(KindMessage(world.kind()));
  if (world.kind() == WorldKind::kMesh) {
    message.set_up_axis(world.up_axis() == UpAxis::kY ? v1::UP_AXIS_Y : v1::UP_AXIS_Z);
  }
  message.set_dimensions(axes.dimensions());
  axes.Write(world.bounds(), *message.mutable_bounds());
  message.set_default_radius(static_cast<float>(world.default_radius()));
  for (size_t id = kGround; id < world.areas().size(); ++id) {
    const Area& area = world.areas()[static_cast<AreaId>(id)];
    v1::Area& listed = *message.add_areas();
    listed.set_name(area.name);
    if (!area.impassable) listed.set_cost(static_cast<float>(area.cost));
    listed.set_impassable(area.impassable);
    listed.set_opaque(area.opaque);
  }
  message.set_obstacle_count(world.obstacles().size());
  message.set_link_count(world.links().size());
  message.set_place_count(world.places().size());
  if (const RouteStore* store = snapshot.navigator->route_store())
    message.set_stored_route_count(store->size());
  WriteSettings(*snapshot.settings, message);
}

absl::StatusOr<std::shared_ptr<const Snapshot>> MakeWorld(Backend& backend,
                                                          const v1::CreateWorldRequest& request,
                                                          bool read_only,
                                                          std::vector<std::string>& notes, Job& job,
                                                          absl::FunctionRef<void(double)> report) {
  absl::StatusOr<std::map<std::string, Mover>> movers = ReadNamedMovers(request.movers());
  if (!movers.ok()) return movers.status();
  WorldPlan plan = {.name = request.world(),
                    .replace = request.replace(),
                    .copy_of = request.copy_of(),
                    .movers = *std::move(movers),
                    .lease = std::chrono::duration<double>(request.lease_seconds()),
                    .read_only = read_only};
  if (request.has_repeatable()) plan.repeatable = request.repeatable();
  std::unique_lock loading(backend.loads, std::defer_lock);
  if (plan.copy_of.empty()) loading.lock();
  absl::Status status = backend.engine.Check(plan);
  status.Update(CheckSource(request));
  backend.memory.Measure();
  status.Update(backend.memory.CheckRoom());
  if (!status.ok()) return status;

  if (plan.copy_of.empty()) {
    absl::StatusOr<std::shared_ptr<const World>> world =
        BuildWorld(request, backend.engine.limits(), notes, [&](double baked) {
          report(baked);
          return job.Continue();
        });
    if (!world.ok()) return world.status();
    if (!job.Continue()) return absl::CancelledError("the call was cancelled");
    backend.memory.Measure();  // So a world that does not fit is dropped, and the last one is kept.
    if (status = backend.memory.CheckRoom(); !status.ok()) return status;
    plan.world = *std::move(world);
    if (backend.keeps_records) plan.source_record = SourceRecord(request);
  }
  return backend.engine.Create(plan);
}

}  // namespace

absl::Status HandleCreateWorld(Backend& backend, const v1::CreateWorldRequest& request,
                               v1::CreateWorldResponse& response, Job& job) {
  return CreateWorld(backend, request, response, job, [](double /*baked*/) {});
}

absl::Status CreateWorld(Backend& backend, const v1::CreateWorldRequest& request,
                         v1::CreateWorldResponse& response, Job& job,
                         absl::FunctionRef<void(double)> report) {
  absl::StatusOr<std::shared_ptr<const Snapshot>> made;
  std::vector<std::string> notes;
  job.Aside([&] { made = MakeWorld(backend, request, /*read_only=*/false, notes, job, report); });
  if (!made.ok()) return made.status();
  Describe(request.world(), **made, *response.mutable_world());
  response.mutable_notes()->Add(notes.begin(), notes.end());
  LogInfo("world created", {{"world", request.world()}, {"copy_of", request.copy_of()}});
  return absl::OkStatus();
}

absl::Status HandleGetWorld(Backend& backend, const v1::GetWorldRequest& request,
                            v1::GetWorldResponse& response, Job& /*job*/) {
  const absl::StatusOr<std::shared_ptr<LiveWorld>> world = backend.engine.Find(request.world());
  if (!world.ok()) return world.status();
  Describe(request.world(), *(*world)->Now(), *response.mutable_world());
  return absl::OkStatus();
}

absl::Status HandleListWorlds(Backend& backend, const v1::ListWorldsRequest& request,
                              v1::ListWorldsResponse& response, Job& job) {
  constexpr uint32_t kLargestPage = 1000;
  const size_t size =
      request.page_size() == 0 ? kLargestPage : std::min(request.page_size(), kLargestPage);
  auto page = backend.engine.List(request.prefix(), request.page_token(), size + 1);
  if (page.size() > size) {
    page.pop_back();
    response.set_next_page_token(page.back()->name());
  }
  for (const std::shared_ptr<const LiveWorld>& world : page) {
    if (!job.Continue()) return absl::CancelledError("the call was cancelled");
    Describe(world->name(), *world->Now(), *response.add_worlds());
  }
  return absl::OkStatus();
}

absl::Status HandleDeleteWorld(Backend& backend, const v1::DeleteWorldRequest& request,
                               v1::DeleteWorldResponse& /*response*/, Job& job) {
  absl::Status status;
  job.Aside([&] { status = backend.engine.Delete(request.world()); });
  if (status.ok()) LogInfo("world deleted", {{"world", request.world()}});
  return status;
}

absl::Status CreateTemplate(Backend& backend, const v1::CreateWorldRequest& request) {
  Job job;
  std::vector<std::string> notes;
  return MakeWorld(backend, request, /*read_only=*/true, notes, job, [](double /*baked*/) {})
      .status();
}

}  // namespace wend
