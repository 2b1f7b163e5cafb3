#include "formats/editors/editor_map.h"

#include <map>

#include "absl/strings/str_cat.h"

namespace wend {

LoadOptions PlacedAt(Point first, double pixels, LoadOptions options) {
  if (options.in_pixels) options.cell_size *= pixels;
  options.origin = options.origin + first * options.cell_size;
  return options;
}

AreaId AreaLabelled(const std::string& name, Areas& areas) {
  const std::optional<AreaId> known = areas.Find(name);
  if (known == kWall) return kGround;
  return known ? *known : areas.Define({name}).value_or(kGround);
}

void NameApart(std::span<Place> places) {
  std::map<std::string, int> uses;
  for (Place& place : places) {
    const std::string given = place.name;
    for (int& use = uses[given]; ++use > 1;) {
      place.name = absl::StrCat(given, "#", use);
      if (uses.try_emplace(place.name, 1).second) break;
    }
  }
}

UnpackBudget::UnpackBudget(const LoadOptions& options)
    : left_(static_cast<double>(options.max_unpacked_bytes)) {}

absl::Status UnpackBudget::Spend(double amount) {
  left_ -= amount;
  if (left_ >= 0) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      "its layers and shapes together unpack to more than the limit allows (--max_unpacked_mb)");
}

}  // namespace wend
