#include "agents/march.h"

#include <algorithm>

#include "agents/behaviour.h"
#include "geometry/angle.h"

namespace wend {
namespace {

// The least share of the slowest speed at which a member walks. The front must keep going between
// stages, or it would block a gap for those that it waits for.
constexpr double kLeastStagePace = 0.5;
constexpr double kLeastFinalPace = 0.1;
constexpr double kSecondsWaitedForStraggler = 1;

bool Marching(const Agent& agent) {
  return agent.state == agent.order.state && agent.traits.speed > 0;
}

}  // namespace

March::March(uint64_t id, const Polyline& guide, Point goal, std::span<const Recruit> recruits,
             double stage_length)
    : id_(id), stage_length_(stage_length) {
  Point arrival = {1, 0};
  for (const Point point : guide.points) {
    const double leg = guide_.empty() ? 0 : Distance(guide_.back(), point);
    if (!guide_.empty() && leg == 0) continue;
    if (leg > 0) arrival = (point - guide_.back()) * (1 / leg);
    along_.push_back(guide_.empty() ? 0 : along_.back() + leg);
    guide_.push_back(point);
  }
  for (const Recruit& recruit : recruits) {
    members_.push_back({recruit, Turned(recruit.slot - goal, {arrival.x, -arrival.y})});
  }
}

bool March::Lead(AgentTable& table) {
  std::erase_if(members_, [&](const Member& member) { return HasLeft(member, table); });
  if (stage_ == 0) NextStage(table);

  double slowest = kInfinity;
  double nearest = kInfinity;
  double to_stage = 0;  // In seconds, for the last to get there.
  double to_slots = 0;
  for (const Member& member : members_) {
    const Agent& agent = *table.Find(member.recruit.agent);
    if (!Marching(agent)) continue;
    slowest = std::min(slowest, agent.traits.speed);
    const double left = agent.unplanned ? Distance(agent.walker.position(), agent.destination)
                                        : agent.walker.remaining();
    if (agent.order.staged) nearest = std::min(nearest, left);
    if (agent.headway.overall.seconds > kSecondsWaitedForStraggler) continue;
    const double beyond = agent.order.staged ? along_.back() - stage_ : 0;
    to_slots = std::max(to_slots, (left + beyond) / agent.traits.speed);
    if (agent.order.staged) to_stage = std::max(to_stage, left / agent.traits.speed);
  }
  for (const Member& member : members_) {
    Agent& agent = *table.Find(member.recruit.agent);
    if (!Marching(agent) || agent.unplanned) continue;
    const double seconds = agent.order.staged ? to_stage : to_slots;
    const double least = slowest * (agent.order.staged ? kLeastStagePace : kLeastFinalPace);
    agent.pace = seconds > 0 ? std::max(agent.walker.remaining() / seconds, least) : kInfinity;
  }
  if (nearest < stage_length_ / 2) NextStage(table);
  return !members_.empty();
}

bool March::HasLeft(const Member& member, const AgentTable& table) const {
  const Agent* agent = table.Find(member.recruit.agent);
  return agent == nullptr || agent->order.march != id_;
}

Point March::GuideAt(double along) const {
  along = std::clamp(along, 0.0, along_.back());
  const auto next = static_cast<size_t>(std::lower_bound(along_.begin() + 1, along_.end(), along) -
                                        along_.begin());
  const double share = (along - along_[next - 1]) / (along_[next] - along_[next - 1]);
  return Lerp(guide_[next - 1], guide_[next], share);
}

// None if the member should go straight to its slot: the march is nearly over, the member began
// ahead of it, or its body does not fit there.
std::optional<Point> March::StagePoint(const Agent& agent, const Member& member) const {
  if (guide_.size() < 2) return std::nullopt;
  const double left = along_.back() - stage_;
  const double along = stage_ + member.offset.x;
  if (left < stage_length_ || along > along_.back()) return std::nullopt;
  if (member.recruit.distance < left - stage_length_) return std::nullopt;
  const std::optional<Spot> on_guide = agent.walker.router().Snap(GuideAt(along));
  if (!on_guide) return std::nullopt;

  // The farther out a file is, the more gradually it wheels round a corner.
  const double span = std::max(std::abs(member.offset.y), stage_length_ / 4);
  const double from = std::max(along, 0.0);
  const Point forward = GuideAt(from + span) - GuideAt(from - span);
  if (Length(forward) == 0) return on_guide->point;
  const Point offset =
      Turned({std::min(along, 0.0), member.offset.y}, forward * (1 / Length(forward)));

  // It spreads out only over ground that is no dearer than that beside the guide.
  const Space& space = agent.walker.router().space();
  const Stride first = space.Walk(*on_guide, GuideAt(from + span));
  const double first_length = Distance(on_guide->point, first.end.point);
  for (const double share : {1.0, 0.75, 0.5, 0.25}) {
    const Stride out = space.Walk(*on_guide, on_guide->point + offset * share);
    const double length = Distance(on_guide->point, out.end.point);
    if (out.cost * first_length <= 1.01 * first.cost * length) return out.end.point;
  }
  return on_guide->point;
}

void March::NextStage(AgentTable& table) {
  stage_ += stage_ == 0 ? stage_length_ : stage_length_ / 2;
  for (const Member& member : members_) {
    Agent& agent = *table.Find(member.recruit.agent);
    const std::optional<Point> point = StagePoint(agent, member);
    if (!point && !agent.order.staged) continue;
    agent.order.staged = point.has_value();
    agent.order.points = {point.value_or(member.recruit.slot)};
    if (agent.state == agent.order.state) SetOff(agent, agent.order.points.front());
  }
}

}  // namespace wend
