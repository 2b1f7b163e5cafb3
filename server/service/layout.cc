#include "service/layout.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "agents/crowd.h"
#include "service/sighting.h"
#include "service/slots.h"
#include "service/storeys.h"

namespace wend {
namespace {

// For any message with a `shape` of circle or polygon.
template <typename Shaped>
void WriteZone(const Zone& zone, const Axes& axes, Shaped& message) {
  const bool bounded = axes.has_floors() && std::isfinite(zone.top - zone.bottom);
  const auto finish = [&](auto& shape) {
    if (bounded) shape.set_vertical_reach(static_cast<float>((zone.top - zone.bottom) / 2));
  };
  const auto lifted = [&](Point point) {
    return bounded ? Point{point.x, point.y, (zone.bottom + zone.top) / 2} : point;
  };
  if (zone.radius > 0) {
    axes.Write(lifted(zone.core.front()), *message.mutable_circle()->mutable_centre());
    message.mutable_circle()->set_radius(static_cast<float>(zone.radius));
    return finish(*message.mutable_circle());
  }
  for (const Point corner : zone.core) {
    axes.Write(lifted(corner), *message.mutable_polygon()->add_corners());
  }
  finish(*message.mutable_polygon());
}

// Lists what overlaps a window, as far as there is room.
class LayoutWriter {
 public:
  LayoutWriter(const Sighting& sighting, v1::GetLayoutResponse& response)
      : sighting_(sighting), axes_(sighting.axes), response_(response) {}

  void Add(const Obstacle& obstacle) {
    if (!sighting_.window.Overlaps(obstacle.zone.Bounds())) return;
    if (!HasRoom(response_.obstacles_size(), kMostThings)) return;
    v1::Obstacle& message = *response_.add_obstacles();
    message.set_id(obstacle.id);
    message.set_see_through(obstacle.see_through);
    message.set_walkable(obstacle.walkable);
    WriteZone(obstacle.zone, axes_, message);
  }

  void Add(const Link& link) {
    if (!sighting_.window.Meets(link.start, link.end)) return;
    if (!HasRoom(response_.links_size(), kMostThings)) return;
    v1::Link& message = *response_.add_links();
    message.set_id(link.id);
    axes_.Write(link.start, *message.mutable_start());
    axes_.Write(link.end, *message.mutable_end());
    if (link.cost) message.set_cost(static_cast<float>(*link.cost));
    message.set_one_way(link.one_way);
    message.set_area(link.area);
  }

  void Add(const Venue& venue) {
    if (!HasRoom(response_.places_size(), kMostThings)) return;
    v1::Place& message = *response_.add_places();
    message.set_name(venue.name());
    axes_.Write(venue.position(), *message.mutable_position());
    if (venue.place().region) WriteZone(*venue.place().region, axes_, message);
    for (const std::string& tag : venue.place().tags) message.add_tags(tag);
    if (HasRoom(slots_, kMostSlotsShown)) AddSlots(venue, *message.mutable_slots());
    for (const Bookings::Pointer& held : sighting_.snapshot->bookings.At(venue.name())) {
      if (!HasRoom(response_.held_slots_size(), kMostSlotsShown)) return;
      WriteSlot(*held, axes_, *response_.add_held_slots());
    }
  }

 private:
  static constexpr size_t kMostThings = 20'000;
  static constexpr size_t kMostSlotsShown = 50'000;

  void AddSlots(const Venue& venue, v1::Slots& message) {
    message.set_capacity(venue.capacity());
    const std::span<const Point> slots = venue.slots();
    for (const Point slot : slots.first(std::min<size_t>(venue.capacity(), slots.size()))) {
      if (!HasRoom(slots_++, kMostSlotsShown)) return;
      axes_.Write(slot, *message.add_positions());
    }
  }

  bool HasRoom(size_t count, size_t most) {
    if (count >= most) response_.set_truncated(true);
    return count < most;
  }

  const Sighting& sighting_;
  const Axes& axes_;
  v1::GetLayoutResponse& response_;
  size_t slots_ = 0;
};

}  // namespace

absl::Status HandleGetLayout(Backend& backend, const v1::GetLayoutRequest& request,
                             v1::GetLayoutResponse& response, Job& job) {
  const absl::StatusOr<Sighting> sighting = Sighting::Of(backend, request, job);
  if (!sighting.ok()) return sighting.status();
  const World& world = sighting->snapshot->world();
  response.set_version(sighting->snapshot->version);
  LayoutWriter writer(*sighting, response);
  job.Aside([&] {
    world.obstacles().ForEach([&](const auto& obstacle) { writer.Add(*obstacle); });
    world.links().ForEach([&](const auto& placed) { writer.Add(placed->link); });
    world.places().ForEachNear(sighting->window, [&](const Venue& venue) { writer.Add(venue); });
    if (!request.with_floors() || !sighting->axes.has_floors()) return;
    for (const double height : StoreysOf(world)) response.add_floors(static_cast<float>(height));
  });
  return absl::OkStatus();
}

absl::Status HandleGetAgents(Backend& backend, const v1::GetAgentsRequest& request,
                             v1::GetAgentsResponse& response, Job& job) {
  const absl::StatusOr<std::shared_ptr<LiveWorld>> live = backend.worlds.Find(request.world(), job);
  if (!live.ok()) return live.status();
  std::vector<Point> positions;
  (*live)->Watch(job, [&](const Crowd& crowd) {
    for (const Agent& agent : crowd.agents()) {
      response.add_ids(agent.id);
      positions.push_back(agent.view().position);
      response.add_states(static_cast<v1::AgentState>(std::to_underlying(agent.state) + 1));
      response.add_radii(static_cast<float>(agent.radius()));
      response.add_teams(agent.traits.team);
    }
  });
  const std::shared_ptr<const Snapshot> snapshot = (*live)->Now();
  const Axes axes(snapshot->world());
  response.set_version(snapshot->version);
  response.set_dimensions(axes.dimensions());
  axes.AppendFlat(positions, *response.mutable_positions());
  return absl::OkStatus();
}

}  // namespace wend
