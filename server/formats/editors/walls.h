#pragma once

#include <set>
#include <string>
#include <tuple>

#include "absl/status/statusor.h"
#include "formats/load_options.h"

namespace wend {

// Something by which a map may mark its walls, such as the layer "Collision" or the value "1".
struct Mark {
  // Whether it means wall when the user names nothing. A fallback counts only in a map that has
  // no usual mark.
  enum class Custom { kNone, kFallback, kUsual };

  std::string kind;
  std::string name;
  Custom custom = Custom::kNone;

  friend bool operator<(const Mark& a, const Mark& b) {
    return std::tie(a.kind, a.name, a.custom) < std::tie(b.kind, b.name, b.custom);
  }
};

// For a message, such as: layer "Ground", "Trees"; tile class "water". It gives a few of each kind.
std::string ListMarks(const std::set<Mark>& marks);

// Whether `name` is one that games give to what cannot be walked through, such as "Collisions".
bool IsCollisionName(const std::string& name);
// Whether it is "wall" or "walls". A layer of that name often only shows them.
bool IsWallName(const std::string& name);

// The marks that mean wall in one map.
class Walls {
 public:
  // Picks those that the options name, in any letter case, or else those that are customary, and
  // notes which. If a
  // name is not among `marks`, or none is customary, INVALID_ARGUMENT lists what there is.
  static absl::StatusOr<Walls> Choose(const std::set<Mark>& marks, const LoadOptions& options);

  bool AnyOf(const std::set<Mark>& marks) const;

 private:
  std::set<Mark> chosen_;
};

}  // namespace wend
