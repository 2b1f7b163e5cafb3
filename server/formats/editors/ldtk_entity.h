#pragma once

#include "formats/document.h"
#include "geometry/point.h"
#include "worlds/place.h"

namespace wend {

// The place that an entity of an LDtk level stands for. `corner` is where its layer starts, and
// `pixel` the side of a pixel, both in world units.
Place PlaceOfEntity(const Json& entity, Point corner, double pixel);

}  // namespace wend
