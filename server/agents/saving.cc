// How a Crowd's agents are saved and put back.

#include "agents/crowd.h"

namespace wend {
namespace {

SavedAgent Saved(const Agent& agent) {
  const Traits& traits = agent.traits;
  return {.id = agent.id,
          .traits = {.mover = traits.mover->mover,
                     .speed = traits.speed,
                     .acceleration = traits.acceleration,
                     .team = traits.team,
                     .sight_range = traits.sight_range,
                     .hearing_range = traits.hearing_range,
                     .attack_range = traits.attack_range,
                     .search_seconds = traits.search_seconds,
                     .height = traits.height},
          .stance = agent.walker.stance(),
          .velocity = agent.velocity,
          .state = agent.state,
          .destination = agent.destination,
          .claim = agent.claim,
          .under_way = agent.unplanned || agent.walker.travelling(),
          .waited = agent.waited,
          .order = agent.order,
          .quarry = agent.quarry,
          .thwarted = agent.thwarted,
          .places = agent.places};
}

Agent Restored(const SavedAgent& saved, const Traits& traits, Job& job) {
  return {.id = saved.id,
          .traits = traits,
          .walker = Walker::Resumed(traits.mover->router, saved.stance, job),
          .velocity = saved.velocity,
          .state = saved.state,
          .destination = saved.destination,
          .claim = saved.claim,
          .unplanned = saved.under_way,
          .waited = saved.waited,
          .order = saved.order,
          .quarry = saved.quarry,
          .thwarted = saved.thwarted,
          .places = saved.places};
}

void SendAloneTo(Point slot, SavedAgent& saved) {
  saved.order = {.state = saved.order.state, .points = {slot}};
  if (saved.state == saved.order.state) saved.destination = saved.claim = slot;
}

}  // namespace

std::vector<SavedAgent> Crowd::Save(const Bookings& bookings) const {
  std::vector<SavedAgent> saved;
  saved.reserve(size());
  for (const Agent& agent : table_.agents) {
    saved.push_back(Saved(agent));
    if (const Bookings::Pointer held = bookings.Of(agent.id)) saved.back().slot = *held;
  }
  for (const March& march : marches_) {
    march.ForEachRecruit(table_, [&](const March::Recruit& recruit) {
      SendAloneTo(recruit.slot, saved[table_.indexes.at(recruit.agent)]);
    });
  }
  return saved;
}

absl::Status Crowd::Restore(std::span<const SavedAgent> agents, Job& job) {
  for (const SavedAgent& saved : agents) {
    const absl::StatusOr<Traits> traits = Traits().With(saved.traits, movers_);
    if (!traits.ok()) return traits.status();
    table_.indexes[saved.id] = size();
    table_.agents.push_back(Restored(saved, *traits, job));
    if (saved.slot) bookings_->Hold(*saved.slot);
    FollowBooking(table_.agents.back());  // An edit may have come after the last step.
  }
  disturbed_ = true;
  listeners_.reset();
  CountOccupants();
  return absl::OkStatus();
}

}  // namespace wend
