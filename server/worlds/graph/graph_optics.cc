#include "worlds/graph/graph_optics.h"

#include <algorithm>
#include <vector>

#include "worlds/graph/rooms.h"

namespace wend {

bool GraphOptics::Clear(Point from, Point to, double /*eye_height*/) const {
  return !IsScreened(world_, from, to) && KeepsToRooms(from, to) &&
         !(opaque_nodes_ && MeetsOpaqueNode(from, to));
}

bool GraphOptics::KeepsToRooms(Point from, Point to) const {
  struct Passage {
    Zone::Stretch stretch;
    uint32_t node;
  };
  if (world_.walkable_area() == 0) return true;
  const Vertices& vertices = world_.vertices();
  std::vector<Passage> passages;
  vertices.by_bounds().Any(
      [&](const Box& box) { return box.Grown(4 * world_.tolerance()).Meets(from, to); },
      [&](uint32_t node) {
        if (vertices[node].room == nullptr) return false;
        const Zone inside = Zone::Around(InsideOf(vertices[node].room->box));
        if (Pierces(from, to, inside)) passages.push_back({*inside.Clip(from, to), node});
        return false;
      });
  if (passages.empty()) return true;
  std::ranges::sort(passages, {}, [](const Passage& passage) { return passage.stretch.enters; });
  const auto opaque = [&](const Passage& passage) {
    return world_.areas()[vertices[passage.node].area].opaque;
  };
  const auto parted = [&](const Passage& one, const Passage& next) {
    // A line may leave by a wall, and come into a joined room from outside.
    const Box& left = vertices[one.node].room->box;
    const Box& entered = vertices[next.node].room->box;
    const Point exit = Lerp(from, to, one.stretch.leaves);
    return Distance(exit, entered.Nearest(exit)) > 4 * std::max(SeamOf(left), SeamOf(entered)) ||
           !std::ranges::contains(vertices[one.node].edges, next.node, &EdgeEnd::other);
  };
  return passages.front().stretch.enters == 0 && passages.back().stretch.leaves == 1 &&
         std::ranges::none_of(passages, opaque) &&
         std::ranges::adjacent_find(passages, parted) == passages.end();
}

bool GraphOptics::MeetsOpaqueNode(Point from, Point to) const {
  const Vertices& vertices = world_.vertices();
  const double reach = world_.longest_edge() / 2;
  return vertices.by_bounds().Any(
      [&](const Box& box) { return box.Grown(reach).Meets(from, to); },
      [&](uint32_t node) {
        const Vertex& vertex = vertices[node];
        if (vertex.room != nullptr || !world_.areas()[vertex.area].opaque) return false;
        return Distance3d(vertex.position, NearestOnSegment(vertex.position, from, to)) <=
               RadiusOf(node);
      });
}

// A hair more than half, so that no line passes between two balls that touch.
double GraphOptics::RadiusOf(uint32_t node) const {
  const Vertices& vertices = world_.vertices();
  const Point centre = vertices[node].position;
  double nearest = world_.longest_edge();
  vertices.by_bounds().Survey(centre, nearest, [&](uint32_t other) {
    if (other != node) nearest = std::min(nearest, Distance3d(centre, vertices[other].position));
    return nearest;
  });
  return nearest / 2 + world_.tolerance();
}

}  // namespace wend
