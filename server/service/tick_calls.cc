#include "service/tick_calls.h"

#include <algorithm>
#include <chrono>
#include <string>
#include <type_traits>
#include <utility>

#include "engine/tick.h"
#include "service/agent_stage.h"
#include "service/area_calls.h"
#include "service/cancelled.h"
#include "service/edits.h"
#include "service/formations.h"
#include "service/inquiry.h"
#include "service/log.h"
#include "service/path_columns.h"
#include "service/paths.h"
#include "service/place_calls.h"
#include "service/probe_calls.h"
#include "service/sense_calls.h"

namespace wend {
namespace {

// Each list of a request is a list of items, so a new kind of query is counted without being named.
void ForEachList(
    const google::protobuf::Message& request,
    absl::FunctionRef<void(const google::protobuf::FieldDescriptor&, int size)> visit) {
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  const google::protobuf::Reflection& reflection = *request.GetReflection();
  for (int i = 0; i < type.field_count(); ++i) {
    const google::protobuf::FieldDescriptor& field = *type.field(i);
    if (field.is_repeated()) visit(field, reflection.FieldSize(request, &field));
  }
}

template <typename Request>
absl::Status CheckBatch(Backend& backend, const Request& request, const Axes& axes) {
  size_t items = 0;
  ForEachList(request, [&](const auto& field, int size) {
    items += size;
    if (std::is_same_v<Request, v1::TickRequest> && size > 0) {
      backend.metrics.CountTickItems(std::string(field.name()), size);
    }
  });
  if constexpr (requires { request.path_columns(); }) {
    // Each was counted once as an item of its list, and that stands for its first row.
    for (const auto& query : request.path_columns()) {
      items += std::max<size_t>(CountRows(query, axes), 1) - 1;
    }
  }
  backend.metrics.ObserveBatch(items);
  return CheckLimit(items, "items in a call", backend.engine.limits().max_batch, "--max_batch");
}

void LogSlowTick(const google::protobuf::Message& request, const std::string& world,
                 std::chrono::duration<double, std::milli> took) {
  LogFields fields = {{"world", world}, {"ms", static_cast<int64_t>(took.count())}};
  ForEachList(request, [&fields](const auto& field, int size) {
    if (size > 0) fields.emplace_back(field.name(), int64_t{size});
  });
  LogWarning("slow tick", fields);
}

bool AddsAnything(const v1::Edit& edit) {
  return !edit.has_remove_obstacle() && !edit.has_remove_link() && !edit.has_remove_place() &&
         !edit.has_remove_node() && !edit.has_remove_edge();
}

absl::StatusOr<Tick> ReadTick(Backend& backend, const v1::TickRequest& request, const Axes& axes) {
  if (std::ranges::any_of(request.edits(), AddsAnything) || !request.reservations().empty()) {
    if (absl::Status status = backend.memory.CheckRoom(); !status.ok()) return status;
  }
  absl::StatusOr<std::vector<Edit>> edits = ReadEdits(request.edits(), axes);
  if (!edits.ok()) return edits.status();
  Tick tick = {.request_id = request.request_id(),
               .least_version = request.least_version(),
               .edits = *std::move(edits)};
  if (request.has_expected_version()) tick.expected_version = request.expected_version();
  if (backend.keeps_records) {
    for (const v1::Edit& edit : request.edits())
      tick.edit_records.push_back(edit.SerializeAsString());
  }
  return tick;
}

// A call with one list of queries is a tick that changes nothing.
template <typename Request>
absl::StatusOr<Tick> ReadTick(Backend& /*backend*/, const Request& request, const Axes& /*axes*/) {
  return Tick{.least_version = request.least_version()};
}

// Runs the request's tick, then has `answer` answer its queries on the version that it made.
// Whatever can refuse the call does so before the tick, but for the size of the reply.
template <typename Request, typename Response>
absl::Status RunTick(Backend& backend, const Request& request, Response& response, Job& job,
                     absl::FunctionRef<void(Inquiry&)> answer) {
  const auto began = std::chrono::steady_clock::now();
  const absl::StatusOr<std::shared_ptr<LiveWorld>> world =
      backend.worlds.Find(request.world(), job);
  if (!world.ok()) return world.status();
  const std::shared_ptr<const Snapshot> before = (*world)->Now();
  const Axes axes(before->world());
  if (absl::Status status = CheckBatch(backend, request, axes); !status.ok()) return status;
  absl::StatusOr<MoverReader> movers = MoverReader::Create(*before, request.mover());
  if (!movers.ok()) return movers.status();
  absl::StatusOr<Tick> tick = ReadTick(backend, request, axes);
  if (!tick.ok()) return tick.status();
  constexpr bool kWholeTick = std::is_same_v<Request, v1::TickRequest>;
  if constexpr (kWholeTick) {
    AddBookingStage(request, *movers, response, *tick);
    absl::Status status = AddAgentStage(backend, request, *movers, response, *tick);
    if (!status.ok()) return status;
  }
  const absl::StatusOr<TickResult> result = (*world)->Run(*tick, job);
  if (!result.ok()) return result.status();
  if constexpr (kWholeTick) {
    if (result->earlier_receipt && !response.MergeFromString(*result->earlier_receipt)) {
      return absl::DataLossError("the tick was applied before, but its stored reply is damaged");
    }
    response.set_agents_lost(result->agents_lost);
  }

  Inquiry inquiry = {
      .backend = backend, .snapshot = *result->snapshot, .movers = *movers, .job = job};
  response.set_version(inquiry.snapshot.version);
  response.set_dimensions(inquiry.axes.dimensions());
  answer(inquiry);

  const auto took = std::chrono::steady_clock::now() - began;
  backend.metrics.ObserveTick(took);
  if (took > backend.slow_tick) LogSlowTick(request, request.world(), took);
  if (!job.Continue()) return CancelledStatus();
  return CheckReplySize(inquiry.reply_bytes, backend.engine.limits());
}

}  // namespace

absl::Status HandleFindPaths(Backend& backend, const v1::FindPathsRequest& request,
                             v1::FindPathsResponse& response, Job& job) {
  return RunTick(backend, request, response, job, [&](Inquiry& inquiry) {
    AnswerPaths(inquiry, PathKind::kSteps, request.queries(), *response.mutable_paths());
  });
}

absl::Status HandleFindSmoothPaths(Backend& backend, const v1::FindSmoothPathsRequest& request,
                                   v1::FindSmoothPathsResponse& response, Job& job) {
  return RunTick(backend, request, response, job, [&](Inquiry& inquiry) {
    AnswerPaths(inquiry, PathKind::kSmooth, request.queries(), *response.mutable_paths());
  });
}

absl::Status HandleAssignFormations(Backend& backend, const v1::AssignFormationsRequest& request,
                                    v1::AssignFormationsResponse& response, Job& job) {
  absl::Status status = CheckFormationSizes(request.queries(), backend.engine.limits());
  if (!status.ok()) return status;
  return RunTick(backend, request, response, job, [&](Inquiry& inquiry) {
    AnswerFormations(inquiry, request.queries(), *response.mutable_formations());
  });
}

absl::Status HandleTick(Backend& backend, const v1::TickRequest& request,
                        v1::TickResponse& response, Job& job) {
  absl::Status status = CheckFormationSizes(request.formations(), backend.engine.limits());
  if (!status.ok()) return status;
  return RunTick(backend, request, response, job, [&](Inquiry& inquiry) {
    AnswerPaths(inquiry, PathKind::kSteps, request.paths(), *response.mutable_paths());
    AnswerPaths(inquiry, PathKind::kSmooth, request.smooth_paths(),
                *response.mutable_smooth_paths());
    AnswerPathColumns(inquiry, request.path_columns(), *response.mutable_path_columns());
    AnswerFormations(inquiry, request.formations(), *response.mutable_formations());
    AnswerProbes(inquiry, request, response);
    AnswerPlaces(inquiry, request, response);
    AnswerSenses(inquiry, request, response);
    AnswerAreas(inquiry, request, response);
  });
}

absl::Status HandleStreamedTick(Backend& backend, const v1::StreamTicksRequest& request,
                                v1::StreamTicksResponse& response, Job& job) {
  // A stream stays where it was opened. If it waited for a world that the balancer now sends
  // elsewhere, the two replicas would pass that to and fro.
  const auto world = backend.worlds.Fetch(request.tick().world(), Directory::Patience::kNone, job);
  if (!world.ok()) return world.status();
  return HandleTick(backend, request.tick(), *response.mutable_tick(), job);
}

}  // namespace wend
