#include "routing/network/network.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace wend {
namespace {

uint64_t NewNetworkSerial() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

// Two legs were drawn to and from the same place, the second starting at point `second`.
void Weld(Polyline& line, size_t second, bool keep_straight, double tolerance) {
  const std::span<const Point> points = line.points;
  size_t dropped = 1;
  if (!keep_straight && second >= 2 && second + 1 < points.size()) {
    const Point nearest = NearestOnSegment(points[second], points[second - 2], points[second + 1]);
    if (Distance3d(nearest, points[second]) <= tolerance) dropped = 2;
  }
  const auto end = static_cast<ptrdiff_t>(second + 1);
  const auto begin = static_cast<ptrdiff_t>(second + 1 - dropped);
  line.points.erase(line.points.begin() + begin, line.points.begin() + end);
  line.costs.erase(line.costs.begin() + begin, line.costs.begin() + end);
}

}  // namespace

Network::Network(std::shared_ptr<const World> world, Body body, const Network* previous)
    : serial_(NewNetworkSerial()),
      world_(std::move(world)),
      body_(std::move(body)),
      space_(world_->MakeSpace(body_, previous != nullptr ? previous->space_.get() : nullptr)),
      ports_(previous != nullptr ? Ports::Renew(previous->ports_, previous->world(),
                                                previous->space(), *world_, body_, *space_)
                                 : std::make_shared<const Ports>(*world_, body_, *space_)) {}

bool Network::directed() const { return space_->directed() || ports_->any_one_way(); }

std::vector<NodeId> Network::Nodes() const {
  std::vector<NodeId> nodes = space_->Nodes();
  for (const Port& port : ports_->all()) nodes.push_back(port.node);
  return nodes;
}

std::optional<Spot> Network::SpotOf(NodeId node) const {
  if (!IsPort(node)) return space_->SpotOf(node);
  const Port* port = ports_->Find(node);
  return port != nullptr ? std::optional(port->spot) : std::nullopt;
}

void Network::Attach(const Spot& spot, Direction direction, std::vector<Hop>& hops) const {
  const Box bounds = space_->Attach(spot, direction, hops);
  AttachPorts(spot, bounds, direction, hops);
}

void Network::Expand(NodeId node, const NodeId* previous, Direction direction,
                     std::vector<Hop>& hops) const {
  if (IsPort(node)) {
    const Port& port = *ports_->Find(node);
    Attach(port.spot, direction, hops);
    if (port.Leads(direction)) hops.push_back({port.twin(), port.cost});
    return;
  }
  // The space prunes by what it knows of its own hops, and one from a port is not among them.
  const bool known = previous != nullptr && !IsPort(*previous);
  const Point came_from = known ? space_->PointOf(*previous) : Point{};
  const Box bounds = space_->Expand(node, known ? &came_from : nullptr, direction, hops);
  if (ports_->empty()) return;
  if (const std::optional<Spot> spot = space_->SpotOf(node))
    AttachPorts(*spot, bounds, direction, hops);
}

void Network::AttachPorts(const Spot& spot, const Box& bounds, Direction direction,
                          std::vector<Hop>& hops) const {
  if (ports_->empty()) return;
  ports_->ForEachIn(bounds.Grown(2 * space_->tolerance()), [&](const Port& port) {
    const double cost = direction == Direction::kOut ? space_->HopCost(spot, port.spot)
                                                     : space_->HopCost(port.spot, spot);
    if (cost < kInfinity) hops.push_back({port.node, cost});
  });
}

bool Network::Connected(const Spot& from, const Spot& to) const {
  if (space_->FindsAWay(from, to)) return true;
  const uint32_t first = space_->IslandOf(from);
  const uint32_t last = space_->IslandOf(to);
  if (first == last) return true;
  const auto make = [this] {
    std::vector<Reachability::Move> moves = space_->Crossings();
    for (const Port& port : ports_->all()) {
      if (!port.Leads(Direction::kOut)) continue;
      moves.emplace_back(space_->IslandOf(port.spot),
                         space_->IslandOf(ports_->Find(port.twin())->spot));
    }
    return Reachability(moves);
  };
  return reachability_.Get(make).Leads(first, last);
}

bool Network::Connected(const Spot& from, std::span<const Spot> any_of) const {
  return std::ranges::any_of(any_of, [&](const Spot& to) { return Connected(from, to); });
}

void Network::TryDirect(const Spot& start, std::span<const Spot> goals, Route& route) const {
  for (uint32_t goal = 0; goal < goals.size(); ++goal) {
    if (route.exists() && space_->Estimate(start.point, goals[goal].point) >= route.cost) continue;
    const double cost = space_->HopCost(start, goals[goal]);
    if (cost >= route.cost) continue;
    route.cost = cost;
    route.nodes.clear();
    route.goal = goal;
  }
}

Network::Progress Network::Follow(const Spot& start, std::span<const NodeId> nodes,
                                  const Spot& goal, const Closings* closed, size_t first) const {
  double cost = 0;
  if (first > nodes.size()) return {first, cost};
  std::optional<Spot> last = first > 0 ? SpotOf(nodes[first - 1]) : start;
  for (size_t i = first; i <= nodes.size(); ++i) {
    const NodeId from = i > 0 ? nodes[i - 1] : 0;
    const NodeId to = i < nodes.size() ? nodes[i] : 0;
    const std::optional<Spot> spot = i < nodes.size() ? SpotOf(to) : goal;
    if (!last || !spot) return {i, kInfinity};
    const bool clear = closed != nullptr && !IsPort(from) && !IsPort(to) &&
                       !closed->Touch(last->point, spot->point);
    cost += clear ? space_->ClearHopCost(*last, *spot) : HopCost(from, *last, to, *spot);
    if (cost == kInfinity) return {i, cost};
    last = spot;
  }
  return {nodes.size() + 1, cost};
}

const Port* Network::LinkBetween(NodeId from, NodeId to) const {
  if (!IsPort(from) || to != (from ^ 1)) return nullptr;
  const Port* port = ports_->Find(from);
  const bool walks = space_->HopCost(port->spot, ports_->Find(to)->spot) < port->cost;
  return port->Leads(Direction::kOut) && !walks ? port : nullptr;
}

std::optional<Opened> Network::OpenedSince(const Network& old) const {
  Opened opened;
  if (this == &old) return opened;
  if (!world_->OpenedSince(*old.world_, body_, opened.boxes)) return std::nullopt;
  ports_->ForEachNotIn(*old.ports_, [&](const Port& port) {
    opened.boxes.push_back({port.spot.point, port.spot.point});
    opened.ports.push_back(port.node);
  });
  return opened;
}

void Network::Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal,
                   DrawStyle style, Path& path) const {
  Polyline& line = path.line;
  const bool lists_every_step =
      style.every_cell || (style.kind == PathKind::kSteps && world_->kind() == WorldKind::kGraph);
  const Spot* from = &start;
  const Port* link = nullptr;  // That leads to `from`.
  for (;;) {
    const auto stop = ports_->empty() ? nodes.end() : std::ranges::find_if(nodes, IsPort);
    const Spot& to = stop == nodes.end() ? goal : ports_->Find(*stop)->spot;
    const size_t first = line.points.size();
    const double cost = (first > 0 ? line.costs.back() : 0) + (link != nullptr ? link->cost : 0);
    space_->Draw(*from, {nodes.begin(), stop}, to, style, cost, line);
    if (link != nullptr) {
      path.links.push_back({link->link->link.id, static_cast<uint32_t>(first - 1)});
    } else if (first > 0) {
      const bool after_link = !path.links.empty() && path.links.back().point_index + 2 == first;
      Weld(line, first, lists_every_step || after_link, space_->tolerance());
    }
    if (stop == nodes.end()) break;
    link = stop + 1 != nodes.end() ? LinkBetween(stop[0], stop[1]) : nullptr;
    from = link != nullptr ? &ports_->Find(stop[1])->spot : &to;
    nodes = {stop + (link != nullptr ? 2 : 1), nodes.end()};
  }
  path.cost = line.costs.back();
}

}  // namespace wend
