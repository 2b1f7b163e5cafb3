#include "worlds/graph/room_sound.h"

#include <utility>
#include <vector>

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

// Where the line from `apex` through `doorways` first bends or ends, and at which of them.
std::pair<Point, size_t> FirstBend(Point apex, std::span<const Doorway> doorways) {
  const auto turn = [apex](Point one, Point other) { return Cross(one - apex, other - apex); };
  size_t left = 0;
  size_t right = 0;
  for (size_t i = 1; i < doorways.size(); ++i) {
    if (turn(doorways[left].left, doorways[i].right) > 0) return {doorways[left].left, left};
    if (turn(doorways[right].right, doorways[i].left) < 0) return {doorways[right].right, right};
    if (turn(doorways[left].left, doorways[i].left) <= 0) left = i;
    if (turn(doorways[right].right, doorways[i].right) >= 0) right = i;
  }
  return {doorways.back().left, doorways.size() - 1};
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
    const Chamber* next = RoomAt(graph, node);
    if (next == nullptr || &next->box == here) continue;
    doorways.push_back(DoorwayBetween(*here, next->box));
    here = &next->box;
  }
  doorways.push_back({to, to});

  Point apex = Lerp(first.Nearest(from), Lerp(first.min, first.max, .5), kInset);
  double length = 0;
  for (std::span<const Doorway> ahead = doorways; !ahead.empty();) {
    const auto [bend, passed] = FirstBend(apex, ahead);
    length += Distance(std::exchange(from, bend), bend);
    apex = bend;
    ahead = ahead.subspan(passed + 1);
  }
  return length;
}

}  // namespace wend
