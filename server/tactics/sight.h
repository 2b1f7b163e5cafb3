#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "geometry/point.h"
#include "routing/navigator.h"
#include "runtime/job.h"
#include "worlds/optics.h"

namespace wend {

inline constexpr double kDefaultEyeHeight = 1.6;

struct Watcher {
  Point position;
  double range = kInfinity;
  std::optional<Point> facing;  // A direction, as seen from above. Unset: all round.
  double cone_degrees = 90;     // The whole width of the view, when there is a facing.
  // On a mesh both ends of the line are raised by this much, so that sight is the same both ways.
  double eye_height = kDefaultEyeHeight;
};

// INVALID_ARGUMENT, with the cause, if the watcher is malformed.
absl::Status CheckWatcher(const Watcher& watcher);

// Who sees what in one version of a world. Cheap to make, and thread-safe. Points must be finite.
class Vision {
 public:
  // `navigator` must outlive this.
  explicit Vision(const Navigator& navigator);

  // Whether nothing opaque lies between the two, at whatever range. The same both ways.
  bool Clear(Point a, Point b, double eye_height = kDefaultEyeHeight) const;

  // Whether `target` is in range, in the cone, and clear.
  bool Sees(const Watcher& watcher, Point target) const;

  // Takes a watcher's index and those of the targets that it sees, in order; returns whether to go
  // on. It may be called on several threads at a time.
  using Report = absl::FunctionRef<bool(size_t watcher, std::span<const uint32_t> seen)>;

  // Tries only the targets that are near each watcher. Returns false if `job` was cancelled.
  bool Watch(std::span<const Watcher> watchers, std::span<const Point> targets, Job& job,
             Report report) const;

 private:
  std::unique_ptr<const Optics> optics_;
};

}  // namespace wend
