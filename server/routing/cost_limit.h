#pragma once

#include "routing/path.h"
#include "routing/router.h"

namespace wend {

// Ends `path`, which must have a point, at the last place that it reaches within `limit`.
void CutAtCost(const Router& router, double limit, Path& path);

}  // namespace wend
