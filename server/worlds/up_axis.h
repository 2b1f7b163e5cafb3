#pragma once

#include "geometry/point.h"

namespace wend {

// Which of a caller's or a file's axes points up. Inside the engine it is always z.
enum class UpAxis { kY, kZ };

// From such axes to the engine's, or back.
inline Point Upright(Point p, UpAxis up) { return up == UpAxis::kY ? Point{p.x, p.z, p.y} : p; }

}  // namespace wend
