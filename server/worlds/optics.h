#pragma once

#include "geometry/point.h"

namespace wend {

class World;

// What stops a line of sight in one version of a world. Thread-safe.
class Optics {
 public:
  virtual ~Optics() = default;

  // Whether nothing opaque lies between two finite points. Where there are heights to see over, the
  // line runs `eye_height` above both.
  virtual bool Clear(Point from, Point to, double eye_height) const = 0;
};

// Whether the segment meets an opaque obstacle.
bool IsScreened(const World& world, Point from, Point to);

}  // namespace wend
