#pragma once

#include "routing/path.h"
#include "worlds/polyline.h"
#include "worlds/space.h"

namespace wend {

// Each ends `path`, which must have a point, at the last place that it reaches within `limit`.

// For steps. `every_step` is the same path with a point for each.
void CutAtStep(const Polyline& every_step, double limit, Path& path);

// For a smooth path, which `space` can walk.
void CutAnywhere(const Space& space, double limit, Path& path);

}  // namespace wend
