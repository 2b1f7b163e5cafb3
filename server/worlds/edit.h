#pragma once

#include <optional>
#include <string>
#include <variant>

#include "geometry/point.h"
#include "geometry/zone.h"
#include "worlds/areas.h"
#include "worlds/graph/graph_parts.h"
#include "worlds/place.h"

namespace wend {

// Changes the ground in a zone for good.
struct Paint {
  Zone zone;
  std::string area;
};

// Lies on top of the ground and blocks it. Adding an id again replaces it.
struct Obstacle {
  std::string id;
  Zone zone;
  bool see_through = false;  // Like a fence, it stops neither sight nor sound.
  bool walkable = false;     // Like smoke, it stops nobody.
};

// Joins two points at any distance: a ladder, a jump, a teleporter. Adding an id again replaces it.
struct Link {
  std::string id;
  Point start;
  Point end;
  std::optional<double> cost;  // Unset: its length in three dimensions.
  bool one_way = false;
  std::string area = "ground";  // A mover that avoids this area does not take the link.
};

// Removing what is absent succeeds.
struct RemoveObstacle {
  std::string id;
};
struct RemoveLink {
  std::string id;
};

// An Area as an edit defines that area.
using Edit = std::variant<Area, Paint, Obstacle, RemoveObstacle, Link, RemoveLink, Place,
                          RemovePlace, GraphEdit>;

}  // namespace wend
