#pragma once

#include "wend/v1/geometry.pb.h"

namespace wend::client {

// A position in world units, as a plain value. A grid uses x and y alone.
struct Position {
  float x = 0;
  float y = 0;
  float z = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

inline Position ToPosition(const v1::Point& point) { return {point.x(), point.y(), point.z()}; }

inline void SetPoint(Position position, v1::Point* point) {
  point->set_x(position.x);
  point->set_y(position.y);
  point->set_z(position.z);
}

inline void SetBox(Position min, Position max, v1::Box* box) {
  SetPoint(min, box->mutable_min());
  SetPoint(max, box->mutable_max());
}

}  // namespace wend::client
