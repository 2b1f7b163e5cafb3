#include "routing/network/ports.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "routing/network/snapping.h"
#include "routing/route.h"

namespace wend {

// Snaps the ends of links for one body.
class Ports::Snapper {
 public:
  Snapper(const World& world, const Body& body, const Space& space)
      : world_(world),
        space_(space),
        costs_(CostsOf(body, world.areas())),
        snap_distance_(world.DefaultSnapDistance(body)) {}

  // Null if the body never takes such a link.
  Pairs::Pointer PairOf(const PlacedLink& placed) const {
    if (costs_[placed.area] == kInfinity) return nullptr;
    const Link& link = placed.link;
    const double cost = link.cost.value_or(Distance3d(link.start, link.end));
    auto pair = std::make_shared<Pair>();
    const bool starts = Snap(link.start, (*pair)[0]);
    const bool usable = Snap(link.end, (*pair)[1]) && starts;
    for (size_t i = 0; i < pair->size(); ++i) {
      End& end = (*pair)[i];
      end.port = {{end.port.spot, PortNode(placed) + i}, &placed, cost};
      end.usable = usable;
      end.cheap = usable && end.port.Leads(Direction::kOut) &&
                  cost * (1 + kCostRounding) <
                      space_.Estimate(end.port.spot.point, (*pair)[1 - i].port.spot.point);
    }
    return pair;
  }

 private:
  bool Snap(Point point, End& end) const {
    constexpr double kEverywhere = 1e15;
    const std::optional<AreaId> area = world_.AreaUnder(point);
    const bool buried = area && costs_[*area] == kInfinity;
    const Spots spots = buried ? Spots() : SnapEnd(space_, point, snap_distance_).spots;
    end.port.spot = spots.empty() ? Spot{point} : spots.front();
    // With no limit on snapping, only what is nearer than the spot can take its place.
    const double reach = std::isfinite(snap_distance_) ? snap_distance_
                         : spots.empty() && !buried    ? kEverywhere
                                                       : Distance3d(point, end.port.spot.point);
    end.ground = Box{point, point}.Grown(reach + 4 * space_.tolerance());
    end.ground.Include(end.port.spot.point);
    return !spots.empty();
  }

  const World& world_;
  const Space& space_;
  AreaCosts costs_;
  double snap_distance_;
};

Ports::Ports(const World& world, const Body& body, const Space& space)
    : state_{.links = world.links(), .unit_estimate = space.LeastCostOf(1)} {
  if (world.links().empty()) return;
  const Snapper snapper(world, body, space);
  std::vector<SharedTree<const End*>::Entry> entries;
  world.links().ForEach([&](const World::Links::Pointer& link) {
    const Pairs::Pointer pair = snapper.PairOf(*link);
    if (pair == nullptr) return;
    Enrol(pair);
    for (const End& end : *pair) entries.push_back({end.ground, &end});
  });
  state_.by_ground = SharedTree<const End*>(std::move(entries));
}

std::shared_ptr<const Ports> Ports::Renew(const std::shared_ptr<const Ports>& old,
                                          const World& old_world, const Space& old_space,
                                          const World& world, const Body& body,
                                          const Space& space) {
  const World::Links& old_links = old->state_.links;
  if (world.links().empty() && old_links.empty()) return old;
  std::vector<Box> changed;
  if (space.LeastCostOf(1) != old->state_.unit_estimate ||
      !world.OpenedSince(old_world, body, changed) ||
      !old_world.OpenedSince(world, body, changed)) {
    return std::make_shared<const Ports>(world, body, space);
  }
  space.RenumberedSince(old_space, changed);

  absl::flat_hash_set<const PlacedLink*> stale;
  absl::flat_hash_set<const PlacedLink*> fresh;
  old_links.ForEachNotIn(world.links(), [&](const auto& link) { stale.insert(link.get()); });
  world.links().ForEachNotIn(old_links, [&](const auto& link) { fresh.insert(link.get()); });
  for (const Box& box : changed) {
    old->state_.by_ground.ForEachOverlap(box, [&](const End* end) {
      if (stale.insert(end->port.link).second) fresh.insert(end->port.link);
    });
  }
  if (stale.empty() && fresh.empty() && world.links().SameAs(old_links)) return old;
  // Changing a link costs several times as much as packing it with the rest.
  if (4 * (stale.size() + fresh.size()) > world.links().size())
    return std::make_shared<const Ports>(world, body, space);

  std::shared_ptr<Ports> ports(new Ports(old->state_));
  ports->state_.links = world.links();
  ports->Remove(stale);
  const Snapper snapper(world, body, space);
  for (const PlacedLink* link : fresh) ports->Add(snapper.PairOf(*link));
  return ports;
}

std::span<const Port> Ports::all() const {
  return all_.Get([this] {
    std::vector<Port> ports;
    ForEachIn(state_.by_ground.bounds(), [&](const Port& port) { ports.push_back(port); });
    return ports;
  });
}

void Ports::ForEachIn(const Box& box, absl::FunctionRef<void(const Port&)> visit) const {
  absl::InlinedVector<const Port*, 32> found;
  state_.by_ground.ForEachOverlap(box, [&](const End* end) {
    if (end->usable && box.Contains(end->port.spot.point)) found.push_back(&end->port);
  });
  std::ranges::sort(found, {},
                    [](const Port* port) { return std::pair(port->spot.point.x, port->node); });
  for (const Port* port : found) visit(*port);
}

void Ports::ForEachNotIn(const Ports& old, absl::FunctionRef<void(const Port&)> visit) const {
  state_.pairs.ForEachNotIn(old.state_.pairs, [&](const Pairs::Pointer& pair) {
    for (const End& end : *pair) {
      const Port* then = old.Find(end.port.node);
      const bool same =
          then != nullptr && then->link == end.port.link && then->spot.point == end.port.spot.point;
      if (end.usable && !same) visit(end.port);
    }
  });
}

void Ports::Enrol(const Pairs::Pointer& pair) {
  state_.pairs.Set(KeyOf(pair->front().port.node), pair);
  Count(*pair, 1);
  for (const End& end : *pair) {
    if (end.cheap) state_.cheap.push_back(&end.port);
  }
}

void Ports::Add(const Pairs::Pointer& pair) {
  if (pair == nullptr) return;
  Enrol(pair);
  for (const End& end : *pair) state_.by_ground.Add(end.ground, &end);
}

void Ports::Remove(const absl::flat_hash_set<const PlacedLink*>& links) {
  absl::flat_hash_set<const Port*> cheap;
  for (const PlacedLink* link : links) {
    const Pairs::Pointer pair = state_.pairs.Find(KeyOf(PortNode(*link)));
    if (pair == nullptr) continue;
    for (const End& end : *pair) {
      state_.by_ground.Remove(end.ground, &end);
      if (end.cheap) cheap.insert(&end.port);
    }
    Count(*pair, -1);
    state_.pairs.Set(KeyOf(PortNode(*link)), nullptr);
  }
  if (!cheap.empty())
    std::erase_if(state_.cheap, [&](const Port* port) { return cheap.contains(port); });
}

void Ports::Count(const Pair& pair, int more) {
  if (!pair.front().usable) return;
  state_.usable += more;
  if (pair.front().port.link->link.one_way) state_.one_way += more;
}

}  // namespace wend
