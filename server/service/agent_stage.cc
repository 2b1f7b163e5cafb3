#include "service/agent_stage.h"

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/crowd.h"
#include "service/agent_commands.h"

namespace wend {
namespace {

// The API's enums are the engine's, after the value that stands for none.
static_assert(static_cast<int>(AgentState::kAttack) + 1 == v1::AgentState_MAX);
static_assert(static_cast<int>(EventKind::kTakingLink) + 1 == v1::AgentEventKind_MAX);

v1::AgentReport ReportWanted(const v1::TickRequest& request) {
  if (request.report_agents() != v1::AGENT_REPORT_UNSPECIFIED) return request.report_agents();
  return request.step_seconds() > 0 ? v1::AGENT_REPORT_ALL : v1::AGENT_REPORT_NONE;
}

void WriteEvent(const AgentEvent& event, const Axes& axes, v1::AgentEvent& message) {
  message.set_agent(event.agent);
  message.set_kind(static_cast<v1::AgentEventKind>(std::to_underlying(event.kind) + 1));
  axes.Write(event.position, *message.mutable_position());
  message.set_other(event.other);
  if (!event.name.empty()) message.set_name(event.name);
}

absl::Status CheckAgentStage(const v1::TickRequest& request) {
  const double step = request.step_seconds();
  if (step != 0 && !(step >= kShortestStep && step <= kLongestStep)) {
    return absl::InvalidArgumentError(absl::StrCat("step_seconds must be 0 or lie between ",
                                                   kShortestStep, " and ", kLongestStep,
                                                   ", and is ", step));
  }
  if (!v1::AgentReport_IsValid(request.report_agents())) {
    return absl::InvalidArgumentError("this server does not know that report_agents");
  }
  return absl::OkStatus();
}

void RunAgentStage(const v1::TickRequest& request, Inquiry& inquiry, Crowd& crowd,
                   v1::TickResponse& response) {
  for (int i = 0; i < request.commands_size() && inquiry.job.Continue(); ++i) {
    const absl::StatusOr<AgentCommand> command = ReadAgentCommand(request.commands(i), inquiry);
    const absl::Status status =
        command.ok() ? crowd.Apply(*command, inquiry.job) : command.status();
    if (status.ok()) continue;
    v1::CommandError& error = *response.add_command_errors();
    error.set_index(i);
    error.set_error(std::string(status.message()));
  }
  const auto began = std::chrono::steady_clock::now();
  crowd.Advance(request.step_seconds(), inquiry.job);
  inquiry.backend.metrics.ObserveAgentStep(std::chrono::steady_clock::now() - began);
  for (const AgentEvent& event : crowd.TakeEvents()) {
    WriteEvent(event, inquiry.axes, *response.add_events());
  }
}

// A retry lists all, since it cannot be known which changes the caller has heard of.
void ReportAgents(const v1::TickRequest& request, bool retry, const Axes& axes, Crowd& crowd,
                  v1::TickResponse& response) {
  const v1::AgentReport wanted = ReportWanted(request);
  if (wanted == v1::AGENT_REPORT_NONE) return;
  v1::Agents& agents = *response.mutable_agents();
  thread_local std::vector<Point> positions;
  thread_local std::vector<Point> velocities;
  positions.clear();
  velocities.clear();
  crowd.Report(wanted == v1::AGENT_REPORT_CHANGED && !retry, [&](const AgentView& view) {
    agents.add_ids(view.id);
    agents.add_states(static_cast<v1::AgentState>(std::to_underlying(view.state) + 1));
    agents.add_targets(view.target);
    positions.push_back(view.position);
    velocities.push_back(view.velocity);
  });
  axes.AppendFlat(positions, *agents.mutable_positions());
  axes.AppendFlat(velocities, *agents.mutable_velocities());
}

}  // namespace

absl::Status AddAgentStage(Backend& backend, const v1::TickRequest& request,
                           const MoverReader& movers, v1::TickResponse& response, Tick& tick) {
  if (absl::Status status = CheckAgentStage(request); !status.ok()) return status;
  tick.drives_agents = !request.commands().empty() || request.step_seconds() != 0;
  if (!tick.drives_agents && ReportWanted(request) == v1::AGENT_REPORT_NONE)
    return absl::OkStatus();
  tick.spawns_agents = std::ranges::any_of(request.commands(), &v1::AgentCommand::has_spawn);
  if (tick.spawns_agents) {
    if (absl::Status status = backend.memory.CheckRoom(); !status.ok()) return status;
  }
  tick.act = [&](const Snapshot& snapshot, Bookings& bookings, Crowd& crowd, Job& job) {
    Inquiry inquiry = {.backend = backend, .snapshot = snapshot, .movers = movers, .job = job};
    crowd.Enter(snapshot.navigator, bookings, job);
    v1::TickResponse news;
    RunAgentStage(request, inquiry, crowd, news);
    response.MergeFrom(news);
    ReportAgents(request, /*retry=*/false, inquiry.axes, crowd, response);
    return request.request_id().empty() ? "" : news.SerializeAsString();
  };
  tick.recall = [&](const Snapshot& snapshot, Crowd& crowd) {
    ReportAgents(request, /*retry=*/true, Axes(snapshot.world()), crowd, response);
  };
  return absl::OkStatus();
}

}  // namespace wend
