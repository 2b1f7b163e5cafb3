#include "worlds/graph/room_sound.h"

#include <utility>
#include <vector>

#include "geometry/funnel.h"
#include "worlds/graph/graph_world.h"
#include "worlds/graph/rooms.h"

namespace wend {
namespace {

// Points are kept this share away from corners and sides, so that no view has a length of zero.
constexpr double kInset = 1e-4;

// As one who goes through it finds its ends.
struct Doorway {
  Point left;
  Point right;
};

Doorway DoorwayBetween(const Box& here, const Box& next) {
  const Point centre = Lerp(here.min, here.max, .5);
  Point left = here.Nearest(next.max);
  Point right = here.Nearest(next.min);
  if (Cross(right - centre, left - centre) < 0) std::swap(left, right);
  return {Lerp(left, right, kInset), Lerp(right, left, kInset)};
}

}  // namespace

bool IsInRoom(const World& world, Point point) {
  const auto* graph = dynamic_cast<const GraphWorld*>(&world);
  return graph != nullptr && RoomAt(*graph, point) != nullptr;
}

double LengthThroughRooms(const World& world, Point from, std::span<const Point> nodes, Point to) {
  const auto& graph = dynamic_cast<const GraphWorld&>(world);
  const Box& first = RoomAt(graph, from)->box;
  const Box* here = &first;
  std::vector<Doorway> doorways;
  for (const Point node : nodes) {
    const RoomShape* next = RoomAt(graph, node);
    if (next == nullptr || &next->box == here) continue;
    doorways.push_back(DoorwayBetween(*here, next->box));
    here = &next->box;
  }
  double length = 0;
  const Point inside = Lerp(first.Nearest(from), Lerp(first.min, first.max, .5), kInset);
  PullTight(
      inside, to, 0, doorways.size(), [&](uint32_t i) { return doorways[i]; },
      [&](uint32_t /*doorway*/, Point bend) {
        length += Distance(std::exchange(from, bend), bend);
      });
  return length + Distance(from, to);
}

}  // namespace wend
