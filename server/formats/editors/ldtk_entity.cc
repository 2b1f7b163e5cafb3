#include "formats/editors/ldtk_entity.h"

#include <algorithm>
#include <string>

#include "absl/strings/match.h"

namespace wend {
namespace {

Point PairIn(const Json& node, const char* key) {
  const std::span<const Json> pair = ListIn(node, key);
  return pair.size() == 2 ? Point{NumberOf(pair[0]), NumberOf(pair[1])} : Point{};
}

// LDtk gives an entity no name but its kind's, so games add a field for one.
std::string NameOfEntity(const Json& entity) {
  for (const Json& field : ListIn(entity, "fieldInstances")) {
    if (!absl::EqualsIgnoreCase(TextIn(field, "__identifier"), "name")) continue;
    if (std::string name = NameIn(field, "__value"); !name.empty()) return name;
  }
  return NameIn(entity, "__identifier");
}

}  // namespace

Place PlaceOfEntity(const Json& entity, Point corner, double pixel) {
  Place place = {.name = NameOfEntity(entity), .tags = {NameIn(entity, "__identifier")}};
  for (const Json& tag : ListIn(entity, "__tags")) place.tags.push_back(NameOf(tag));
  std::erase(place.tags, "");
  // `px` is where the pivot is, and the pivot a share of the entity's size.
  const Point size = {NumberIn(entity, "width"), NumberIn(entity, "height")};
  const Point pivot = PairIn(entity, "__pivot");
  const Point least =
      corner + (PairIn(entity, "px") - Point{pivot.x * size.x, pivot.y * size.y}) * pixel;
  if (std::min(size.x, size.y) > 0) {
    place.region = Zone::Around({least, least + size * pixel});
  } else {
    place.position = least;
  }
  return place;
}

}  // namespace wend
