#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "routing/router.h"
#include "worlds/places.h"

namespace wend {

// INVALID_ARGUMENT if the world has no such place.
absl::StatusOr<Places::Pointer> FindPlace(const World& world, const std::string& name);

// Where paths to and from a place end: its position or, if the body does not fit there, the nearest
// spot within the default snap distance of the position or in reach of its region.
std::optional<Spot> EntranceOf(const Router& router, const Venue& venue);

// The place's entrance, or else its blocked position.
absl::StatusOr<Point> PointOfPlace(const Router& router, const std::string& name);
absl::StatusOr<PathQuery> WithPlacesAsPoints(const Router& router, PathQuery query);

// Where a unit at `point` sets out from: one that is in an area that it avoids first leaves it.
std::optional<Spot> StartOf(const Router& router, Point point);

}  // namespace wend
