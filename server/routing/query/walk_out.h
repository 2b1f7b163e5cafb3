#pragma once

#include <vector>

#include "routing/route.h"
#include "routing/router.h"
#include "runtime/job.h"

namespace wend {

// A way out of an area that a body avoids.
struct WalkOut {
  Spot start;  // These three are in the network of Router::Lenient.
  Route route;
  Spot edge;
  Spot outside;  // The same place as `edge`, in the router's own network.
};

struct WalksOut {
  std::vector<WalkOut> ways;  // The cheapest, all equally so.
  bool moved = false;         // The start was too near a wall, and snapped.
};

bool IsInAvoidedArea(const Router& router, Point point);

// No ways unless `point` is in an area that the router's body avoids, and can get out of it.
WalksOut FindWalksOut(const Router& router, Point point, double snap_distance, Job& job);

}  // namespace wend
