#include "worlds/graph/graph_space.h"

#include <algorithm>
#include <functional>
#include <queue>

#include "absl/container/flat_hash_set.h"

namespace wend {
namespace {

// Meeting this many nodes in search of a way takes about as long as mending earlier islands.
constexpr uint32_t kAsDearAsAMend = 512;

// Whether `point` lies on the segment from `a` to `b`, in three dimensions.
bool LiesBetween(Point point, Point a, Point b, double tolerance) {
  return Distance3d(point, Lerp(a, b, ShareNearest(point, a, b))) <= tolerance;
}

}  // namespace

GraphSpace::GraphSpace(std::shared_ptr<const GraphWorld> world, const Body& body,
                       const Space* previous)
    : world_(std::move(world)),
      vertices_(world_->vertices()),
      costs_(CostsOf(body, world_->areas())),
      least_cost_(world_->LeastCostOfLength(costs_)),
      tolerance_(world_->tolerance()),
      earlier_islands_(LatestIslandsOf(previous)),
      scout_(std::min(vertices_.size() / 4,
                      earlier_islands_ != nullptr ? kAsDearAsAMend : Vertices::kMost)) {}

std::shared_ptr<const GraphIslands> GraphSpace::LatestIslandsOf(const Space* space) {
  const auto* graph = dynamic_cast<const GraphSpace*>(space);
  if (graph == nullptr) return nullptr;
  return graph->islands_found_ ? graph->islands() : graph->earlier_islands_;
}

std::optional<Spot> GraphSpace::Stand(Point point) const {
  const std::optional<uint32_t> node = world_->NodeAt(point);
  return node ? SpotOf(*node) : std::nullopt;
}

void GraphSpace::RenumberedSince(const Space& old, std::vector<Box>& boxes) const {
  const Vertices& then = dynamic_cast<const GraphSpace&>(old).vertices_;
  for (const auto& [one, other] : {std::pair(&vertices_, &then), std::pair(&then, &vertices_)}) {
    const Vertices& own = *one;
    own.ForEachDifference(*other, [&](uint32_t number) {
      if (const Vertex* vertex = own.Present(number)) boxes.push_back(vertex->Bounds());
    });
  }
}

void GraphSpace::Survey(Point point, double reach, Surveyor surveyor) const {
  vertices_.by_bounds().Survey(point, reach, [&](uint32_t number) {
    const double distance = Distance3d(point, vertices_[number].position);
    const std::optional<Spot> spot = distance <= reach ? SpotOf(number) : std::nullopt;
    if (spot) reach = surveyor(*spot, distance);
    return reach;
  });
}

const std::shared_ptr<const GraphIslands>& GraphSpace::islands() const {
  return islands_.Get([this] {
    auto found = std::make_shared<const GraphIslands>(world_, costs_, earlier_islands_.get());
    islands_found_ = true;
    scout_.Retire();
    return found;
  });
}

bool GraphSpace::FindsAWay(const Spot& from, const Spot& to) const {
  std::vector<Hop> hops;
  return scout_.Finds(from.piece, to.piece, [&](uint32_t node, const auto& meet) {
    hops.clear();
    Expand(node, nullptr, Direction::kOut, hops);
    for (const Hop& hop : hops) meet(hop.node, Distance3d(PointOf(hop.node), to.point));
  });
}

Stride GraphSpace::Walk(const Spot& from, Point towards) const {
  using Arrival = std::pair<double, NodeId>;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> waiting;
  absl::flat_hash_set<NodeId> seen;
  std::vector<Hop> hops;
  Stride best = {from, Distance3d(from.point, towards) <= tolerance_};
  for (waiting.emplace(0, from.piece); !waiting.empty() && !best.arrived;) {
    const auto [cost, node] = waiting.top();
    waiting.pop();
    if (!seen.insert(node).second) continue;
    const Point at = PointOf(node);
    if (const double left = Distance3d(at, towards); left < Distance3d(best.end.point, towards)) {
      best = {*SpotOf(node), left <= tolerance_, cost};
    }
    hops.clear();
    Expand(node, nullptr, Direction::kOut, hops);
    for (const Hop& hop : hops) {
      if (LiesBetween(PointOf(hop.node), at, towards, 2 * tolerance_))
        waiting.emplace(cost + hop.cost, hop.node);
    }
  }
  return best;
}

void GraphSpace::Pieces(const Box& bounds, std::vector<Zone>& pieces) const {
  vertices_.by_bounds().ForEachOverlap(bounds, [&](uint32_t number) {
    if (const std::optional<Spot> spot = SpotOf(number)) pieces.push_back({.core = {spot->point}});
  });
}

void GraphSpace::Rim(const Zone& zone, std::vector<Spot>& spots) const {
  vertices_.by_bounds().ForEachOverlap(zone.Bounds().Grown(tolerance_), [&](uint32_t number) {
    const std::optional<Spot> spot = SpotOf(number);
    if (spot && Approach(*spot, zone)) spots.push_back(*spot);
  });
}

std::optional<Spot> GraphSpace::Approach(const Spot& from, const Zone& zone) const {
  Point nearest = zone.Nearest(from.point);
  nearest.z = std::clamp(nearest.z, zone.bottom, zone.top);
  return Distance3d(from.point, nearest) <= tolerance_ ? std::optional(from) : std::nullopt;
}

std::vector<NodeId> GraphSpace::Nodes() const {
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < vertices_.size(); ++node) {
    if (SpotOf(node)) nodes.push_back(node);
  }
  return nodes;
}

bool GraphSpace::NodesIn(const Box& bounds, std::vector<NodeId>& nodes) const {
  vertices_.by_bounds().ForEachOverlap(bounds, [&](uint32_t number) {
    if (SpotOf(number)) nodes.push_back(number);
  });
  return true;
}

Point GraphSpace::PointOf(NodeId node) const {
  return node < vertices_.size() ? vertices_[node].position : Point{};
}

std::optional<Spot> GraphSpace::SpotOf(NodeId node) const {
  const Vertex* vertex = vertices_.Present(node);
  if (vertex == nullptr || costs_[vertex->area] == kInfinity ||
      world_->IsBlocked(vertex->position, vertex->position)) {
    return std::nullopt;
  }
  return Spot{vertex->position, {static_cast<int32_t>(node), 0}, static_cast<uint32_t>(node)};
}

Box GraphSpace::Attach(const Spot& spot, Direction /*direction*/, std::vector<Hop>& hops) const {
  hops.push_back({spot.piece, 0});
  return {spot.point, spot.point};
}

Box GraphSpace::Expand(NodeId node, const Point* /*came_from*/, Direction direction,
                       std::vector<Hop>& hops) const {
  const Vertex& vertex = vertices_[node];
  for (const EdgeEnd& end : vertex.edges) {
    const double cost = world_->CostOf(vertex, end, direction, costs_);
    if (cost < kInfinity) hops.push_back({end.other, cost});
  }
  return {vertex.position, vertex.position};
}

double GraphSpace::HopCost(const Spot& from, const Spot& to) const {
  return from.piece == to.piece ? 0 : EdgeCost(vertices_[from.piece], to.piece);
}

double GraphSpace::EdgeCost(const Vertex& from, NodeId to) const {
  double least = kInfinity;
  for (const EdgeEnd& end : from.edges) {
    if (end.other == to)
      least = std::min(least, world_->CostOf(from, end, Direction::kOut, costs_));
  }
  return least;
}

void GraphSpace::Draw(const Spot& start, std::span<const NodeId> nodes, const Spot& goal,
                      DrawStyle style, double cost_before, Polyline& line) const {
  const size_t first = line.points.size();
  line.Append(start.point, cost_before);
  NodeId last = start.piece;
  for (size_t i = 0; i <= nodes.size(); ++i) {
    const NodeId next = i < nodes.size() ? nodes[i] : goal.piece;
    if (next == last) continue;
    const double cost = line.costs.back() + EdgeCost(vertices_[std::exchange(last, next)], next);
    const Point point = vertices_[next].position;
    const size_t size = line.points.size();
    if (style.kind == PathKind::kSmooth && size > first + 1 &&
        LiesBetween(line.points[size - 1], line.points[size - 2], point, tolerance_ / 2)) {
      line.Resize(size - 1);
    }
    line.Append(point, cost);
  }
}

}  // namespace wend
