#include "worlds/graph/graph_world.h"

#include <algorithm>
#include <limits>

#include "worlds/graph/graph_optics.h"
#include "worlds/graph/graph_space.h"
#include "worlds/graph/rooms.h"

namespace wend {
namespace {

// Whether a path through `now` can cost less than it did through `then`.
bool IsBetter(const Vertex& now, const Vertex* then, const AreaCosts& costs) {
  if (costs[now.area] == kInfinity) return false;
  if (then == nullptr || then->position != now.position || costs[now.area] < costs[then->area]) {
    return true;
  }
  return std::ranges::any_of(
      now.edges, [then](const EdgeEnd& end) { return !std::ranges::contains(then->edges, end); });
}

// Shows `visit` the bounds of the solid obstacles of `world` that `other` lacks.
void ForEachOwnObstacle(const World& world, const World& other,
                        absl::FunctionRef<void(const Box&)> visit) {
  world.obstacles().ForEachNotIn(other.obstacles(), [&](const World::Obstacles::Pointer& obstacle) {
    if (!obstacle->walkable) visit(obstacle->zone.Bounds());
  });
}

}  // namespace

double GraphWorld::tolerance() const {
  constexpr double kLeast = 1e-6;
  return std::max(kLeast, 2 * farthest_ * std::numeric_limits<float>::epsilon());
}

double GraphWorld::LeastCostOfLength(const AreaCosts& costs) const {
  return CostRangeIn(costs, used_areas_).first * (by_length_ ? 1 : least_rate_);
}

std::optional<uint32_t> GraphWorld::NodeAt(Point point) const {
  const double near = tolerance();
  std::optional<uint32_t> found;
  double nearest = kInfinity;
  const Point reach = Point{1, 1, 1} * (4 * near);
  const Box around = {point - reach, point + reach};
  const auto is_near = [&around](const Box& box) {
    return box.Overlaps(around) && box.min.z <= around.max.z && around.min.z <= box.max.z;
  };
  vertices_.by_bounds().Any(is_near, [&](uint32_t number) {
    const Vertex& vertex = vertices_[number];
    const double distance = Distance3d(point, vertex.position);
    const bool holds =
        distance <= near || (vertex.room != nullptr && InsideOf(vertex.room->box).Contains(point));
    if (holds && distance < nearest) {
      nearest = distance;
      found = number;
    }
    return false;
  });
  return found;
}

void GraphWorld::ForEachChange(const GraphWorld& old,
                               absl::FunctionRef<void(uint32_t)> visit) const {
  vertices_.ForEachDifference(old.vertices_, visit);
  const auto visit_near = [&](const Box& box) {
    vertices_.by_bounds().ForEachOverlap(box.Grown(longest_edge_), visit);
  };
  ForEachOwnObstacle(old, *this, visit_near);
  ForEachOwnObstacle(*this, old, visit_near);
}

bool GraphWorld::IsBlocked(Point from, Point to) const {
  // In one order from both ends, so that rounding cannot make an edge one-way.
  if (ComesBefore(to, from)) std::swap(from, to);
  const auto blocks = [&](const Obstacles::Pointer& obstacle) {
    const Zone& zone = obstacle->zone;
    return !obstacle->walkable &&
           (Pierces(from, to, zone) || Pierces(from, from, zone) || Pierces(to, to, zone));
  };
  const Box span = Box::Spanning(from, to);
  return obstacles_by_bounds().Any([&](const Box& box) { return box.Overlaps(span); }, blocks);
}

double GraphWorld::CostOf(const Vertex& vertex, const EdgeEnd& end, Direction direction,
                          const AreaCosts& costs) const {
  if (!by_length_ && !(direction == Direction::kOut ? end.out : end.in)) return kInfinity;
  const Vertex& other = vertices_[end.other];
  const double ends = (costs[vertex.area] + costs[other.area]) / 2;
  const double rate = end.area ? costs[*end.area] : ends;
  if (!other.present || ends == kInfinity || rate == kInfinity) return kInfinity;
  if (!obstacles().empty() && IsBlocked(vertex.position, other.position)) return kInfinity;
  const bool priced = end.cost != EdgeEnd::kByLength && !by_length_;
  return rate * (priced ? end.cost : Distance3d(vertex.position, other.position));
}

Box GraphWorld::bounds() const {
  return vertices_.by_bounds().empty() ? Box{{}, {}} : vertices_.by_bounds().bounds();
}

double GraphWorld::walkable_area() const { return std::max(room_area_, 0.); }

std::optional<AreaId> GraphWorld::AreaUnder(Point point) const {
  if (IsBlocked(point, point)) return kWall;
  const std::optional<uint32_t> node = NodeAt(point);
  return node ? std::optional(vertices_[*node].area) : std::nullopt;
}

std::optional<Point> GraphWorld::CellCentre(Point point) const {
  if (const std::optional<uint32_t> node = NodeAt(point)) return vertices_[*node].position;
  Point centre = point;
  double nearest = kInfinity;
  vertices_.by_bounds().Survey(point, nearest, [&](uint32_t number) {
    const Point position = vertices_[number].position;
    if (Distance3d(point, position) < nearest) {
      nearest = Distance3d(point, position);
      centre = position;
    }
    return nearest;
  });
  return centre;
}

std::unique_ptr<const Optics> GraphWorld::MakeOptics() const {
  return std::make_unique<GraphOptics>(*this);
}

std::shared_ptr<const Space> GraphWorld::MakeSpace(const Body& body, const Space* previous) const {
  return std::make_shared<GraphSpace>(
      std::static_pointer_cast<const GraphWorld>(shared_from_this()), body, previous);
}

// A path that has become cheaper passes a node that has changed, or where an obstacle was.
bool GraphWorld::OpenedSince(const World& other, const Body& body, std::vector<Box>& boxes) const {
  const auto& old = dynamic_cast<const GraphWorld&>(other);
  if (by_length_ != old.by_length_) return false;
  const AreaCosts costs = CostsOf(body, areas());
  vertices_.ForEachDifference(old.vertices_, [&](uint32_t number) {
    const Vertex* now = vertices_.Present(number);
    if (now != nullptr && IsBetter(*now, old.vertices_.Present(number), costs)) {
      boxes.push_back({now->position, now->position});
    }
  });
  ForEachOwnObstacle(old, *this, [&boxes](const Box& box) { boxes.push_back(box); });
  return true;
}

// The nodes from which an edge runs into the obstacle.
std::vector<Zone> GraphWorld::Surround(const Obstacle& obstacle, const Body& /*body*/) const {
  std::vector<Zone> zones;
  vertices_.by_bounds().ForEachOverlap(
      obstacle.zone.Bounds().Grown(longest_edge_), [&](uint32_t number) {
        const Vertex& vertex = vertices_[number];
        const auto runs_in = [&](const EdgeEnd& end) {
          const Vertex* other = vertices_.Present(end.other);
          return other != nullptr && Pierces(vertex.position, other->position, obstacle.zone);
        };
        if (std::ranges::any_of(vertex.edges, runs_in)) {
          zones.push_back(Zone::Around({vertex.position, vertex.position}));
        }
      });
  return zones;
}

void GraphWorld::Simplify(Body& body) const {
  body.radius = 0;
  body.four_way = false;
}

void GraphWorld::PaintGround(const Zone& zone, AreaId area) {
  std::vector<uint32_t> painted;
  vertices_.by_bounds().ForEachOverlap(zone.Bounds(), [&](uint32_t number) {
    const Point position = vertices_[number].position;
    if (Pierces(position, position, zone)) painted.push_back(number);
  });
  for (const uint32_t number : painted) {
    vertices_.Change(number, [area](Vertex& vertex) { vertex.area = area; });
  }
  used_areas_.set(area);
}

bool GraphWorld::DropEdgeRules() { return by_length_ = one_way_edges_ || priced_edges_; }

}  // namespace wend
