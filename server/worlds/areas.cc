#include "worlds/areas.h"

#include <algorithm>
#include <limits>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "geometry/point.h"

namespace wend {

Areas::Areas() : areas_{{"wall", kInfinity, true, true}, {"ground", 1}} {}

absl::StatusOr<AreaId> Areas::Define(Area area) {
  if (area.name.empty()) return absl::InvalidArgumentError("an area needs a name");
  if (absl::Status status = CheckAreaCost(area.name, area.cost); !status.ok()) return status;
  if (area.impassable) area.cost = kInfinity;
  if (const std::optional<AreaId> known = Find(area.name)) {
    if (areas_[*known] == area) return *known;
    if (areas_[*known].cost == area.cost) {
      return absl::InvalidArgumentError(absl::StrCat("area \"", absl::Utf8SafeCEscape(area.name),
                                                     "\" is already ",
                                                     area.opaque ? "see-through" : "opaque"));
    }
    return absl::InvalidArgumentError(
        absl::StrCat("area \"", absl::Utf8SafeCEscape(area.name), "\" already costs ",
                     areas_[*known].cost, ": paint another area, or set the cost in a mover"));
  }
  if (areas_.size() > std::numeric_limits<AreaId>::max()) {
    return absl::InvalidArgumentError("a world has 256 areas at most");
  }
  areas_.push_back(area);
  return static_cast<AreaId>(areas_.size() - 1);
}

std::optional<AreaId> Areas::Find(const std::string& name) const {
  const auto found = std::ranges::find(areas_, name, &Area::name);
  if (found == areas_.end()) return std::nullopt;
  return static_cast<AreaId>(found - areas_.begin());
}

bool Areas::AnyOpaque(const AreaSet& among) const {
  for (size_t id = 0; id < areas_.size(); ++id) {
    if (among[id] && areas_[id].opaque) return true;
  }
  return false;
}

absl::Status CheckAreaCost(const std::string& name, double cost) {
  constexpr double kLeastCost = 1e-6F;
  constexpr double kMostCost = 1e6;
  if (name == "wall") return absl::InvalidArgumentError("area \"wall\" cannot have a cost");
  if (cost >= kLeastCost && cost <= kMostCost) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("area \"", absl::Utf8SafeCEscape(name),
                                                 "\" must cost from 1e-6 to 1e6, not ", cost));
}

}  // namespace wend
