#pragma once

#include <optional>

#include "routing/path.h"
#include "routing/router.h"

namespace wend {

// What it costs the router's body to walk `route` now, or nothing if some part of it is blocked or
// one of its links is gone. Its first point, where the unit is, may snap.
std::optional<double> CostOfHeldRoute(const Router& router, const HeldRoute& route,
                                      double snap_distance);

}  // namespace wend
