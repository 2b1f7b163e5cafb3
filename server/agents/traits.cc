#include "agents/traits.h"

#include <initializer_list>
#include <utility>

#include "absl/strings/str_cat.h"

namespace wend {

absl::StatusOr<Traits> Traits::With(const TraitChanges& changes, MoverTable& movers) const {
  struct Field {
    const char* name;
    const std::optional<double>& change;
    double& value;
  };
  constexpr double kLargest = 1e9;
  Traits changed = *this;
  for (const Field& field : std::initializer_list<Field>{
           {"speed", changes.speed, changed.speed},
           {"acceleration", changes.acceleration, changed.acceleration},
           {"height", changes.height, changed.height},
           {"sight_range", changes.sight_range, changed.sight_range},
           {"hearing_range", changes.hearing_range, changed.hearing_range},
           {"attack_range", changes.attack_range, changed.attack_range},
           {"search_seconds", changes.search_seconds, changed.search_seconds}}) {
    field.value = field.change.value_or(field.value);
    if (!(field.value >= 0 && field.value <= kLargest)) {
      return absl::InvalidArgumentError(
          absl::StrCat(field.name, " must lie between 0 and 1e9, and is ", field.value));
    }
  }
  if (changed.height == 0) return absl::InvalidArgumentError("height must be more than 0");
  changed.team = changes.team.value_or(team);
  if (changes.mover || mover == nullptr) {
    auto found = movers.Find(changes.mover.value_or(Mover{}));
    if (!found.ok()) return found.status();
    changed.mover = *std::move(found);
  }
  return changed;
}

}  // namespace wend
