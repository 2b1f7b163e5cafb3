#include "service/world_calls.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "service/cancelled.h"
#include "service/description.h"
#include "service/log.h"
#include "service/movers.h"
#include "service/sources.h"
#include "service/storage/records.h"

namespace wend {
namespace {

absl::StatusOr<std::shared_ptr<const Snapshot>> MakeWorld(Backend& backend,
                                                          const v1::CreateWorldRequest& request,
                                                          bool read_only, Building& building,
                                                          Job& job) {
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
  absl::Status status = backend.worlds.Check(plan);
  status.Update(CheckSource(request));
  backend.memory.Measure();
  status.Update(backend.memory.CheckRoom());
  if (!status.ok()) return status;

  if (plan.copy_of.empty()) {
    absl::StatusOr<std::shared_ptr<const World>> world =
        BuildWorld(request, backend.engine.limits(), building);
    if (!world.ok()) return world.status();
    if (!job.Continue()) return CancelledStatus();
    backend.memory.Measure();  // So a world that does not fit is dropped, and the last one is kept.
    if (status = backend.memory.CheckRoom(); !status.ok()) return status;
    plan.world = *std::move(world);
    if (backend.keeps_records) plan.source_record = SourceRecord(request, building.baked);
  }
  return backend.worlds.Create(plan);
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
  Building building = {.progress = [&](double baked) {
    report(baked);
    return job.Continue();
  }};
  job.Aside([&] { made = MakeWorld(backend, request, /*read_only=*/false, building, job); });
  if (!made.ok()) return made.status();
  *response.mutable_world() = Describe(request.world(), **made);
  response.mutable_notes()->Add(building.notes.begin(), building.notes.end());
  LogInfo("world created", {{"world", request.world()}, {"copy_of", request.copy_of()}});
  return absl::OkStatus();
}

absl::Status HandleGetWorld(Backend& backend, const v1::GetWorldRequest& request,
                            v1::GetWorldResponse& response, Job& job) {
  const absl::StatusOr<std::shared_ptr<LiveWorld>> world =
      backend.worlds.Find(request.world(), job);
  if (!world.ok()) return world.status();
  *response.mutable_world() = Describe(request.world(), *(*world)->Now());
  return absl::OkStatus();
}

absl::Status HandleListWorlds(Backend& backend, const v1::ListWorldsRequest& request,
                              v1::ListWorldsResponse& response, Job& job) {
  constexpr uint32_t kLargestPage = 1000;
  const size_t size =
      request.page_size() == 0 ? kLargestPage : std::min(request.page_size(), kLargestPage);
  absl::StatusOr<std::vector<v1::World>> page =
      backend.worlds.List(request.prefix(), request.page_token(), size + 1, job);
  if (!page.ok()) return page.status();
  if (page->size() > size) {
    page->pop_back();
    response.set_next_page_token(page->back().name());
  }
  for (v1::World& world : *page) *response.add_worlds() = std::move(world);
  return absl::OkStatus();
}

absl::Status HandleDeleteWorld(Backend& backend, const v1::DeleteWorldRequest& request,
                               v1::DeleteWorldResponse& /*response*/, Job& job) {
  absl::Status status;
  job.Aside([&] { status = backend.worlds.Delete(request.world()); });
  if (status.ok()) LogInfo("world deleted", {{"world", request.world()}});
  return status;
}

absl::Status CreateTemplate(Backend& backend, const v1::CreateWorldRequest& request,
                            std::vector<MeshFace> baked) {
  Job job;
  Building building = {.baked = std::move(baked)};
  return MakeWorld(backend, request, /*read_only=*/true, building, job).status();
}

}  // namespace wend
