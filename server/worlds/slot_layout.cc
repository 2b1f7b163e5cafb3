#include "worlds/slot_layout.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "geometry/zone.h"

namespace wend {
namespace {

struct Stall {
  int column;
  int row;
  Point point;

  bool InStep(int stride) const { return column % stride == 0 && row % stride == 0; }
};

// A disc with room for several times the capacity.
Zone YardOf(const Place& place, Point anchor) {
  const double rings = std::sqrt(2. * place.capacity.value_or(1));
  return {.core = {{anchor.x, anchor.y}}, .radius = *place.spacing * (rings + .01)};
}

// The lattice is made coarser until it has few enough points to list.
std::vector<Stall> StallsIn(const Zone& zone, Point anchor, double pitch) {
  constexpr double kMostTried = 16. * kMostSlots;
  const Box bounds = zone.Bounds();
  const Point size = bounds.max - bounds.min;
  while ((size.x / pitch + 1) * (size.y / pitch + 1) > kMostTried) pitch *= 2;
  anchor = bounds.Nearest(anchor);
  const Point low = (bounds.min - anchor) * (1 / pitch);
  const Point high = (bounds.max - anchor) * (1 / pitch);
  std::vector<Stall> stalls;
  for (int row = static_cast<int>(low.y); row <= high.y; ++row) {
    for (int column = static_cast<int>(low.x); column <= high.x; ++column) {
      const Point point = anchor + Point{column * pitch, row * pitch};
      if (zone.Nearest(point) == point) stalls.push_back({column, row, point});
    }
  }
  return stalls;
}

// A stride at which the lattice still has `wanted` points, and at the next has not.
int WidestStride(const std::vector<Stall>& stalls, uint32_t wanted) {
  int fits = 1;
  for (int step = 1 << 12; step > 0; step /= 2) {
    const auto in_step = [&](const Stall& stall) { return stall.InStep(fits + step); };
    if (std::ranges::count_if(stalls, in_step) >= wanted) fits += step;
  }
  return fits;
}

}  // namespace

std::vector<Point> LayOutSlots(const Place& place, Point anchor) {
  std::vector<Stall> stalls =
      StallsIn(place.region.value_or(YardOf(place, anchor)), anchor, *place.spacing);
  if (stalls.empty()) return {*place.position};
  if (!place.region) {  // The point itself is a slot, whether or not it is on the lattice.
    std::erase_if(stalls, [&](const Stall& stall) {
      return Distance(stall.point, *place.position) < *place.spacing * .999;
    });
    stalls.push_back({0, 0, *place.position});
  }
  const bool spread = place.region && place.capacity.value_or(0) > 1;
  const int stride = spread ? WidestStride(stalls, *place.capacity) : 1;
  std::ranges::sort(stalls, {}, [&](const Stall& stall) {
    return std::tuple(!stall.InStep(stride), Distance(stall.point, *place.position), stall.row,
                      stall.column);
  });
  constexpr size_t kLeastKept = 256;
  const size_t kept =
      place.capacity ? std::max(size_t{4} * *place.capacity, kLeastKept) : kMostSlots;
  std::vector<Point> slots(std::min(stalls.size(), kept));
  for (size_t i = 0; i < slots.size(); ++i) {
    slots[i] = {stalls[i].point.x, stalls[i].point.y, place.position->z};
  }
  return slots;
}

double SpacingOfPoints(const Place& place) {
  const Box bounds = place.region ? place.region->Bounds() : Box{{}, {}};
  const Point size = bounds.max - bounds.min;
  const double roomy = std::max(1., std::min(size.x, size.y) / 4);
  if (place.capacity.value_or(0) == 0 || size.x * size.y == 0) return roomy;
  return std::min(roomy, std::sqrt(size.x * size.y / *place.capacity) / 2);
}

}  // namespace wend
