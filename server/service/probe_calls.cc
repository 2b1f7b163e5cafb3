#include "service/probe_calls.h"

#include <optional>

#include "routing/query/query_check.h"
#include "service/paths.h"
#include "tactics/probes.h"

namespace wend {
namespace {

// Each probe's parts are those of a path query, and are checked as such.
template <typename Message>
absl::StatusOr<PathQuery> ReadProbe(const Inquiry& inquiry, const Message& message) {
  PathQuery query;
  if constexpr (requires { message.point(); }) {
    if (!message.has_point()) return absl::InvalidArgumentError("there is no point");
    query.start = inquiry.axes.Read(message.point());
  } else {
    if (!message.has_start()) return absl::InvalidArgumentError("there is no start");
    query.start = inquiry.axes.Read(message.start());
  }
  if constexpr (requires { message.goal(); }) {
    if (!message.has_goal()) return absl::InvalidArgumentError("there is no goal");
    query.goal = inquiry.axes.Read(message.goal());
  }
  if constexpr (requires { message.snap_distance(); }) {
    if (message.has_snap_distance()) query.snap_distance = message.snap_distance();
  }
  if (absl::Status status = CheckQuery(query, inquiry.snapshot.world()); !status.ok())
    return status;
  return query;
}

// Has probe(router, query, message) answer each. `usual` is for those with no mover of their own.
template <typename Message, typename ProbeOne>
void AnswerEachProbe(Inquiry& inquiry, const Mover& usual, const Repeated<Message>& messages,
                     Repeated<v1::Probe>& answers, const ProbeOne& probe_one) {
  if (messages.empty()) return;
  const auto common = inquiry.snapshot.navigator->RouterFor(usual, PathKind::kSmooth);
  inquiry.AnswerEach(messages, answers, [&](const Message& message, v1::Probe& answer) {
    absl::StatusOr<std::shared_ptr<const Router>> own;
    const auto* router = &common;
    if constexpr (requires { message.mover(); }) {
      if (message.has_mover()) router = &(own = inquiry.RouterFor(message, PathKind::kSmooth));
    }
    const absl::StatusOr<PathQuery> query = ReadProbe(inquiry, message);
    if (!router->ok() || !query.ok()) return query.ok() ? router->status() : query.status();
    const absl::StatusOr<Probe> probe = probe_one(***router, *query, message);
    if (!probe.ok()) return probe.status();
    answer.set_outcome(OutcomeMessage(probe->outcome));
    if (probe->outcome == Outcome::kStartBlocked) return absl::OkStatus();
    inquiry.axes.Write(probe->point, *answer.mutable_point());
    answer.set_moved(probe->moved);
    answer.set_cost(probe->cost);
    return absl::OkStatus();
  });
}

absl::StatusOr<Probe> DrawRandomPoint(const Router& router, const PathQuery& query,
                                      const v1::RandomPointQuery& message) {
  const double range = message.has_range() ? message.range() : kInfinity;
  if (range >= 0)
    return FindRandomPoint(router, query.start, range, message.seed(), query.snap_distance);
  return absl::InvalidArgumentError("range must be a number from 0 up");
}

}  // namespace

void AnswerProbes(Inquiry& inquiry, const v1::TickRequest& request, v1::TickResponse& response) {
  const Mover& mover = inquiry.movers.common();
  AnswerEachProbe(inquiry, mover, request.nearest(), *response.mutable_nearest(),
                  [](const Router& router, const PathQuery& query, const auto& /*message*/) {
                    return FindStanding(router, query.start, query.snap_distance);
                  });
  AnswerEachProbe(inquiry, {.radius = 0}, request.heights(), *response.mutable_heights(),
                  [](const Router& router, const PathQuery& query, const auto& /*message*/) {
                    return FindGround(router, query.start);
                  });
  AnswerEachProbe(inquiry, mover, request.walks(), *response.mutable_walks(),
                  [](const Router& router, const PathQuery& query, const auto& /*message*/) {
                    return WalkStraight(router, query.start, query.goal, query.snap_distance);
                  });
  AnswerEachProbe(inquiry, mover, request.random_points(), *response.mutable_random_points(),
                  DrawRandomPoint);
}

}  // namespace wend
