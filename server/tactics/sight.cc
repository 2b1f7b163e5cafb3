#include "tactics/sight.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "geometry/angle.h"
#include "geometry/shared_tree.h"

namespace wend {
namespace {

// Ranges and angles come as floats, and what lies exactly on the edge of the view is seen.
constexpr double kViewRounding = 1e-6;

bool IsInCone(const Watcher& watcher, Point offset) {
  if (!watcher.facing) return true;
  const double least = DirectionAt(watcher.cone_degrees / 360 * std::numbers::pi).x - kViewRounding;
  return Dot(*watcher.facing, offset) >= least * Length(*watcher.facing) * Length(offset);
}

}  // namespace

absl::Status CheckWatcher(const Watcher& watcher) {
  const Point facing = watcher.facing.value_or(Point{1});
  if (!IsFinite(watcher.position) || !IsFinite(facing)) {
    return absl::InvalidArgumentError(
        "the eye or its facing has a coordinate that is not a finite number");
  }
  if (Length(facing) == 0) return absl::InvalidArgumentError("the facing has no direction");
  if (std::isnan(watcher.range) || watcher.range < 0) {
    return absl::InvalidArgumentError("the range must be a number from 0 up");
  }
  if (std::isnan(watcher.cone_degrees) || watcher.cone_degrees < 0 || watcher.cone_degrees > 360) {
    return absl::InvalidArgumentError("cone_degrees must be from 0 to 360");
  }
  if (!std::isfinite(watcher.eye_height))
    return absl::InvalidArgumentError("eye_height must be a finite number");
  return absl::OkStatus();
}

Vision::Vision(const Navigator& navigator) : optics_(navigator.world().MakeOptics()) {}

// The ends are put in one order, so that rounding cannot favour either.
bool Vision::Clear(Point a, Point b, double eye_height) const {
  if (ComesBefore(b, a)) std::swap(a, b);
  return optics_->Clear(a, b, eye_height);
}

bool Vision::Sees(const Watcher& watcher, Point target) const {
  return Distance3d(watcher.position, target) <= watcher.range * (1 + kViewRounding) &&
         IsInCone(watcher, target - watcher.position) &&
         Clear(watcher.position, target, watcher.eye_height);
}

bool Vision::Watch(std::span<const Watcher> watchers, std::span<const Point> targets, Job& job,
                   Report report) const {
  const SharedTree<uint32_t> tree = TreeOfPoints(targets);
  return job.ForEach(watchers.size(), [&](size_t begin, size_t end) {
    std::vector<uint32_t> seen;
    for (size_t i = begin; i < end && job.Continue(); ++i) {
      const Watcher& watcher = watchers[i];
      const Box view =
          Box{watcher.position, watcher.position}.Grown(watcher.range * (1 + kViewRounding));
      seen.clear();
      tree.ForEachOverlap(view, [&](uint32_t target) {
        if (Sees(watcher, targets[target])) seen.push_back(target);
      });
      std::ranges::sort(seen);
      if (!report(i, seen)) return;
    }
  });
}

}  // namespace wend
