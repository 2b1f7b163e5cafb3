#include "worlds/optics.h"

#include "worlds/world.h"

namespace wend {

bool IsScreened(const World& world, Point from, Point to) {
  return world.obstacles_by_bounds().Any([&](const Box& box) { return box.Meets(from, to); },
                                         [&](const auto& obstacle) {
                                           return !obstacle->see_through &&
                                                  Pierces(from, to, obstacle->zone);
                                         });
}

}  // namespace wend
